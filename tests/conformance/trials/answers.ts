import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { after, script, type Trial } from '../trial.ts';
import { BLOCK, bashCall, decide, on, pre, print, rewrite, specific, trial } from './parts.ts';

const block = { decision: 'block', reason: 'MARK_a' };
const deny = print(decide('deny'));
const withContext = (event: string, text = 'MARK_a'): string => print(specific(event, { additionalContext: text }));
const rewriting = (name: string): string => print(specific('PreToolUse', rewrite(name)));
const answering = (decision: object): string => print(specific('PermissionRequest', { decision }));
const CONTEXT_EVENTS: EventName[] = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'];

const exitCodes = [
  trial('exit: no hook', 'PreToolUse', {}),
  pre(
    'exit: 0, 1, 3 and 127 with stderr',
    [0, 1, 3, 127].map((code) => `echo MARK_${code} >&2; exit ${code}`),
  ),
  pre('exit: 2 with stderr', BLOCK),
  pre('exit: 2 with the reason on stdout', 'echo MARK_a; exit 2'),
  pre('exit: 1 with a JSON deny', `${deny}\nexit 1`),
  pre('exit: 2 with a JSON allow', `${print(decide('allow'))}\nexit 2`),
  pre('exit: 2 with a JSON deny and no stderr', `${deny}\nexit 2`),
  on('exit: 2 with JSON for another event', 'Stop', `${withContext('PostToolUse', 'MARK_b')}\n${BLOCK}`),
  on('exit: 1 with an action', 'Elicitation', `${print(specific('Elicitation', { action: 'cancel' }))}\nexit 1`),
  pre('exit: 1 with JSON for another event, under onFailure', `${withContext('SessionStart')}\nexit 1`, {
    handler: { onFailure: 'block' },
  }),
  on(
    'exit: 0 with a long text before compaction',
    'PreCompact',
    'echo MARK_start; yes word | head -c 12000; echo MARK_end',
  ),
  pre('exit: killed after a JSON deny', `${deny}\nkill -9 $$`),
];

/** None of these decides anything, so one session holds them all: any that did would change the verdict or be read. */
const lostAnswers = [
  print(decide('block', 'word')),
  print(decide('DENY', 'case')),
  print({ hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'MARK_unnamed' } }),
  print(specific('PostToolUse', { permissionDecision: 'deny' })),
  print({ permissionDecision: 'deny', permissionDecisionReason: 'MARK_top' }),
  print({ decision: 'deny', reason: 'MARK_deny' }),
  `echo welcome\n${print(decide('deny', 'banner'))}`,
  `${print(decide('deny', 'bye'))}\necho bye`,
  `{ ${print(decide('deny', 'stderr'))}\n} >&2`,
  print({ systemMessage: 'MARK_message' }),
  'exit 0',
];

const outputs = [
  ...['deny', 'ask', 'defer', 'allow'].map((word) => pre(`output: permissionDecision ${word}`, print(decide(word)))),
  pre('output: answers that are lost', lostAnswers, { together: true }),
  pre('output: a top-level block', print(block)),
  pre('output: a block beside output for another event', print({ ...block, ...specific('Stop', {}) })),
  on('output: a block on TeammateIdle', 'TeammateIdle', print(block)),
  on(
    'output: of several worktree paths, the first in the settings',
    'WorktreeCreate',
    ['exit 1', after(2, 'echo @ROOT@/worktree'), 'echo MARK_c'],
    { together: true },
  ),
  pre('output: a deny with an unknown key', print({ ...decide('deny'), extra: 1 })),
  pre('output: a deny after a byte-order mark', `printf '\\357\\273\\277'\n${deny}`),
  pre('output: continue false', print({ continue: false, stopReason: 'MARK_a' })),
  pre('output: a rewrite with no decision', rewriting('a')),
  pre(
    'output: a rewrite with only some fields',
    print(
      specific('PreToolUse', {
        permissionDecision: 'allow',
        updatedInput: { description: 'x' },
        additionalContext: 'MARK_a',
      }),
    ),
  ),
];

const context = [
  ...CONTEXT_EVENTS.map((event) =>
    on(
      `context: ${event} plain, at the top level and in its place`,
      event,
      ['echo MARK_plain', print({ additionalContext: 'MARK_top' }), withContext(event)],
      { together: true },
    ),
  ),
  on('context: 12,000 characters', 'SessionStart', withContext('SessionStart', `MARK_a ${'x '.repeat(6000)}MARK_end`)),
  on('context: PostToolUseFailure', 'PostToolUseFailure', withContext('PostToolUseFailure')),
  on('context: after compaction', 'SessionStart', 'echo MARK_a', {
    group: { matcher: 'compact' },
    fields: { source: 'compact' },
  }),
  on('context: a replaced result', 'PostToolUse', [
    print(specific('PostToolUse', { updatedToolOutput: { stdout: 'MARK_a', stderr: '', interrupted: false } })),
    print(specific('PostToolUse', { updatedToolOutput: { stdout: 'MARK_b' } })),
  ]),
  on(
    'context: a replaced MCP result',
    'PostToolUse',
    print(specific('PostToolUse', { updatedMCPToolOutput: 'MARK_a' })),
    {
      fields: { tool_name: 'mcp__tracker__ask', tool_input: {} },
    },
  ),
  on('stop: decision approve', 'Stop', print({ decision: 'approve', reason: 'MARK_a' })),
  on('stop: honours stop_hook_active', 'Stop', `case $input in *'"stop_hook_active":true'*) exit 0;; esac\n${BLOCK}`),
  on('stop: a missing script does not loop', 'Stop', '', { handler: { command: 'sh missing.sh' } }),
];

const permissions = [
  on('permission: PermissionRequest allow', 'PermissionRequest', answering({ behavior: 'allow' })),
  on('permission: PermissionRequest deny', 'PermissionRequest', answering({ behavior: 'deny', message: 'MARK_a' })),
  on('permission: a failure with a top-level block', 'PermissionRequest', `${print({ decision: 'block' })}\nexit 1`, {
    handler: { onFailure: 'block' },
  }),
  on(
    'permission: a top-level block with JSON for another event',
    'PermissionRequest',
    print({ decision: 'block', ...specific('PostToolUse', { additionalContext: 'MARK_a' }) }),
    {
      handler: { onFailure: 'block' },
    },
  ),
  ...['deny', 'ask'].map((behaviour) =>
    pre(`permission: allow against a rule to ${behaviour}`, print(decide('allow')), {
      settings: { permissions: { [behaviour]: ['Bash(touch *)'] } },
    }),
  ),
  ...['ask', 'deny'].map((word) =>
    pre(`permission: ${word} from an if that matches behind a wrapper`, print(decide(word)), {
      handler: { if: 'Bash(touch *)' },
      fields: bashCall('env touch ran'),
    }),
  ),
  pre('permission: ask against a rule to deny', print(decide('ask')), {
    settings: { permissions: { deny: ['Bash(touch *)'] } },
  }),
];

const merges = [
  pre('merge: allow and deny', [print(decide('allow')), print(decide('deny', 'b'))]),
  pre('merge: allow and ask', [print(decide('allow')), print(decide('ask', 'b'))]),
  pre('merge: an ask, then an allow with a rewrite', [
    print(decide('ask')),
    print(specific('PreToolUse', { permissionDecision: 'allow', ...rewrite('b') })),
  ]),
  on(
    'merge: an ask, then a deny, before a skill',
    'PreSkillShellCommand',
    ['ask', 'deny'].map((permissionDecision) =>
      print(
        specific('PreSkillShellCommand', {
          permissionDecision,
          permissionDecisionReason: `MARK_${permissionDecision}`,
        }),
      ),
    ),
  ),
  on('merge: an ask, then a halt, before a skill', 'PreSkillShellCommand', [
    print(specific('PreSkillShellCommand', { permissionDecision: 'ask', permissionDecisionReason: 'MARK_a' })),
    print({ continue: false }),
  ]),
  on('merge: a block, then a halt, before a skill', 'PreSkillShellCommand', [print(block), print({ continue: false })]),
  pre('merge: two rewrites', [rewriting('a'), rewriting('b')]),
  pre('merge: a rewrite that the other hook would deny', [rewriting('a'), `case $input in *MARK*) ${BLOCK};; esac`], {
    fields: bashCall('mkdir made'),
  }),
];

const failing = (name: string, fields: object, body = BLOCK): Trial =>
  pre(`failure: ${name}`, body, { handler: { ...fields } });
const inHome = { 'hook.sh': script('home', BLOCK) };

/** Each of these leaves the guard off. */
const brokenLaunches = [
  { command: './missing.sh' },
  { command: 'node', args: ['missing.mjs'] },
  { command: './not-executable.sh' },
  { command: './crlf.sh' },
  { command: 'bash', args: ['$CLAUDE_PROJECT_DIR/a.sh'] },
  { command: 'bash', args: ['~/hook.sh'] },
  { command: 'bash', args: ['${HOME}/hook.sh'] },
  { command: 'sh a.sh', args: [] },
  { command: '${CLAUDE_PLUGIN_ROOT}/a.sh' },
  { command: 'exit 1', failClosed: true },
  { command: 'sleep 5; ./a.sh', timeout: 0.5 },
];

const failures = [
  pre('failure: hooks that cannot start or finish', BLOCK, {
    settings: { hooks: { PreToolUse: [{ hooks: brokenLaunches.map((fields) => ({ type: 'command', ...fields })) }] } },
    files: { 'not-executable.sh': BLOCK, 'crlf.sh': script('crlf', BLOCK).replaceAll('\n', '\r\n') },
    home: inHome,
  }),
  failing('a timeout under onFailure', { command: 'sleep 5', timeout: 0.5, onFailure: 'block' }),
  failing('exit 1 under onFailure', { onFailure: 'block' }, 'echo MARK_a >&2; exit 1'),
  failing('context and exit 1 under onFailure', { onFailure: 'block' }, `${withContext('PreToolUse')}\nexit 1`),
  failing('a missing script under onFailure', { command: './missing.sh', onFailure: 'block' }),
  failing('a missing script under python3', { command: 'python3', args: ['missing.py'] }),
  failing('bash syntax in shell form', { command: '[[ 1 == 1 ]] && ./a.sh' }),
  failing('exec form with the placeholder', { command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/a.sh'] }),
  pre('failure: shell form with ~', '', { handler: { command: '~/hook.sh' }, home: inHome }),
  pre('failure: a relative path after cd', BLOCK, {
    handler: { command: './a.sh' },
    files: { 'sub/keep': '' },
    fields: { cwd: '@PROJECT@/sub' },
  }),
  // The call takes long enough for the hook to end before Claude's next request.
  pre('failure: an async guard', BLOCK, { handler: { async: true }, fields: bashCall('sleep 1; touch ran') }),
  pre('failure: an allow whose child keeps stdout open', `${print(decide('allow'))}\nsleep 3 &`),
];

/** What Claude Code makes of exit codes and output. */
export const ANSWER_TRIALS: Trial[] = [...exitCodes, ...outputs, ...context, ...permissions, ...merges, ...failures];
