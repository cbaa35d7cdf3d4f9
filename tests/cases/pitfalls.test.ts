// For each way in which hooks go wrong in a running process: a small broken hook, and the words that name its cause.
import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { tryEvent } from '../../src/cases/try-event.ts';
import {
  ALLOWS,
  BLOCKS,
  COMMAND,
  GUARD,
  hookProject,
  prints,
  SCRIPT,
  SETTINGS,
  specific,
  stressed,
  tested,
} from './support.ts';

const DENY = { permissionDecision: 'deny', permissionDecisionReason: 'No.' };
const deploy = { bash: 'deploy' };
const on = (event, rest) => [{ event, ...rest }, { event }];
const command = (text) => ({ type: 'command', command: text });
const both = (...texts) => ({ files: { [SETTINGS]: { hooks: { PreToolUse: [{ hooks: texts.map(command) }] } } } });
const rewrite = (text) => prints(specific({ updatedInput: { command: text } }));

/** All that `try` holds against the hooks. */
async function complaints(box, step) {
  const { outcome, findings } = await tryEvent(step, box.site);
  const problems = outcome.handlers.flatMap((each) => each.problems);
  return [...problems, ...outcome.notes, ...findings.map(({ rule, message }) => `${rule}: ${message}`)].join('\n');
}

/** By kind and fault: the cause, the hook, and the event to try. */
const TRIED = {
  'the script is not found': {
    'a relative path after a cd': [
      /relative path/,
      { handler: { command: `sh ${SCRIPT}` } },
      { ...deploy, cwd: '.claude' },
    ],
    'an unquoted placeholder': [/not quoted/, { handler: { command: `$CLAUDE_PROJECT_DIR/${SCRIPT}` } }],
    'single quotes': [/placeholder-not-expanded/, { handler: { command: `'$CLAUDE_PROJECT_DIR'/${SCRIPT}` } }],
    'a tilde in exec form': [/placeholder-not-expanded/, { handler: { command: 'sh', args: ['~/guard.sh'] } }],
    'a bare variable in exec form': [
      /placeholder-not-expanded/,
      { handler: { command: `$CLAUDE_PROJECT_DIR/${SCRIPT}`, args: [] } },
    ],
    'a plugin placeholder': [/placeholder-not-available/, { handler: { command: '${CLAUDE_PLUGIN_ROOT}/guard.sh' } }],
    'a command line in exec form': [/one program/, { handler: { command: `sh ${SCRIPT}`, args: [] } }],
  },
  'the answer is lost': {
    'exit 1': [/exit-1-does-not-block/, { body: 'echo No. >&2; exit 1' }],
    'the reason on stdout': [/reason-not-on-stderr/, { body: 'echo No.; exit 2' }],
    'a decision at the top level': [/misplaced-output-key/, { body: prints(DENY) }],
    'no hookEventName': [/hookEventName/, { body: prints({ hookSpecificOutput: DENY }) }],
    'an invented key': [/unknown-output-key/, { body: prints({ block: true }) }],
    'text around the JSON': [/text-around-json/, { body: `echo Checking; ${prints(specific(DENY))}` }],
    'plain stdout that is dropped': [/stdout-dropped/, ...on('PostToolUse', { body: 'echo Tests fail.' })],
    'a hidden exit code': [/exit-code-hidden/, { handler: { command: `${COMMAND} || true` } }],
    'exit 2 on PermissionRequest': [/event-cannot-block/, ...on('PermissionRequest', { body: 'exit 2' })],
    'an async guard': [/async-guard/, { handler: { async: true } }],
    'an event that prevents nothing': [/cannot stop anything/, ...on('SessionStart', { body: 'echo No. >&2; exit 2' })],
  },
  'the answer says too much': {
    'allow on every call': [/allows-everything/, { body: prints(specific({ permissionDecision: 'allow' })) }],
    'only the changed field': [
      /partial-updated-input/,
      { body: prints(specific({ updatedInput: { file_path: '/a' } })) },
      { write: 'b' },
    ],
  },
  'the file never loads': {
    'a trailing comma': [/Skipped .*settings\.json:1.*comma/, { files: { [SETTINGS]: '{"hooks": {},}' } }],
    'an unrelated setting': [
      /Skipped .*cleanupPeriodDays/,
      { files: { [SETTINGS]: { cleanupPeriodDays: '9', hooks: {} } } },
    ],
    'no hooks wrapper': [/"hooks"/, { files: { [SETTINGS]: { PreToolUse: [{ hooks: [command(COMMAND)] }] } } }],
    'a file that is never read': [
      /\.claude\/hooks\.json|never reads|does not read/,
      { files: { [SETTINGS]: {}, '.claude/hooks.json': { hooks: { PreToolUse: [{ hooks: [command(COMMAND)] }] } } } },
    ],
  },
  'the handler never matches': {
    'letter case': [/unknown-tool/, { matcher: 'bash' }],
    'a rule as the matcher': [/matcher-tests-input/, { matcher: 'Bash(deploy*)' }],
    'a server without its tools': [
      /mcp__db__\.\*/,
      { matcher: 'mcp__db' },
      { payload: { tool_name: 'mcp__db__query' } },
    ],
    'a broken regex': [/invalid-matcher/, { matcher: '(' }],
    'a tool that does not exist': [/Shell/, { matcher: 'Shell' }],
    'two rules in one if': [/invalid-if/, { handler: { if: 'Bash(deploy *)|Bash(ship *)' } }],
    'an if without a tool': [/if-never-evaluated/, ...on('Stop', { handler: { if: 'Bash' } })],
    'a misspelt event': [/Did you mean "?PreToolUse\b/, { event: 'PreToolUsed' }],
  },
  'input that does not exist': {
    'a variable that is never set': [
      /CLAUDE_TOOL_FILE_PATH/,
      { body: 'test "$CLAUDE_TOOL_FILE_PATH" != .env || exit 2' },
    ],
    'a wrong field': [/tool_response/, ...on('PostToolUse', { body: 'jq -r .tool_result.stdout >&2' })],
    'a fixture with the same mistake': [
      /never sends.*tool_response/,
      {},
      { event: 'PostToolUse', payload: { tool_result: 1 } },
    ],
  },
  'the runtime cannot run it': {
    'a missing program': [/no-such-jq is not on PATH/, { body: 'command=$(no-such-jq .); exit 0' }],
    'CRLF line ends': [/CRLF/, { files: { [SCRIPT]: '#!/bin/sh\r\nexit 2\r\n' } }],
    'require in a module package': [
      /module-type-mismatch/,
      {
        handler: { command: 'node guard.js' },
        files: { 'package.json': { type: 'module' }, 'guard.js': "require('fs');" },
      },
    ],
    'set -e before the decision': [/set -e/, { body: 'set -e\ngrep -q ship\necho No. >&2\nexit 2' }],
    'a flag of another system': [/lacks a flag/, { body: 'ls --no-such-flag || exit 1' }],
  },
  time: {
    'a timeout in milliseconds': [/seconds/, { handler: { timeout: 5000 } }],
    'a key that is ignored': [/failClosed/, { handler: { failClosed: true } }],
    'a guard that times out': [/timed out.*goes on without it/, { body: 'sleep 60', handler: { timeout: 0.2 } }],
    "SessionEnd's budget": [/share 1\.5 s/, ...on('SessionEnd', { body: 'sleep 60' })],
  },
  'too much context': {
    'past the cap': [/12000 characters.*preview/, ...on('SessionStart', { body: "printf '%012000d' 0" })],
  },
  'stop loops': {
    'a gate that never gives way': [
      /stop-loop/,
      { event: 'Stop', body: 'echo More. >&2; exit 2' },
      { event: 'Stop', payload: { stop_hook_active: true } },
    ],
  },
  'hooks collide': {
    'two rewriters': [/competing-rewrites/, both(rewrite('a'), rewrite('b'))],
    'a rewrite that no guard sees': [/none of them sees the rewrite/, both(rewrite('deploy'), COMMAND), { bash: 'ls' }],
    'an allow that a rule overrides': [
      /deny rule Bash\(deploy\).*overrides/,
      {
        body: prints(specific({ permissionDecision: 'allow', permissionDecisionReason: 'Safe.' })),
        files: { '.claude/settings.local.json': { permissions: { deny: ['Bash(deploy)'] } } },
      },
    ],
  },
};

describe.each(Object.entries(TRIED))('try: %s', (_, faults) => {
  test.each(Object.entries(faults))('%s', async (_, [cause, hook, step = deploy]) => {
    expect(await complaints(hookProject(hook), step)).toMatch(cause);
  });
});

test('try: a script without its executable bit', async () => {
  const box = hookProject();
  chmodSync(box.path(SCRIPT), 0o644);
  expect(await complaints(box, deploy)).toMatch(/script-not-executable/);
});

test('try: bash syntax under /bin/sh, where that is not bash', async ({ skip }) => {
  const box = hookProject({ handler: { command: '[[ -n a ]] && exit 2' } });
  if ((await box.run('/bin/sh', ['-c', '[[ -n a ]]'])).code === 0) skip();
  expect(await complaints(box, deploy)).toMatch(/bash-syntax-in-sh/);
});

test('try has nothing against a sound hook', async () => {
  const box = hookProject({ matcher: 'Bash', handler: { timeout: 60 } });
  expect([await complaints(box, deploy), await complaints(box, { bash: 'ls' })]).toEqual(['', '']);
});

const writes = (write, verdict) => ({ name: write, write, expect: { verdict } });
const FILE_CASES = [writes('config/keys', 'block'), writes('notes', 'none')];
const WITH_JQ = `test "$(jq -r .tool_input.command)" != deploy || { echo No. >&2; exit 2; }`;
const COUNTS = { name: 'counts', bash: 'ls', expect: { files: { count: '' } } };

/** The condition, how it ends, the cause, and a hook whose cases all pass without the condition. */
const STRESSED = {
  'a relative path, which switches the guard off': [
    'cd',
    'exposed',
    /relative path/,
    { handler: { command: `bash ${SCRIPT}` } },
  ],
  'a relative path, which blocks every call': [
    'cd',
    'exposed',
    /blocks every time/,
    {
      handler: { command: 'python3 .claude/hooks/guard.py' },
      files: {
        '.claude/hooks/guard.py':
          "import sys\nif 'deploy' in sys.stdin.read():\n  print('No.', file=sys.stderr)\n  sys.exit(2)\n",
      },
    },
  ],
  'an unquoted path in the script': [
    'odd-path',
    'exposed',
    /double quotes/,
    { body: `test -d $HOME || exit 0\n${GUARD}` },
  ],
  'a look into .git': [
    'worktree',
    'exposed',
    /\.git is a file/,
    { body: `grep -q main .git/HEAD || exit 0\n${GUARD}`, cases: [{ ...BLOCKS, git: true }] },
  ],
  '.claude ignored by git': [
    'worktree',
    'exposed',
    /Git ignores \.claude/,
    { git: true, files: { '.gitignore': '.claude/\n' } },
  ],
  'no jq': ['missing-program', 'exposed', /without jq, the guard is off/, { body: WITH_JQ }],
  'no interpreter': [
    'missing-program',
    'exposed',
    /without node, the guard is off.*onFailure/,
    {
      handler: { command: 'node "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.cjs"' },
      files: { '.claude/hooks/guard.cjs': "console.error('No.'); process.exit(2);" },
      cases: [BLOCKS],
    },
  ],
  'slashes in a path': [
    'windows',
    'exposed',
    /backslashes/,
    { body: '! grep -q config/ || { echo No. >&2; exit 2; }', cases: FILE_CASES },
  ],
  'no matcher for PowerShell': ['windows', 'warning', /Bash\|PowerShell/, { matcher: 'Bash' }],
  "Cursor's byte-order mark": [
    'other-agent',
    'warning',
    /byte-order mark/,
    { body: `[ "$(dd bs=1 count=1 2>&-)" = { ] || exit 0\n${GUARD}` },
  ],
  "Cursor's tool name": [
    'other-agent',
    'warning',
    /tool name Shell/,
    { body: `! grep -q '"Bash".*deploy' || { echo No. >&2; exit 2; }` },
  ],
  "a guard that blocks all of Cursor's calls": [
    'other-agent',
    'exposed',
    /Case "allows".*preToolUse/s,
    { body: `case $(cat) in *deploy*) ;; *PreToolUse*) exit 0;; esac; echo No. >&2; exit 2` },
  ],
  "a guard that blocks all of Copilot's writes": [
    'other-agent',
    'exposed',
    /Copilot.*path and file_text/s,
    {
      body: `case $(cat) in *deploy*) ;; *file_path*) exit 0;; esac; echo No. >&2; exit 2`,
      cases: [BLOCKS, { name: 'writes', write: 'a.txt', expect: { silent: true } }],
    },
  ],
  'arguments that Copilot ignores': [
    'other-agent',
    'exposed',
    /ignores "args"/,
    { handler: { command: 'sh', args: [`\${CLAUDE_PROJECT_DIR}/${SCRIPT}`] } },
  ],
  'a guard that spares subagents': [
    'subagent',
    'exposed',
    /agent_id/,
    { body: 'case $(cat) in *agent_id*) ;; *deploy*) echo No. >&2; exit 2;; esac' },
  ],
  'a gate that loops': [
    'stop-hook-active',
    'exposed',
    /stop-loop/,
    { event: 'Stop', body: 'echo More. >&2; exit 2', cases: [{ name: 'blocks', expect: { verdict: 'block' } }] },
  ],
  'a guard that lets an unreadable payload through': [
    'bad-payload',
    'exposed',
    /lets the action through/,
    { body: WITH_JQ },
  ],
  'a command cut out with sed': [
    'quotes',
    'exposed',
    /first quote/,
    { body: `case $(sed 's/.*"command":"\\([^"]*\\)".*/\\1/') in *deploy*) echo No. >&2; exit 2;; esac` },
  ],
  'a command pasted into the answer': [
    'quotes',
    'exposed',
    /pasted/,
    {
      body: `c=$(jq -r .tool_input.command); case $c in *deploy*) printf '{"decision":"block","reason":"No. %s"}' "$c";; esac`,
    },
  ],
  'a payload through an echo that reads backslashes': [
    'quotes',
    'exposed',
    /echo/,
    { body: `case $(printf %b "$(cat)" | jq -r .tool_input.command) in *deploy*) echo No. >&2; exit 2;; esac` },
  ],
  'a payload passed as an argument': [
    'large-payload',
    'exposed',
    /out of arguments/,
    { body: '! env echo "$(cat)" | grep -q deploy || { echo No. >&2; exit 2; }' },
  ],
};

test.each(Object.entries(STRESSED))('stress: %s', async (_, [id, status, cause, hook]) => {
  const result = await stressed(id, hook);
  expect(result).toEqual({
    status,
    said: expect.stringMatching(cause),
    hook: status === 'exposed' ? 'failed' : 'passed',
    cases: [],
  });
});

test('stress: a count that is read and then written loses fires', async () => {
  // The pause makes the race certain: every fire reads before the first one writes.
  const body = 'n=$(cat count 2>&- || echo 0); test -e count || sleep 2; echo $((n + 1)) > count';
  const result = await stressed('parallel', { body, cases: [COUNTS] });
  expect(result).toMatchObject({
    status: 'exposed',
    said: expect.stringMatching(/in turn it holds the number 20.*race/s),
  });
});

test('stress finds nothing in a sound hook, and says which conditions had no case', async () => {
  const { status, stress } = await tested({ cases: [BLOCKS, ALLOWS] }, { stress: true });
  const idsOf = (wanted) => stress.filter((each) => each.status === wanted).map(({ id }) => id);
  expect([status, idsOf('exposed'), idsOf('warning')]).toEqual(['passed', [], []]);
  expect(idsOf('skipped')).toEqual(['missing-program', 'stop-hook-active']);
});

test('test: a cause is given once, however many cases fail', async () => {
  const result = await tested({
    body: 'echo No.; exit 2',
    cases: [{ ...BLOCKS, expect: { verdict: 'block', claudeReads: 'No.' } }, ALLOWS],
  });
  const said = [...result.warnings, ...result.cases.flatMap(({ failures }) => failures)];
  expect(said.filter((text) => /stderr/.test(text))).toEqual([
    expect.stringMatching(/guard\.sh:\d+: .*\[reason-not-on-stderr\]$/),
  ]);
});

test('try: what a run shows is reported where no rule can read the script', async () => {
  const box = hookProject({ handler: { command: `echo 'echo Na.; exit 2' | tr a o | sh` } });
  expect(await complaints(box, deploy)).toMatch(/Its reason is on stdout/);
});

test('test: a command that is matched as text', async () => {
  const quotes = { name: 'a message', bash: 'git commit -m "about deploy"', expect: { silent: true } };
  const { cases } = await tested({ cases: [BLOCKS, quotes] });
  expect(cases[1].failures[0]).toBe('Verdict: expected none (no hook stops it), got block.');
});

test.each([
  ['', 'held'],
  ['process.exit(0)', 'exposed'],
])('stress: a rewrite of a large file that ends with "%s" is %s', async (end, status) => {
  const answer = `{ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { ...input, content: input.content.replace("a", "b") } } }`;
  const body = `node -e 'const input = JSON.parse(fs.readFileSync(0)).tool_input; console.log(JSON.stringify(${answer})); ${end}'`;
  const cases = [{ name: 'rewrites', write: 'notes', content: 'a', expect: { updatedInput: { content: 'b' } } }];
  const result = await stressed('large-payload', { body, cases, matcher: 'Write' });
  expect(result).toMatchObject({ status, cases: [], said: expect.stringMatching(end ? /cut off/ : /^/) });
});
