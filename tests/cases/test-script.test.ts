import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testScript } from '../../src/cases/test-script.ts';
import { GUARD, hookProject, prints, SCRIPT, specific } from './support.ts';

const DEFAULTS = { expectExit: 0, expectFields: [], timeout: 60 };
const DENIES = prints({ ...specific({ permissionDecision: 'deny', permissionDecisionReason: 'a=b' }), continue: true });
const DECISION = 'hookSpecificOutput.permissionDecision';

function run(hook, flags = {}, script = SCRIPT) {
  const box = hookProject(hook);
  const payload = flags.payload in (hook.files ?? {}) ? box.path(flags.payload) : flags.payload;
  return testScript({ ...DEFAULTS, ...flags, script: box.path(script), payload }, box.site);
}

test.each([
  ['the exit code', 'echo No. >&2; exit 2', { expectExit: 2 }],
  ['a field', DENIES, { expectFields: [DECISION] }],
  ['values of fields', DENIES, { expectFields: [`${DECISION}=deny`, `${DECISION}Reason=a=b`, 'continue=true'] }],
  ['silence, whatever is on stderr', 'echo Checked. >&2', { expectSilent: true }],
  ['a refusal of a malformed payload', GUARD, { malformed: true, expectExit: 2 }],
  ['an error that is expected', 'echo Broken. >&2; exit 1', { expectExit: 1 }],
  ['a sample in another spelling', 'grep -q SessionStart && echo Hello.', { payload: 'session-start' }],
  ['plain stdout where Claude reads it', 'echo Hello.', { event: 'SessionStart' }],
])('passes on %s', async (_, body, flags) => {
  expect(await run({ body }, flags)).toMatchObject({ status: 'passed', failures: [] });
});

test.each([
  ['another exit code', 'exit 0', { expectExit: 2 }, 'Exit code: expected 2, got 0.'],
  ['an exit code other than 0, by default', 'echo No. >&2; exit 2', {}, 'Exit code: expected 0, got 2.'],
  ['a missing field', DENIES, { expectFields: [DECISION, 'decision'] }, 'Field decision: it is missing'],
  ['a field that every object inherits', DENIES, { expectFields: ['constructor'] }, 'it is missing'],
  ['another value', DENIES, { expectFields: [`${DECISION}=den`] }, 'expected "den", got "deny"'],
  ['a field of no JSON', 'exit 0', { expectFields: ['decision'] }, 'not a JSON object'],
  ['output, when it must be silent', DENIES, { expectSilent: true }, 'Expected silence'],
  ['a guard that lets a malformed payload through', 'exit 0', { malformed: true, expectExit: 2 }, 'expected 2, got 0'],
  ['a hang', 'sleep 60', { timeout: 0.2 }, 'did not finish in 0.2 s'],
  ['an exit 2 that is a crash', 'if then', { expectExit: 2 }, 'The script failed'],
  [
    'a field that Claude Code drops',
    prints({ verdict: 'deny' }),
    { expectFields: ['verdict=deny'] },
    'drops the top-level',
  ],
  ["another event's answer", DENIES, { payload: 'Stop' }, 'hookEventName'],
  ['plain stdout where it is dropped', 'echo Hello.', {}, 'drops plain stdout on PreToolUse'],
  ['an exit 2 that stops nothing', 'exit 2', { event: 'PermissionRequest', expectExit: 2 }, 'stops nothing'],
])('fails on %s', async (_, body, flags, said) => {
  const { status, failures } = await run({ body }, flags);
  expect([status, failures.join('\n')]).toEqual(['failed', expect.stringContaining(said)]);
});

test('the payload is a sample, a file, or the sample of the event that the script is registered for', async () => {
  const sent = async (hook, flags) => JSON.parse((await run({ body: 'cat >&2', ...hook }, flags)).stderr);
  const files = { 'p.json': '\uFEFF{\r\n"tool_name": "Read", "tool_input": {"file_path": "/é"}\r\n}\r\n' };
  expect(await sent({}, { payload: 'Stop.active' })).toMatchObject({ hook_event_name: 'Stop', stop_hook_active: true });
  expect(await sent({ event: 'PostToolUse', matcher: 'Write' })).toMatchObject({
    hook_event_name: 'PostToolUse',
    tool_name: 'Write',
  });
  expect(await sent({ files }, { payload: 'p.json' })).toMatchObject({
    hook_event_name: 'PreToolUse',
    session_id: expect.any(String),
    tool_input: { file_path: '/é' },
  });
});

test('a broken file is sent as it is only with --malformed', async () => {
  const hook = { body: 'cat >&2', files: { 'p.json': '{"a": ' } };
  expect((await run(hook, { payload: 'p.json', malformed: true })).stderr).toBe('{"a": ');
  await expect(run(hook, { payload: 'p.json' })).rejects.toThrow(/p\.json is not valid JSON/);
});

test('a wrong payload gets its cause', async () => {
  await expect(run({}, { payload: 'Stop.activ' })).rejects.toThrow(/neither a file nor a bundled sample.*Stop\.active/);
  await expect(run({}, { payload: 'Stop', event: 'SessionEnd' })).rejects.toThrow(/is for Stop, not SessionEnd/);
  const files = { 'p.json': { hook_event_name: 'PostToolUse', tool_result: {} } };
  expect((await run({ files }, { payload: 'p.json' })).warnings.join()).toMatch(/never sends.*tool_response/);
});

test.each([
  ['a.py', 'import sys; sys.exit(2)'],
  ['a.mjs', 'process.exit(2)'],
  ['a.sh', '[[ -n a ]] && exit 2'],
])('%s is started by the interpreter of its extension', async (name, text) => {
  expect((await run({ files: { [name]: text } }, {}, name)).exitCode).toBe(2);
});

test('a script without its executable bit is started by its #! line, with a warning', async () => {
  const box = hookProject({ files: { notes: 'text' } });
  chmodSync(box.path(SCRIPT), 0o644);
  const result = await testScript({ ...DEFAULTS, script: box.path(SCRIPT) }, box.site);
  expect(result).toMatchObject({ status: 'passed', warnings: [expect.stringContaining('no executable bit')] });
  expect(() => testScript({ ...DEFAULTS, script: box.path('notes') }, box.site)).toThrow(/Nothing says how to run/);
});
