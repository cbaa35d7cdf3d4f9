// How long `validate --no-host` takes, as ratios in one run: `npm run build && npx tsx bench/validate.ts`.
import { join } from 'node:path';
import { packagePath } from '../src/support/package-files.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';
import { NODE_SCRIPT, pythonScript, shellScript } from '../src/validate/rules/script/support/examples.ts';
import { type Run, start, timeInTurns } from './guards/measure.ts';

const ROUNDS = 41;
const SCRIPTS = [
  { runner: 'bash', ending: 'sh', text: shellScript() },
  { runner: 'python3', ending: 'py', text: pythonScript() },
  { runner: 'node', ending: 'cjs', text: NODE_SCRIPT },
];

/** A project whose handlers each run a script of their own, in the given languages by turns. */
function project(name: string, handlers: number, scripts: typeof SCRIPTS = SCRIPTS): Record<string, unknown> {
  const files: Record<string, unknown> = {};
  const PreToolUse = Array.from({ length: handlers }, (_, index) => {
    const { runner, ending, text } = scripts[index % scripts.length] as (typeof SCRIPTS)[number];
    const script = `.claude/hooks/guard-${index}.${ending}`;
    files[`${name}/${script}`] = text;
    return {
      matcher: 'Bash',
      hooks: [{ type: 'command', command: `${runner} "$CLAUDE_PROJECT_DIR/${script}"`, timeout: 5 }],
    };
  });
  return { ...files, [`${name}/.claude/settings.json`]: { hooks: { PreToolUse } } };
}

const SIZES = { shell: 3, mixed: 3, hundred: 100, thousand: 1000 };

await withScratch(async (root) => {
  writeTree(root, { 'empty.cjs': '', 'home/.keep': '' });
  const arena = { projectDir: root, homeDir: join(root, 'home') };
  const runs = Object.entries(SIZES).map(([name, size]): Run => {
    writeTree(root, project(name, size, name === 'shell' ? SCRIPTS.slice(0, 1) : SCRIPTS));
    const run = { line: [process.execPath, packagePath('dist/cli.js'), 'validate', '--no-host', name], input: '' };
    if (!start(arena, run).stdout.includes(`${size.toLocaleString('en')} handlers in 1 file: no problems`))
      throw new Error(`${name} was not checked`);
    return run;
  });
  const emptyRun = { line: [process.execPath, 'empty.cjs'], input: '' };
  const [empty = 0, shell = 0, mixed = 0] = timeInTurns(arena, [emptyRun, ...runs.slice(0, 2)], ROUNDS);
  const [hundred = 0, thousand = 0] = timeInTurns(arena, runs.slice(2), 5);
  const report = (what: string, ms: number, base: number, of: string, limit: number): void => {
    console.log(
      `${what}: ${ms.toFixed(0)} ms, ${(ms / base).toFixed(2)} times ${of} (${base.toFixed(0)} ms; limit ${limit})`,
    );
    if (ms / base > limit) process.exitCode = 1;
  };
  report('3 shell hooks', shell, empty, 'an empty Node script', 3);
  report('3 hooks in shell, Python and Node', mixed, empty, 'an empty Node script', 3);
  report('1,000 handlers', thousand, hundred, '100 handlers', 10);
});
