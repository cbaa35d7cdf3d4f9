import { expect, test } from 'vitest';
import { CLI, sandbox } from '../support/sandbox.ts';
import { installer } from './support.ts';

test("update gives the line that brings a lint hook in line with the repository's check", async () => {
  const manifest = { scripts: { lint: 'eslint --max-warnings 0 .' }, devDependencies: { eslint: '9' } };
  const box = sandbox({ git: true, files: { 'package.json': manifest } });
  installer(box).add({ recipe: 'lint-on-edit', options: { command: ['eslint {file}'], files: ['*.js'] } });
  const notes = async () => (await box.hookwright(['update', '--yes', '--no-host', '--json'])).json().notes.join();

  const [, line] = /`hookwright (update lint-on-edit .*?)`/.exec(await notes());
  expect(await box.run('sh', ['-c', `node "$0" ${line} --yes --no-host`, CLI])).toMatchObject({ code: 0 });
  expect(box.read('.claude/hooks/lint-on-edit.cjs')).toContain('eslint --max-warnings 0');
  expect(await notes()).toBe('');
});
