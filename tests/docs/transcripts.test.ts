// A page's `console` blocks run in order in a copy of examples/shop, and a block marked `file=` is written there.
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, ROOT, sandbox } from '../support/sandbox.ts';

/** What a page shows must be whole lines of the output, in order; `…` stands for anything. */
function patternOf(shown) {
  const parts = shown.split(/\n?…\n?/).map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  return new RegExp(`^${parts.join('[^]*')}$`, 'm');
}

test('a shown line must be whole', () => {
  expect('a\nb c\nd\n').toMatch(patternOf('a\n…\nd'));
  expect('a\nb c\nd\n').not.toMatch(patternOf('b'));
  expect('a\nb c\nd\n').not.toMatch(patternOf('d\n…\na'));
});

test.each(['README.md', 'docs/getting-started.md', 'docs/writing-a-hook.md', 'docs/testing.md'])(
  '%s shows real output',
  async (page) => {
    const box = sandbox({ git: true, home: { 'bin/hookwright': `#!/bin/sh\nexec node '${CLI}' "$@"\n` } });
    cpSync(join(ROOT, 'examples/shop'), box.projectDir, { recursive: true });
    const env = { PATH: `${join(box.homeDir, 'bin')}${delimiter}${process.env.PATH}` };
    for (const [, info, body] of readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(.+)\n([\s\S]*?)^```$/gm)) {
      const [, file] = info.split(' file=');
      if (file) box.write({ [file]: body });
      for (const exchange of info === 'console' ? body.split(/^\$ /m).slice(1) : []) {
        const [command, ...shown] = exchange.trimEnd().split('\n');
        const { code, stdout, stderr } = await box.run('sh', ['-c', command], { env });
        expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
        if (shown.length > 0) expect(stdout, command).toMatch(patternOf(shown.join('\n')));
      }
    }
    expect(box.exists('.claude/hooks/no-deploy.sh')).toBe(true);
  },
);
