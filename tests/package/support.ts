import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'vitest';
import { ROOT, sandbox } from '../support/sandbox.ts';

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
}

/** Runs npm with no network and with the sandbox's own cache and configuration. */
export async function npm(box, ...args) {
  const result = await box.run('npm', [...args, '--offline', '--no-audit', '--no-fund', '--no-update-notifier']);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

/**
 * A copy of this checkout as it is built. It has no scripts and no development packages, so that npm can pack it
 * without the network, and without rebuilding the dist/ that other tests are running.
 */
export function builtCopy() {
  const box = sandbox();
  for (const name of readdirSync(ROOT).filter((each) => !['.git', '.tools', 'node_modules'].includes(each)))
    cpSync(join(ROOT, name), box.path(name), { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  box.write({ 'package.json': { ...MANIFEST, scripts: undefined, devDependencies: undefined } });
  return box;
}

/** Installs a guard, proves it in the real Claude Code, and installs the skill, which finds the CLI by itself. */
export async function expectMainJob(box, program) {
  const added = await box.run(program, ['add', 'dangerous-commands', '--yes', '--no-host']);
  expect(added.code, added.stdout + added.stderr).toBe(0);
  const tried = await box.run(program, ['try', '--host', '--json', '--bash', 'rm -rf /hookwright-no-such-folder']);
  expect(tried.json().verdict).toBe('ask');
  expect((await box.run(program, ['skill', 'install', '--yes'])).code).toBe(0);
  expect(box.read('.claude/skills/create-hooks/SKILL.md')).toContain('name: create-hooks');
  const launched = await box.run('node', ['.claude/skills/create-hooks/scripts/hookwright.mjs', 'recipes', '--json']);
  expect(launched.json().recipes).toContainEqual(expect.objectContaining({ name: 'git-safety' }));
}
