import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { FAKE_SECRET } from '../../src/spec/derive/examples.ts';
import { bash, placeHook, specific } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { sdkSession } from '../support/sdk-session.ts';
import { installed } from './support.ts';

const MASK = '[masked-secret]';
const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'get', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'mcp ${FAKE_SECRET}' }] },
  }[method];
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

describe.each(['node', 'python'])('redact-output in %s', (language) => {
  test('keeps a key from the model in a real session, and the mask from the file', async () => {
    const text = `one\nid ${FAKE_SECRET}\n`;
    const { box } = installed({ recipe: 'redact-output', language }, { a: text, 'server.cjs': SERVER });
    const file_path = box.path('a');
    const steps = [
      { tool: 'Bash', input: { command: 'sed s/id/bash/ a' } },
      { tool: 'Read', input: { file_path } },
      { tool: 'Grep', input: { pattern: 'id', path: 'a', output_mode: 'content' } },
      { tool: 'mcp__s__get', input: {} },
      { tool: 'Write', input: { file_path, content: `two\nid ${MASK}\n` } },
      { tool: 'Edit', input: { file_path, old_string: 'one', new_string: 'three' } },
      { tool: 'Bash', input: { command: 'cat a; exit 3' } },
    ];
    const servers = JSON.stringify({ mcpServers: { s: { command: 'node', args: ['server.cjs'] } } });
    const args = ['--allowedTools', 'Bash,Read,Grep,Write,Edit,mcp__s', '--mcp-config', servers];
    const { modelSaw, stdout } = await runSession({ path: HOST }, { ...box, steps, args });
    expect(['bash', '2:id', 'mcp'].filter((start) => !modelSaw(`${start} ${MASK}`))).toEqual([]);
    expect(modelSaw(FAKE_SECRET)).toBe(false);
    expect(stdout).toContain('no hook can mask the text of a failed call');
    expect(box.read('a')).toBe(text.replace('one', 'three'));
  });

  const allowedTools = ['Bash', 'Write'];
  const shell = (command) => ({ tool: 'Bash', input: { command } });

  test.each([FAKE_SECRET, 'plain-text'])(
    'shows %s, pasted into a file that Claude wrote, only if it is no key',
    async (text) => {
      const { box } = installed({ recipe: 'redact-output', language });
      function* prompts() {
        yield 'Write it.';
        box.write({ a: `id ${text}\n` });
        yield* ['Pasted.', 'Pasted, I said.'];
      }
      const write = { tool: 'Write', input: { file_path: box.path('a'), content: 'id\n' } };
      const last = (await sdkSession(box, prompts(), [write], { allowedTools })).at(-1);
      const isKey = text === FAKE_SECRET;
      expect([last.includes(text), last.includes('Read it again'), last.includes('I said')]).toEqual([
        !isKey,
        isKey,
        true,
      ]);
    },
  );

  test('keeps a key from the note on a file that a command changes, and from an @-mention', async () => {
    const files = { a: `one\nid ${FAKE_SECRET}\n`, 'b c': FAKE_SECRET, d: 'MENTIONED' };
    const { box } = installed({ recipe: 'redact-output', language }, files);
    const steps = [shell('cat a'), shell('sleep 0.1; sed -i s/one/two/ a')];
    const prompts = ['Change it.', 'Go on.', 'Go on!', 'Explain @"b c".', 'Explain @d.'];
    const requests = await sdkSession(box, prompts, steps, { allowedTools });
    expect(requests.join()).not.toContain(FAKE_SECRET);
    expect(requests.at(-1)).toMatch(/Go on!.*MENTIONED/);
  });

  test('masks secrets of no fixed shape, and spares code', async () => {
    const hook = placeHook(
      sandbox(),
      { name: 'mask', purpose: 'assist', rules: [{ at: 'PostToolUse', do: { redact: true } }] },
      language,
    );
    const body = 'Qk9PS1dSSUdIVA'.repeat(5);
    const pairs = [
      ['DB_PASSWORD=wombatfig', `DB_PASSWORD=${MASK}`],
      ['postgres://me:wombatfig@db/app', `postgres://me:${MASK}@db/app`],
      ['  "clientSecret": "q8Zr2LmX0pTw7Ybn",', `  "clientSecret": "${MASK}",`],
      [`1:-----BEGIN PRIVATE ${'KEY'}-----\n2:${body}\n3:-----END`, `1:-----BEGIN PRIVATE KEY-----${MASK}\n\n-----END`],
      ['  password: "Xk9#mP2$vL8@nQ4!"', `  password: "${MASK}"`],
      ['Server=db;User Id=sa;Password=wombatfig;Encrypt=1', `Server=db;User Id=sa;Password=${MASK};Encrypt=1`],
      ['machine a.b\n  login me\n  password wombatfig', `machine a.b\n  login me\n  password ${MASK}`],
      ...[
        'Server=db;User Id=sa;Password={password};',
        'the login form asks for a password again',
        'MAX_TOKENS=4096',
        'SECRET_KEY=env("KEY")',
        'API_KEY=<yours>',
        'const token = await getToken();',
        '  password: string;',
        'key: user_profile_v2',
        '"jsonwebtoken": "^9.0.2"',
      ].map((code) => [code, code]),
    ];
    const tool_response = { result: pairs.map(([given]) => given), code: 200 };
    const { updatedToolOutput } = specific(await hook.fire('PostToolUse', { ...bash('a'), tool_response }));
    expect(updatedToolOutput).toEqual({ result: pairs.map(([, masked]) => masked), code: 200 });
  });
});
