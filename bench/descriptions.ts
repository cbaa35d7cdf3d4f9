// Scores unattended `new` on a file of `wish TAB label` lines: npx tsx bench/descriptions.ts FILE
// A label is a recipe's or a route's name, `other` for any route, or `none`; alternatives are joined by `|`.
// It runs the built command with --dry-run, in a small Node project.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../src/support/package-files.ts';
import { labelledWishes } from '../tests/support/descriptions.ts';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name a file of labelled wishes, such as tests/fixtures/advise/wishes-1.tsv.');

const home = mkdtempSync(join(tmpdir(), 'hookwright-wishes-'));
const cwd = join(home, 'project');
const env = { PATH: process.env.PATH, HOME: home, HOOKWRIGHT_CLAUDE: packagePath('node_modules/.bin/claude') };
const scripts = { test: 'vitest run', lint: 'eslint .', typecheck: 'tsc --noEmit', build: 'tsc' };
mkdirSync(cwd);
writeFileSync(join(cwd, 'package.json'), JSON.stringify({ scripts, devDependencies: { prettier: '3', eslint: '9' } }));
spawnSync('git', ['init', '-q'], { cwd, env });

function outcomeOf(wish: string): { hooks: string[]; routes: string[]; detail: string } {
  const args = [packagePath('dist/cli.js'), 'new', '--dry-run', '--json', '--no-host', '--', wish];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) return { hooks: [], routes: [], detail: (stderr || stdout).replace(/\s+/g, ' ').slice(0, 200) };
  const { candidates, command = '' } = JSON.parse(stdout) as {
    candidates: { mechanism: string; name?: string }[];
    command?: string;
  };
  return {
    hooks: candidates.flatMap(({ name }) => name ?? []),
    routes: candidates.flatMap(({ mechanism }) => (mechanism === 'hook' ? [] : mechanism)),
    detail: command,
  };
}

const rows = labelledWishes(file).map(({ wish, right }) => {
  const { hooks, routes, detail } = outcomeOf(wish);
  const taken = [...hooks, ...routes];
  const isRight = taken.some((name) => right.includes(name)) || (routes.length > 0 && right.includes('other'));
  const wrong = hooks.length > 0 ? 'wrong hook' : routes.includes('permission-rule') ? 'wrong rule' : 'wrong route';
  const verdict = taken.length === 0 ? 'declined' : isRight ? 'right' : wrong;
  console.log([verdict, right.join('|'), wish, taken.join('+'), detail].join('\t'));
  return { verdict, isServed: !right.includes('none') };
});
rmSync(home, { recursive: true });

const count = (verdict: string, among: typeof rows = rows): number =>
  among.filter((row) => row.verdict === verdict).length;
const served = rows.filter(({ isServed }) => isServed);
const others = rows.filter(({ isServed }) => !isServed);
console.log(`\nRight: ${count('right', served)} of the ${served.length} that a recipe or route fits.`);
console.log(`Declined: ${count('declined', others)} of the ${others.length} that none fits.`);
console.log(
  `Wrong: ${count('wrong hook')} hooks, ${count('wrong rule')} permission rules, ${count('wrong route')} other routes.`,
);
