import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOST, sandbox } from '../support/sandbox.ts';
import { bash, commit, equip, type, work } from './support.ts';

const files = {
  '.claude-plugin/plugin.json': { name: 'deploy-tools', version: '1.0.0', description: 'Deploys safely' },
  // As in most Python projects.
  '.gitignore': 'lib/\n',
  'no-markers.yaml': `name: no-markers
purpose: enforce
rules:
  - at: PreToolUse
    matcher: Bash
    when:
      matches: { field: tool_input.command, pattern: ^touch }
    do:
      deny: Markers come from CI.
`,
};

test('a plugin ships a catalogue hook and a custom one, which work in a project that loads it', async () => {
  const box = sandbox({ git: true, files });
  equip(box);
  expect(await type(box, 'hookwright add git-safety --dry-run')).toContain('use --scope plugin');
  const added = await type(box, 'hookwright add git-safety --scope plugin --yes --no-host');
  expect(added).toContain('`claude --plugin-dir .`');
  const custom = await type(box, 'hookwright add --spec no-markers.yaml --scope plugin --lang bash --yes --no-host');
  expect(custom).toContain('Its users need bash and jq');
  const [, tryIt] = custom.match(/Try it `(.*?)`/);
  expect(await type(box, tryIt)).toContain('Verdict: block');
  await type(box, 'hookwright validate --strict');
  expect(await type(box, 'hookwright test --host --only no-markers')).toContain('1 of 1 hook');
  expect((await box.run(HOST, ['plugin', 'validate', '.'])).stdout).toContain('Validation passed');
  commit(box);

  const plugin = join(box.root, 'the plugin');
  box.git('clone', '--quiet', '.', plugin);
  const user = sandbox({ git: true });
  const steps = ['git push --force no-such-remote main', 'touch marker', 'mkdir allowed'].map(bash);
  const session = await work(user, user.projectDir, steps, { args: ['--plugin-dir', plugin] });
  expect(['overwrites history', 'Markers come from CI.'].filter((text) => !session.modelSaw(text))).toEqual([]);
  expect([user.exists('marker'), user.exists('allowed')]).toEqual([false, true]);
});
