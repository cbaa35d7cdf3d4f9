import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { HOST } from '../support/sandbox.ts';
import {
  ALLOWS,
  BLOCKS,
  CASES,
  COMMAND,
  GUARD,
  hookProject,
  prints,
  SCRIPT,
  SETTINGS,
  sh,
  specific,
  tested,
} from './support.ts';

const failuresOf = async (hook, testCase) =>
  (await tested({ ...hook, cases: [{ name: 'it', bash: 'ls', ...testCase }] })).cases[0].failures.join('\n');
const atStart = (body) => ({ event: 'SessionStart', body });
const START = { event: 'SessionStart', bash: undefined };
const LINTS = { body: 'lint --fix "a b"' };

/** By key: a hook, an expectation that holds, one that does not, what is said then, and the rest of the case. */
const EXPECTATIONS = {
  verdict: [
    { body: prints(specific({ permissionDecision: 'ask' })) },
    { verdict: 'ask' },
    {},
    'expected none (no hook stops it), got ask',
  ],
  claudeReads: [
    atStart('echo On main.'),
    { claudeReads: ['On', 'main'] },
    { claudeReads: ['On', 'dev'] },
    'expected "dev"',
    START,
  ],
  silent: [atStart('echo Hello.'), { claudeReads: '' }, { silent: true }, 'Expected silence', START],
  userSees: [
    { body: prints({ systemMessage: 'Mind it.' }) },
    { userSees: 'Mind' },
    { claudeReads: 'Mind' },
    'got nothing',
  ],
  stdout: [{ body: prints({ suppressOutput: true }) }, { stdout: 'suppress' }, { stdout: 'bell' }, 'Its output'],
  updatedInput: [
    { body: prints(specific({ updatedInput: { command: 'ls -a' } })) },
    { updatedInput: { command: 'ls -a' } },
    { updatedInput: { command: 'ls' } },
    'Rewritten command: expected "ls", got "ls -a"',
  ],
  halted: [
    { event: 'PostToolUse', body: prints({ continue: false }) },
    { halted: true },
    {},
    'The hook ended the turn',
  ],
  envFile: [
    atStart('echo export A=1 >> "$CLAUDE_ENV_FILE"'),
    { envFile: 'A=1' },
    { envFile: 'B=' },
    'CLAUDE_ENV_FILE',
    START,
  ],
  ran: [LINTS, { ran: { lint: ['a b'] } }, { ran: { lint: ['a'] } }, 'got ["--fix","a b"]', { stubs: { lint: {} } }],
  'ran: false': [
    LINTS,
    { ran: { other: false } },
    { ran: { lint: false } },
    'should not have',
    { stubs: { lint: {}, other: {} } },
  ],
  files: [
    { body: 'echo seen > log' },
    { files: { log: 'seen', other: false } },
    { files: { log: false } },
    'log exists',
  ],
  never: [{ body: 'cat > log' }, { never: 'absent' }, { never: 'hush' }, '"hush" is in log', { bash: 'echo hush' }],
  failed: [{ body: 'exit 1' }, { failed: true }, { silent: true }, 'The hook failed'],
};

test.each(Object.entries(EXPECTATIONS))('%s can hold and can fail', async (_, [hook, right, wrong, said, rest]) => {
  expect(await failuresOf(hook, { ...rest, expect: right })).toBe('');
  expect(await failuresOf(hook, { ...rest, expect: wrong })).toContain(said);
});

describe('a case does not pass by accident', () => {
  test('when the hook blocks because it is broken', async () => {
    expect(await failuresOf({ body: 'if then' }, BLOCKS)).toMatch(/^It blocked only because it failed.*syntax error/i);
  });

  test('when it relies on a field that Claude Code never sends', async () => {
    const hook = { event: 'PostToolUse', body: '! grep -q tool_result || { echo Bad. >&2; exit 2; }' };
    const said = await failuresOf(hook, { payload: { tool_result: 'bad' }, expect: { claudeReads: 'Bad.' } });
    expect(said).toMatch(/tool_result, which Claude Code never sends.*tool_response.*Without it/s);
  });

  test('when it is still to do', async () => {
    expect(await failuresOf({}, { ...BLOCKS, todo: 'Write the body.' })).toBe('To do: Write the body.');
  });

  test('when the matcher keeps the hook from running, which it then says', async () => {
    expect(await failuresOf({ matcher: 'bash' }, BLOCKS)).toMatch(/got none.*did not run.*does not match Bash/s);
  });

  test.each([
    ['is not registered', { [SETTINGS]: {} }, /No handler runs a script named guard/],
    ['is switched off', { '.claude/settings.local.json': { disableAllHooks: true } }, /disableAllHooks/],
    [
      'is in a file that Claude Code skips',
      { [SETTINGS]: { model: 1, hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: COMMAND }] }] } } },
      /model/,
    ],
  ])('when the hook %s', async (_, files, cause) => {
    const result = await tested({ files, cases: [BLOCKS] });
    expect(result).toMatchObject({ status: 'failed', cases: [], failures: [expect.stringMatching(cause)] });
  });
});

describe('the cases as a whole', () => {
  test('pass without a remark when they cover both sides', async () => {
    expect(await tested({ cases: [BLOCKS, ALLOWS] })).toMatchObject({ status: 'passed', failures: [], warnings: [] });
  });

  test('get a warning without one that the hook leaves alone', async () => {
    const warnings = [expect.stringContaining('must leave alone')];
    expect(await tested({ cases: [BLOCKS] })).toMatchObject({ status: 'passed', warnings });
  });

  test('get a warning when the hook acts only on a malformed payload', async () => {
    const cases = [ALLOWS, { name: 'broken', malformed: true, expect: { verdict: 'block' } }];
    expect(await tested({ cases })).toMatchObject({
      status: 'passed',
      warnings: ['It has no case that it must act on.'],
    });
  });

  test.each([
    [{ silent: true }],
    [{ verdict: 'none' }],
    [{ never: 'x', ran: { lint: false } }],
    [{ files: { given: 'text', absent: false } }],
  ])('fail when they would pass with the hook removed: %j', async (expected) => {
    const cases = [{ ...ALLOWS, files: { given: 'text' }, stubs: { lint: {} }, expect: expected }];
    expect(await tested({ cases })).toMatchObject({
      status: 'failed',
      cases: [{ status: 'passed' }],
      failures: [expect.stringContaining('with the hook removed')],
    });
  });

  test('get a warning about an answer that is partly lost', async () => {
    const body = prints({ ...specific({ permissionDecision: 'deny' }), explanation: 'No.' });
    expect((await tested({ body, cases: [BLOCKS] })).warnings.join()).toContain('top-level key explanation');
  });
});

describe('the scratch project', () => {
  test('has only the hook under test, and nothing real changes', async () => {
    const box = hookProject({ body: `touch mark "$HOME/mark" "$CLAUDE_PROJECT_DIR/mark"; ${GUARD}`, cases: [BLOCKS] });
    const other = { hooks: [{ type: 'command', command: `touch '${box.path('other')}'` }] };
    box.write({ '.claude/settings.local.json': { hooks: { PreToolUse: [other] } } });
    expect((await runCaseFile(CASES, box.site)).status).toBe('passed');
    expect(['mark', 'other', '../home/mark'].filter(box.exists)).toEqual([]);
  });

  test('has the files, the commit, the changes, the stubs and the folder of the case', async () => {
    const body = 'cat ../kept; git status --short; lint; echo "exit $?"; command -v jq || echo no jq';
    const layout = {
      files: { kept: 'Kept in {project}.\n', gone: '' },
      git: true,
      changes: { gone: false },
      cwd: 'sub',
      stubs: { lint: { stdout: "it's $(fine)", exit: 3 }, jq: 'missing' },
    };
    const claudeReads = ['Kept in {project}.', 'D ../gone', "it's $(fine)exit 3", 'no jq'];
    expect(await failuresOf(atStart(body), { ...START, ...layout, expect: { claudeReads } })).toBe('');
  });

  test("has the tool's scripted result, and the file that the tool wrote", async () => {
    const hook = { event: 'PostToolUse', body: '{ cat; cat a.txt; } >&2; exit 2' };
    const written = { bash: undefined, write: 'a.txt', content: 'one\ntwo', expect: { claudeReads: 'one\ntwo' } };
    expect(await failuresOf(hook, written)).toBe('');
    expect(await failuresOf(hook, { result: '3 failed', expect: { claudeReads: '"stdout":"3 failed"' } })).toBe('');
  });

  test('keeps what earlier events left', async () => {
    const body = 'test ! -e seen || { echo Again. >&2; exit 2; }; touch seen';
    expect(await failuresOf({ body }, { ...BLOCKS, before: [{ bash: 'ls' }] })).toBe('');
    expect(await failuresOf({ body }, BLOCKS)).toContain('got none');
  });

  test('has the files that the script names, and those under copy', async () => {
    const files = { 'tools/lib.sh': GUARD, 'policy/a.txt': 'x' };
    const body = 'set -- pol*/*; test -e "$1" || exit 0; . "$CLAUDE_PROJECT_DIR/tools/lib.sh"';
    expect((await tested({ body, files, cases: [BLOCKS], about: { copy: ['policy'] } })).status).toBe('passed');
    expect((await tested({ body, files, cases: [BLOCKS] })).status).toBe('failed');
  });

  const python = (code) =>
    `import os, pathlib, sys\nroot = os.environ["CLAUDE_PROJECT_DIR"]\n${code}\nif WORD in sys.stdin.read(): sys.exit(2)`;
  const inPython = (code, files) => ({
    handler: { command: 'python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.py"' },
    files: { '.claude/hooks/guard.py': python(code), ...files },
  });

  test.each([
    ['git, for its own path', { git: true, handler: { command: `"$(git rev-parse --show-toplevel)/${SCRIPT}"` } }],
    ['git, in its script', { git: true, body: `set -e; top=$(git rev-parse --show-toplevel); ${GUARD}` }],
    ['a path in pieces', inPython('WORD = (pathlib.Path(root) / "a" / "b.txt").read_text()', { 'a/b.txt': 'deploy' })],
    ['a joined path', inPython('WORD = open(os.path.join(root, "b.txt")).read()', { 'b.txt': 'deploy' })],
    ['a module', inPython('sys.path.append(root)\nfrom app.rules import WORD', { 'app/rules.py': 'WORD = "deploy"' })],
    [
      'python -m',
      {
        handler: { command: 'cd "$CLAUDE_PROJECT_DIR" && python3 -m app.check' },
        files: { 'app/check.py': python('WORD = "deploy"') },
        about: { handler: 'app.check' },
      },
    ],
  ])('serves a working hook that needs %s', async (_, hook) => {
    const result = await tested({ ...hook, cases: [BLOCKS, ALLOWS] });
    expect([result.status, ...result.cases.flatMap(({ failures }) => failures)]).toEqual(['passed']);
  });

  test('is no repository where the real project is none, and says what a hook misses', async () => {
    expect(await failuresOf({ body: 'git rev-parse --show-toplevel' }, { expect: {} })).toContain('`git: true`');
    expect(await failuresOf({ body: 'cat pol*/*' }, { expect: {} })).toContain('under `copy`');
  });

  test('refuses a file outside it', async () => {
    const box = hookProject();
    box.write({ [CASES]: { version: 1, cases: [{ ...BLOCKS, files: { [box.path('escaped')]: '' } }] } });
    const result = await runCaseFile(CASES, box.site);
    expect(result).toMatchObject({ status: 'error', failures: [expect.stringContaining('outside the scratch')] });
    expect(box.exists('escaped')).toBe(false);
  });
});

describe('a case file', () => {
  const CLEAN = 'version: 1\ncases:\n  - name: blocks\n    bash: |\n      deploy\n    expect:\n      verdict: block\n';
  const withText = (text) => tested({ files: { [CASES]: text } });

  test('reads the same with a byte-order mark, CRLF and comments', async () => {
    expect((await withText(`\uFEFF# Ours.\n---\n${CLEAN}\n\n`.replaceAll('\n', '\r\n'))).status).toBe('passed');
  });

  test.each([
    [
      'a misspelt key',
      CLEAN.replace('verdict', 'verdikt'),
      /cases\.yaml:7: cases\.0\.expect\.verdikt is not a known key/,
    ],
    ['a verdict that does not exist', CLEAN.replace(': block\n', ': deny\n'), /cases\.yaml:7: .*verdict .*"deny"/],
    ['broken YAML', CLEAN.replace('  - name', '\t- name'), /cases\.yaml:3: Tabs/],
    ['a later format', CLEAN.replace('1', '2'), /cases\.yaml:1: it has format 2/],
    ['no cases', 'version: 1\ncases: []\n', /cases cannot be empty/],
    ['two events in a case', CLEAN.replace('    expect', '    read: a\n    expect'), /case "blocks": bash and read/],
  ])('with %s is an error that names the place', async (_, text, cause) => {
    expect(await withText(text)).toMatchObject({ status: 'error', failures: [expect.stringMatching(cause)] });
  });
});

describe.each([
  ['the simulator', {}],
  ['the real Claude Code', { host: { path: HOST } }],
])('handlers without a script, on %s', (_, options) => {
  const denies = JSON.stringify(specific({ permissionDecision: 'deny', permissionDecisionReason: 'Too risky.' }));
  const model = { model: { ok: false, reason: 'Too risky.' } };

  test.each([
    ['prompt', { prompt: 'Judge this: $ARGUMENTS' }, model, /wiring, not .* judgement/],
    ['agent', { prompt: 'Judge this.' }, model, /wiring, not .* judgement/],
    ['http', { url: 'http://127.0.0.1:9/Judge' }, { http: { body: denies } }, /not contacted/],
    [
      'mcp_tool',
      { server: 'Judge', tool: 'check', input: { text: '${tool_input.command}' } },
      { mcp: { text: denies } },
      /not contacted/,
    ],
  ])('a case scripts the answer of a %s handler', async (type, fields, replies, note) => {
    const expected = {
      verdict: 'block',
      [type === 'prompt' ? 'userSees' : 'claudeReads']: 'Too risky.',
      received: 'deploy',
    };
    const refused = { ...BLOCKS, replies, expect: { ...expected, halted: type === 'prompt' } };
    const cases = options.host ? [refused] : [refused, ALLOWS, { ...refused, replies: undefined }];
    const result = await tested({ handler: { type, ...fields }, about: { handler: 'Judge' }, cases }, options);
    expect(result.cases[0]).toMatchObject({ status: 'passed', engine: options.host ? 'host' : 'simulator' });
    expect(result.cases.slice(1).map(({ status }) => status)).toEqual(options.host ? [] : ['passed', 'failed']);
    expect(result.notes.join('\n')).toMatch(note);
  });
});

describe('a hook that does not end by itself', () => {
  const isRunning = (pid) => {
    try {
      process.kill(pid, 0);
      return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };

  test.each([
    ['hangs', 'wait', 3, /timed out/],
    ['floods its output', 'yes', 170, /printed more than/],
  ])('because it %s fails its case, and is ended with its children', async (_, rest, timeout, cause) => {
    const box = hookProject({ handler: { timeout }, cases: [ALLOWS] });
    box.write({ [SCRIPT]: sh(`trap '' TERM; sleep 600 & echo $$ $! > '${box.root}/pids'; ${rest}`) });
    const [result] = (await runCaseFile(CASES, box.site)).cases;
    expect(result).toMatchObject({ status: 'failed', failures: [expect.stringMatching(cause)] });
    const pids = box.read('../pids').split(' ').map(Number);
    await expect.poll(() => pids.map(isRunning), { timeout: 60_000 }).toEqual([false, false]);
  });
});
