// How long `validate --no-host` takes beside claudelint, in one run: `npm run build && npx tsx bench/validate.ts [ROUNDS]`.
import { join } from 'node:path';
import { packagePath } from '../src/support/package-files.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';
import { NODE_SCRIPT, pythonScript, shellScript } from '../src/validate/rules/script/support/examples.ts';
import { rivalFile } from './guards/contenders.ts';
import { type Folders, type Run, start, timeInTurns } from './guards/measure.ts';

const ROUNDS = Number(process.argv[2] ?? 21);
const CLAUDELINT = 'claude-code-lint@0.5.0';
const SCRIPTS = [
  { runner: 'bash', ending: 'sh', text: shellScript() },
  { runner: 'python3', ending: 'py', text: pythonScript() },
  { runner: 'node', ending: 'cjs', text: NODE_SCRIPT },
];

/** A project whose handlers each run a script of their own, in each language by turns. */
function project(name: string, handlers: number): Record<string, unknown> {
  const files: Record<string, unknown> = {};
  const PreToolUse = Array.from({ length: handlers }, (_, index) => {
    const { runner, ending, text } = SCRIPTS[index % SCRIPTS.length] as (typeof SCRIPTS)[number];
    const script = `.claude/hooks/guard-${index}.${ending}`;
    files[`${name}/${script}`] = text;
    return {
      matcher: 'Bash',
      hooks: [{ type: 'command', command: `${runner} "$CLAUDE_PROJECT_DIR/${script}"`, timeout: 5 }],
    };
  });
  return { ...files, [`${name}/.claude/settings.json`]: { hooks: { PreToolUse } } };
}

/** Without the variable, claudelint asks the registry for a newer version. */
const node = (...args: string[]): Run => ({ line: ['env', 'NO_UPDATE_NOTIFIER=1', 'node', ...args], input: '' });

/** The run, after making sure that it does check the project. */
function confirmed(folders: Folders, run: Run, summary: string): Run {
  const { stdout, stderr } = start(folders, run);
  if (!(stdout + stderr).includes(summary)) throw new Error(`${run.line.join(' ')} printed: ${stdout}${stderr}`);
  return run;
}

await withScratch(async (root) => {
  writeTree(root, { 'home/.keep': '', ...project('small', 3), ...project('100', 100), ...project('1000', 1000) });
  const folders = { projectDir: join(root, 'small'), homeDir: join(root, 'home') };
  const ours = (path: string, handlers: string): Run =>
    confirmed(
      folders,
      node(packagePath('dist/cli.js'), 'validate', '--no-host', path),
      `${handlers} handlers in 1 file: no problems`,
    );
  // With its defaults, so that it has its cache of results from the first run on.
  const rival = confirmed(folders, node(rivalFile(CLAUDELINT, 'bin/claudelint')), 'Checked 1 file');
  const [small = 0, theirs = 0] = timeInTurns(folders, [ours('.', '3'), rival], ROUNDS);
  const large = [ours('../100', '100'), ours('../1000', '1,000')];
  const [hundred = 0, thousand = 0] = timeInTurns(folders, large, Math.min(ROUNDS, 5));

  const [speedUp, growth] = [theirs / small, thousand / hundred];
  console.log(
    `3 hooks in shell, Python and Node: ${small.toFixed(0)} ms, ${speedUp.toFixed(2)} times as fast as ${CLAUDELINT} (${theirs.toFixed(0)} ms; at least 3)`,
  );
  console.log(
    `1,000 handlers: ${thousand.toFixed(0)} ms, ${growth.toFixed(2)} times 100 handlers (${hundred.toFixed(0)} ms; at most 10)`,
  );
  if (speedUp < 3 || growth > 10) process.exitCode = 1;
});
