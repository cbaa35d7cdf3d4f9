import { expect, test } from 'vitest';
import { sanitisedPluginFile, sanitisedSettings } from '../../src/validate/claude-validators/sanitised-copy.ts';
import { validate } from '../../src/validate/validate.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const handler = { type: 'command', command: 'true', timeout: 5 };
const hooks = { Stop: [{ hooks: [handler, { type: 'http', url: 'https://example.com/', timeout: 5 }] }] };

async function report(files, path = HOST) {
  const box = sandbox({ files });
  const { findings, notChecked } = await validate({ site: box.site, host: { path: box.path(path) } });
  return {
    found: findings.map(({ severity, rule, at }) => [severity, rule, at.in.text.substr(at.offset, at.length)]),
    notChecked,
  };
}

test('each problem is reported once, and what the copy changed is not held against the file', async () => {
  const settings = {
    extraKnownMarketplaces: { shop: { source: { source: 'github', repo: 'owner/name' } } },
    permissions: { deny: ['Bash(rm'] },
    hooks: { ...hooks, stop: [{ hooks: [handler] }] },
  };
  const { found, notChecked } = await report({ '.claude/settings.json': JSON.stringify(settings) });
  expect(found).toEqual([
    ['warning', 'host-validator', '["Bash(rm"]'],
    ['error', 'unknown-event', '"stop"'],
  ]);
  expect(notChecked).toEqual([]);
});

test.each([
  ['warning', { author: 'Someone' }, '"Someone"'],
  ['error', { dependencies: {} }, '{}'],
])('a manifest draws an %s by whether the plugin still loads: %j', async (severity, more, place) => {
  const { found } = await report({
    '.claude-plugin/plugin.json': { name: 'kit', commands: './commands', hooks: './hooks/more.json', ...more },
    'hooks/more.json': { hooks },
  });
  expect(found).toEqual([[severity, 'host-validator', place]]);
});

test('a program that gives no report is not taken for a clean one', async () => {
  const { notChecked } = await report({ '.claude/settings.json': { hooks }, silent: '#!/bin/sh\n' }, 'silent');
  expect(notChecked).toEqual([expect.stringContaining('`claude doctor`')]);
});

test('no command, address or variable reaches the copies, under known keys or future ones', () => {
  const file = {
    env: { SECRET: '1' },
    apiKeyHelper: 'SECRET --now',
    futureHelper: { run: ['SECRET'] },
    statusLine: { type: 'command', command: 'SECRET' },
    mcpServers: ['https://SECRET/a.mcpb', { one: { command: 'SECRET' } }],
    hooks: {
      Stop: [
        {
          hooks: [
            { type: 'command', command: 'SECRET', args: ['SECRET'] },
            { type: 'http', url: 'http://SECRET' },
          ],
        },
      ],
    },
  };
  expect(JSON.stringify(sanitisedSettings({ ...file, awsAuthRefresh: 'SECRET' }).value)).not.toContain('SECRET');
  const { env: _env, ...manifest } = file;
  expect(JSON.stringify(sanitisedPluginFile({ ...manifest, modules: ['./SECRET.js'] }).value)).not.toContain('SECRET');
});
