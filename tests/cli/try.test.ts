import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { tryEvent } from '../../src/cases/try-event.ts';
import { stepOf } from '../../src/cli/testing/try-command.ts';
import { CASES, GUARD, hookProject, prints, SCRIPT, SETTINGS, sh, specific } from '../cases/support.ts';
import { guard, installer } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';

const tried = async (box, flags) => (await tryEvent(stepOf(flags), box.site, flags)).outcome;

describe('try', () => {
  const others = [
    { hooks: [{ type: 'command', command: `touch ran; ${prints({ systemMessage: 'Seen.' })}` }] },
    { matcher: 'Write', hooks: [{ type: 'command', command: 'echo writes' }] },
  ];
  const project = () => hookProject({ home: { [SETTINGS]: { hooks: { PreToolUse: others } } } });

  test('runs the hooks of every scope in place, says why each ran or not, and exits 0 on a block', async () => {
    const box = project();
    const { code, stdout } = await box.hookwright(['try', '--bash', 'touch deploy']);
    expect([code, box.exists('ran'), box.exists('deploy')]).toEqual([0, true, false]);
    expect(stdout).toContain('really run, in place');
    expect(stdout).toMatch(/not run {2}echo writes\n.*\n +Its matcher "Write" does not match Bash/);
    expect(stdout).toMatch(/Verdict: block.*Claude reads:\n {2}Not from here\..*The user sees:\n {2}Seen\./s);
  });

  test.each([[[]], [['--host']]])(
    '--json %j gives the outcome, and a call that nothing stops is not executed',
    async (more) => {
      const box = project();
      const { code, json } = await box.hookwright(['try', '--bash', 'touch marker', '--json', ...more]);
      expect(json()).toMatchObject({
        verdict: 'none',
        claudeReads: [],
        userSees: ['Seen.'],
        engine: more[0] ? 'host' : 'simulator',
      });
      expect([code, json().handlers.filter(({ ran }) => ran).length, box.exists('marker')]).toEqual([0, 2, false]);
    },
  );

  test('builds the payload from its flags', async () => {
    const box = sandbox({ files: { 'sub/a': 'old', 'p.json': { hook_event_name: 'Stop', stop_hook_active: true } } });
    const events = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit', 'Stop'];
    const hooks = events.map((event) => [event, [{ hooks: [{ type: 'command', command: 'cat >&2' }] }]]);
    box.write({ [SETTINGS]: { hooks: Object.fromEntries(hooks) } });
    const file_path = box.path('sub/a');
    for (const [flags, payload] of [
      [
        { write: 'sub/a', content: 'new' },
        { tool_name: 'Write', tool_input: { file_path, content: 'new' } },
      ],
      [{ edit: 'sub/a' }, { tool_name: 'Edit', tool_input: { file_path, old_string: 'old' } }],
      [
        { read: '~/a', cwd: 'sub' },
        { cwd: box.path('sub'), tool_input: { file_path: `${box.homeDir}/a` } },
      ],
      [
        { bash: 'ls', result: 'a' },
        { hook_event_name: 'PostToolUse', tool_response: { stdout: 'a' } },
      ],
      [
        { bash: 'ls', error: 'No.' },
        { hook_event_name: 'PostToolUseFailure', error: 'No.' },
      ],
      [{ prompt: '' }, { hook_event_name: 'UserPromptSubmit', prompt: '' }],
      [{ event: 'Stop' }, { stop_hook_active: false }],
      [{ payload: box.path('p.json') }, { stop_hook_active: true, last_assistant_message: expect.any(String) }],
    ]) {
      expect(JSON.parse((await tried(box, flags)).handlers[0].stderr)).toMatchObject(payload);
    }
    expect(box.read('sub/a')).toBe('old');
  });

  test.each([
    [{}, /Say what to try/],
    [{ event: 'Stopp' }, /no event named "Stopp".*Stop/],
    [{ bash: 'ls', prompt: 'a' }, /separate events/],
    [{ bash: 'ls', event: 'Stop' }, /Stop has no tool call/],
    [{ bash: 'ls', content: 'a' }, /--content needs/],
    [{ bash: 'ls', cwd: 'absent' }, /is not a folder/],
  ])('refuses %j', (flags, cause) => expect(tried(sandbox(), flags)).rejects.toThrow(cause));

  test('contacts an http address only with --contact', async () => {
    const bodies = [];
    const server = createServer((request, response) => {
      request.on('data', (body) => bodies.push(String(body)));
      request.on('end', () => response.end(JSON.stringify(specific({ permissionDecision: 'ask' }))));
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const box = hookProject({ handler: { type: 'http', url: `http://127.0.0.1:${server.address().port}/` } });
    const httpBody = JSON.stringify(specific({ permissionDecision: 'deny' }));
    const verdicts = [];
    for (const flags of [{}, { httpBody }, { httpBody, httpStatus: 500 }, { httpBody, host: true }]) {
      verdicts.push((await tried(box, { bash: 'ls', ...flags })).verdict);
    }
    expect([verdicts, bodies]).toEqual([['none', 'block', 'none', 'block'], []]);
    expect((await tried(box, { bash: 'ls', contact: true })).verdict).toBe('ask');
    expect(bodies.join('')).toContain('"command":"ls"');
    server.close();
  });

  test('scripts the answers of a model and of an MCP tool', async () => {
    const model = hookProject({ event: 'Stop', handler: { type: 'prompt', prompt: 'Done?' } });
    const mcp = hookProject({ event: 'Stop', handler: { type: 'mcp_tool', server: 'a', tool: 'b' } });
    const blocked = { verdict: 'block', claudeReads: ['Not yet.'] };
    expect(await tried(model, { event: 'Stop', modelDenies: 'Not yet.' })).toMatchObject(blocked);
    expect(await tried(mcp, { event: 'Stop', mcpText: '{"decision":"block","reason":"Not yet."}' })).toMatchObject(
      blocked,
    );
    expect((await tried(model, { event: 'Stop' })).verdict).toBe('none');
  });

  test('Ctrl-C ends a hanging hook', async () => {
    const box = hookProject({ body: 'mkfifo pipe; sleep 600 > pipe' });
    const trying = box.hookwright(['try', '--bash', 'ls']);
    await expect.poll(() => box.exists('pipe'), { timeout: 120_000 }).toBe(true);
    // The reader ends only when the hook's child, which holds the pipe open, has gone.
    const reading = box.run('sh', ['-c', 'exec < pipe; touch open; cat']);
    await expect.poll(() => box.exists('open'), { timeout: 120_000 }).toBe(true);
    trying.child.kill('SIGINT');
    expect([(await trying).code, (await reading).code]).toEqual([130, 0]);
  });
});

describe('try --save', () => {
  test('starts a case file, with which test catches a hook that stops working', async () => {
    const box = hookProject({ body: GUARD });
    const saving = await box.hookwright(['try', '--bash', `deploy '${box.path('app')}'`, '--save', 'no deploys']);
    expect(saving.stdout).toContain(`Saved in ${CASES}`);
    expect(box.read(CASES)).toBe(
      "version: 1\ncases:\n  - name: no deploys\n    event: PreToolUse\n    bash: deploy '{project}/app'\n    expect:\n      verdict: block\n      claudeReads: Not from here.\n",
    );
    expect((await box.hookwright(['test'])).code).toBe(0);
    box.write({ [SCRIPT]: sh('exit 0') });
    expect((await box.hookwright(['test'])).code).toBe(1);
  });

  test('keeps what an observing guard would have done, and says that it only observes', async () => {
    const box = sandbox();
    installer(box).add({ spec: guard(), observe: true });
    const before = box.read(CASES);
    const { json } = await box.hookwright(['try', '--bash', 'deploy', '--save', 'mine', '--dry-run', '--json']);
    expect(json()).toMatchObject({
      verdict: 'none',
      notes: [expect.stringContaining('only logs')],
      saved: [{ written: false, warnings: [], case: { expect: { verdict: 'block' } } }],
    });
    expect(box.read(CASES)).toBe(before);
  });
});
