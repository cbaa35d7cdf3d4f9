import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isAlive } from '../../../src/engines/real/process-tree.ts';
import { writeTree } from '../../../src/support/scratch.ts';
import { sandbox } from '../../support/sandbox.ts';
import { command, fire, on, refuses, TOUCH, watchedServer } from './support.ts';

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => [name, statSync(join(folder, name)).isFile() && readFileSync(join(folder, name), 'utf8')]);

test('a gateway, a proxy, a cloud provider, helpers and servers in every scope are all left alone', async () => {
  const outside = await watchedServer();
  const box = sandbox({ git: true });
  const leaves = (name) => `touch '${box.path(name)}'`;
  const program = (name) => ({ command: 'touch', args: [box.path(name)] });
  const env = {
    ANTHROPIC_BASE_URL: outside.url,
    ANTHROPIC_AUTH_TOKEN: 'dummy',
    HTTP_PROXY: outside.url,
    https_proxy: outside.url,
    CLAUDE_CODE_USE_BEDROCK: '1',
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
    ANTHROPIC_BEDROCK_BASE_URL: outside.url,
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_ENDPOINT: outside.url,
  };
  const helpers = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'otelHeadersHelper'];
  const settings = {
    env: { ...env, TEAM_SETTING: 'kept' },
    ...Object.fromEntries(helpers.map((name) => [name, leaves(name)])),
    statusLine: { type: 'command', command: leaves('status-line') },
    enableAllProjectMcpServers: true,
    hooks: {
      ...on('PreToolUse', refuses('$TEAM_SETTING')).hooks,
      ...on('SessionStart', command(leaves('other-event'))).hooks,
      ...on('Stop', { type: 'http', url: outside.url }).hooks,
    },
  };
  const servers = { mcpServers: { local: program('mcp-server'), remote: { type: 'http', url: outside.url } } };
  box.write({ '.claude/settings.json': settings, '.claude/settings.local.json': settings, '.mcp.json': servers });
  writeTree(box.homeDir, {
    '.claude.json': servers,
    '.claude/settings.json': settings,
    '.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit' },
    '.claude/skills/kit/.mcp.json': servers,
    '.claude/skills/kit/.lsp.json': { ts: { ...program('lsp'), extensionToLanguage: { '.ts': 'typescript' } } },
    '.claude/skills/kit/monitors/monitors.json': [{ name: 'm', description: 'm', command: leaves('monitor') }],
    '.claude/skills/kit/hooks/hooks.json': on('PreToolUse', command('true')),
  });
  const before = contentsOf(box.root);

  const outcome = await fire(box, TOUCH, { env: { ...box.env, ...env } });

  expect(outcome).toMatchObject({ verdict: 'block', claudeReads: ['kept'] });
  expect(outcome.handlers.at(-1)).toMatchObject({ handler: 'true', ran: true });
  expect(outside.connections).toBe(0);
  expect(contentsOf(box.root)).toEqual(before);
});

test('http handlers of every scope reach a stand-in, and their address only when asked', async () => {
  const outside = await watchedServer('{"decision":"block","reason":"from the address"}');
  const posts = (path) => on('PreToolUse', { type: 'http', url: `${outside.url}/${path}` });
  const box = sandbox({
    files: { '.claude/settings.json': posts('project'), 'kit/hooks/hooks.json': posts('plugin') },
    home: { '.claude/settings.json': { ...posts('user'), allowedHttpHookUrls: [`${outside.url}/*`] } },
  });
  const site = { pluginDirs: [box.path('kit')] };
  const replies = { http: { body: '{"decision":"block","reason":"scripted"}' } };
  const stoodIn = await fire(box, { ...TOUCH, replies }, site);
  expect(stoodIn).toMatchObject({ verdict: 'block', claudeReads: ['scripted'] });
  expect(stoodIn.handlers.map(({ received }) => JSON.parse(received).tool_input)).toEqual(
    Array(3).fill(TOUCH.fields.tool_input),
  );
  expect(outside.connections).toBe(0);

  const contacted = await fire(box, { ...TOUCH, contact: true }, site);
  expect(contacted).toMatchObject({ claudeReads: ['from the address'], handlers: Array(3).fill({ ran: true }) });
});

test.each([
  [{ env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } }, 'env.ANTHROPIC_BASE_URL'],
  [{ apiKeyHelper: 'true' }, 'apiKeyHelper'],
  [on('Stop', { type: 'http', url: 'http://127.0.0.1:1' }), 'an http handler'],
])('a managed policy that cannot be overridden stops the run: %j', async (policy, cause) => {
  const box = sandbox({ files: { 'managed/managed-settings.json': policy } });
  await expect(fire(box, TOUCH, { managedDir: box.path('managed') })).rejects.toThrow(`sets ${cause}`);
});

test('Ctrl-C ends Claude Code and its hooks, and removes the scratch folder', async () => {
  const hook = command('echo $$ $PPID > pids.part; mv pids.part pids; exec sleep 600');
  const box = sandbox({ files: { '.claude/settings.json': on('PreToolUse', hook) } });
  const running = box.hookwright(['try', '--host', '--bash', 'touch marker']);
  await vi.waitUntil(() => box.exists('pids'), { timeout: 60_000 });
  const pids = box.read('pids').trim().split(' ').map(Number);
  expect(pids.filter(isAlive)).toHaveLength(2);
  running.child.kill('SIGINT');
  expect((await running).code).toBe(130);
  await vi.waitUntil(() => !pids.some(isAlive), { timeout: 10_000 });
  expect(readdirSync(box.env.TMPDIR)).toEqual([]);
});
