import { expect, test } from 'vitest';
import { hookJson } from '../../src/cli/install/plan-json.ts';
import { diffLines, hookText, planText } from '../../src/cli/install/plan-text.ts';
import { TOKEN } from '../cases/support.ts';
import { edit, installer, RECORDS, SETTINGS, snapshot } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';

// Nothing here runs a hook, so no address is ever called.
const KEY = 'q7Rw'.repeat(6);
const SLACK = ['https://hooks.slack.com/services', 'T0A1B2C3D', 'B0A1B2C3D', KEY].join('/');
const KEYED = `http://127.0.0.1:9/in?key=${KEY}`;
const webhook = (url) => ({ recipe: 'webhook', options: { url: [url] } });
const command = (text) => ({ recipe: 'run-command', options: { event: ['SessionEnd'], command: [text] } });
const variables = (...pairs) => ({ recipe: 'session-env', options: { variables: pairs } });
const spec = (action) => ({ spec: { name: 'mine', purpose: 'track', rules: [{ at: 'Stop', do: action }] } });
const http = (headers) => spec({ http: { url: 'http://127.0.0.1:9/', headers } });

test.each([
  ['a Slack address', command(`curl -d hello ${SLACK}`)],
  ['a key in a query', webhook('http://127.0.0.1:9/in?key=wombatfig')],
  ['a login in an address', webhook('http://me:wombatfig@127.0.0.1:9/')],
  ['a random path', webhook(`http://127.0.0.1:9/in/${KEY}`)],
  ['a UUID in an address', webhook('http://127.0.0.1:9/3f2b8c1e-9d4a-4b7e-8a6f-1c2d3e4f5a6b')],
  ['a named variable', variables('DB_PASS=wombatfig')],
  ['a token in a variable', variables(`A=${TOKEN}`)],
  ['a key that only starts like a stand-in', variables(`A=sk_test_${KEY}`)],
  ['a password flag', command('redis-cli -a wombatfig ping')],
  ['a header', http({ Authorization: 'ApiKey wombatfig' })],
  ['a named header', http({ 'X-Api-Key': 'wombatfig' })],
  [
    'an MCP argument',
    { recipe: 'mcp-call', options: { server: ['a'], tool: ['b'], input: ['{"to":{"token":"wombatfig"}}'] } },
  ],
  ['a message', spec({ warn: `Use ${TOKEN}.` })],
])('%s is refused where files are committed, and stays out of git in the local scope', (_, request) => {
  const box = sandbox({ git: true });
  const before = snapshot(box);
  for (const scope of ['project', 'plugin']) {
    const add = () => installer(box, scope).add(request);
    expect(add).toThrow(/looks like a secret.*--scope local/);
    expect(add).not.toThrow(new RegExp(`wombatfig|${KEY}|${TOKEN}`));
  }
  expect(snapshot(box)).toEqual(before);
  const { changes, hooks, layout } = installer(box, 'local').add(request);
  expect(changes).not.toEqual([]);
  expect(JSON.stringify(hookJson(hooks[0], layout))).not.toMatch(new RegExp(`wombatfig|${KEY}|${TOKEN}`));
  expect(box.git('status', '--porcelain')).toBe('');
});

test.each([
  { recipe: 'webhook', options: { url: ['https://hooks.example.com/claude'], tokenVariable: ['HOOK_TOKEN'] } },
  { recipe: 'block-secrets', options: { allow: [TOKEN] } },
  http({ 'X-Api-Key': '${HOOK_KEY}' }),
  variables('NODE_ENV=test', 'SECRET_KEY=test-only', 'DATABASE_URL=postgres://postgres:postgres@localhost/app'),
  variables('GOOGLE_APPLICATION_CREDENTIALS=./config/account.json', 'TOKENIZERS_PARALLELISM=false'),
  command('curl -fsS -H "Authorization: Bearer $TOKEN" "$WEBHOOK_URL"'),
  command(`git diff ${'3f2b8c1e9d'.repeat(4)} | sort --key 2`),
  command('npm run secrets:check && docker run -v "$PWD":/app -v keys:/keys node'),
  spec({ warn: 'Never write password: anything into a file.' }),
])('what is no secret is installed: %j', (request) => {
  expect(installer(sandbox()).add(request).changes).not.toEqual([]);
});

test('update --set is refused too, but a secret that is recorded already does not stop an update', () => {
  const box = sandbox({ git: true });
  const { add, update } = installer(box);
  add(webhook('http://127.0.0.1:9/old'));
  expect(() => update('webhook', { set: { url: [KEYED] } })).toThrow(/looks like a secret/);
  for (const file of [SETTINGS, RECORDS]) edit(box, file, (text) => text.replaceAll('http://127.0.0.1:9/old', SLACK));
  expect(update('webhook', { set: { event: ['SessionEnd'] } }).notes.join()).toMatch(/Slack takes only.*revoke it/);
  update('webhook', { set: { url: ['http://127.0.0.1:9/new'] } });
  expect(JSON.stringify(snapshot(box))).not.toContain(KEY);
});

test.each([
  [{ '.claude/settings.local.json': '{}' }, /git rm --cached/],
  [{ '.gitignore': '!.claude/settings.local.json\n' }, /Narrow that rule/],
])('the local scope is refused where git would take it', (files, fix) => {
  const box = sandbox({ git: true, files });
  box.git('add', '--force', '.');
  expect(() => installer(box, 'local').add(webhook(KEYED))).toThrow(fix);
});

test('a plan shows what it commits, and hides what is private or was there before', () => {
  expect(diffLines('A_TOKEN=wombatfig\n', 'A_TOKEN=wombatfig,\nSECRET_KEY=dummy\n').join('\n')).toMatch(
    /^(?![\s\S]*wombatfig)[\s\S]*\+SECRET_KEY=dummy/,
  );
  const plan = installer(sandbox({ git: true }), 'local').add(webhook(KEYED));
  expect(planText(plan, true) + hookText(plan.hooks[0], false)).not.toContain(KEY);
});

test.each([
  [SLACK, 'slack'],
  [`https://discord.com/api/v10/webhooks/1/${KEY}`, 'discord'],
])('an address that would reject the payload is refused in every scope: %#', (url, method) => {
  const box = sandbox({ git: true });
  for (const scope of ['project', 'local', 'user']) {
    const add = () => installer(box, scope).add(webhook(url));
    expect(add).toThrow(new RegExp(`its own message format.*WEBHOOK_URL.*add notify --set method=${method}`));
    expect(add).not.toThrow(KEY);
  }
});

test('no command shows a password or a keyed address from the settings, and paths stay whole', async () => {
  const uuid = '3f2b8c1e-9d4a-4b7e-8a6f-1c2d3e4f5a6b';
  const hooks = [
    { type: 'command', command: `true /opt/${KEY}x/run redis-cli -a wombatfig`, timout: 1 },
    { type: 'http', url: `http://127.0.0.1:9/${uuid}` },
  ];
  const settings = JSON.stringify({ env: { DB_PW: 'wombatfig' }, hooks: { Stop: [{ hooks }] } });
  const box = sandbox({ files: { '.claude/settings.local.json': settings } });
  for (const [line, shown] of [
    ['list', `/opt/${KEY}x/run`],
    ['validate', '***'],
    ['try --event Stop', '[redacted]'],
    ['test', '[redacted]'],
    ['add git-safety --scope local --dry-run', '[redacted]'],
  ]) {
    const { stdout } = await box.hookwright(line.split(' '));
    expect(stdout, line).toContain(shown);
    expect(stdout, line).not.toMatch(new RegExp(`batfig|${uuid}`));
  }
});
