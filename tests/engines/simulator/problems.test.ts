import { describe, expect, test } from 'vitest';
import { command, fire, says, specific } from './fire.ts';

const DENY = specific({ permissionDecision: 'deny', permissionDecisionReason: 'No.' });
const BLOCK = 'echo No. >&2; exit 2';
const GUARD = `#!/bin/sh\n${BLOCK}\n`;
const files = { 'g.sh': GUARD, 'g.py': 'raise SystemExit(0)\n', 'g.cjs': '', 'sub/keep': '' };
const script = (name, text, more = {}) => ({ files: { [name]: text, ...more } });
const rewriting = (updatedInput) => says(specific({ updatedInput }));
const allow = says(specific({ permissionDecision: 'allow', permissionDecisionReason: 'Safe.' }));
const MCP_CALL = { tool_name: 'mcp__db__query' };

/** By kind: a small broken hook, where it fires, the rule that finds the cause, and what the run alone shows. */
const BROKEN = {
  'the script is not found': [
    ['python3 g.py', { files, cwd: 'sub' }, 'relative-script-path'],
    ['bash g.sh', { files, cwd: 'sub' }, 'relative-script-path'],
    ['node g.cjs', { files, cwd: 'sub' }, 'relative-script-path'],
    ['$CLAUDE_PROJECT_DIR/g.sh', { files }, 'unquoted-placeholder'],
    ["'$CLAUDE_PROJECT_DIR/g.sh'", { files }, 'placeholder-not-expanded'],
    [command('bash', { args: ['~/g.sh'] }), { home: files }, 'placeholder-not-expanded'],
    [command('bash', { args: ['$CLAUDE_PROJECT_DIR/g.sh'] }), { files }, 'placeholder-not-expanded'],
    ['${CLAUDE_PLUGIN_ROOT}/g.sh', { files }, 'placeholder-not-available', /only a plugin's hooks/],
    [command('bash g.sh', { args: [] }), { files }, 'command-line-in-exec-form'],
  ],
  'the answer is lost': [
    ['echo No. >&2; exit 1', {}, 'exit-1-does-not-block', /exit 1.*goes on without it.*exit 2/],
    ['echo No.; exit 2', {}, 'reason-not-on-stderr', /reason is on stdout.*stderr/],
    [
      says({ permissionDecision: 'deny' }),
      {},
      'misplaced-output-key',
      /top-level key permissionDecision.*inside hookSpecificOutput/,
    ],
    [
      says({ additionalContext: 'x' }),
      { event: 'SessionStart' },
      'misplaced-output-key',
      /top-level key additionalContext/,
    ],
    [
      says({ hookSpecificOutput: { permissionDecision: 'deny' } }),
      {},
      'hook-event-name',
      /lacks "hookEventName": "PreToolUse"/,
    ],
    [says(specific({ permissionDecision: 'block' })), {}, 'invalid-output-value', /Make it "allow" or "deny"/],
    [says({ block: true }), {}, 'unknown-output-key', /drops the top-level key block/],
    [`echo welcome; ${says(DENY)}`, {}, 'text-around-json', /other text around its JSON/],
    [`${says(DENY)} >&2`, {}, 'json-not-on-stdout', /JSON answer is on stderr/],
    ['echo Mind this', { event: 'PostToolUse' }, 'stdout-dropped', /drops plain stdout.*additionalContext/],
    ['./g.sh || true', { files }, 'exit-code-hidden', /hides the script's exit code/],
    [BLOCK, { event: 'PermissionRequest' }, 'event-cannot-block', /Exit 2 stops nothing.*"behavior": "deny"/],
    [command(BLOCK, { async: true }), {}, 'async-guard', /async.*Remove async/],
    [BLOCK, { event: 'SessionStart' }, /cannot stop anything/],
    [`${allow}; sleep 3 &`, {}, /child in the background keeps its output open/],
    [says(specific({ updatedToolOutput: 'x' }, 'PostToolUse')), { event: 'PostToolUse' }, /shape of Bash's result/],
    [
      `${says(specific({}))}; ${BLOCK}`,
      { event: 'Stop' },
      'hook-event-name',
      /voids its exit 2.*goes on without it.*Write "Stop"/,
    ],
    [
      says({ decision: 'block', ...specific({}) }),
      { event: 'Stop' },
      'hook-event-name',
      /drops its hookSpecificOutput.*Write "Stop"/,
    ],
    [
      command(says(specific({ permissionDecision: 'ask' })), { if: 'Bash(git push *)' }),
      { fields: { tool_input: { command: 'env git push' } } },
      /behind a wrapper.*ignores "ask".*Remove the if/,
    ],
    ['echo /no/such/folder', { event: 'WorktreeCreate' }, /does not exist/],
  ],
  'the answer says too much': [
    [
      says(specific({ permissionDecision: 'allow' })),
      {},
      'allows-everything',
      /skips the permission prompt.*print nothing/,
    ],
    [rewriting({ description: 'x' }), {}, 'partial-updated-input', /lacks command.*whole input/],
    [rewriting({ command: 'x' }), {}, 'partial-updated-input', /leaves out description/],
  ],
  'the handler never matches': [
    [BLOCK, { matcher: 'bash' }, 'unknown-tool', /Letter case counts: write Bash/],
    [BLOCK, { matcher: 'Bash(npm test*)' }, 'matcher-tests-input'],
    [BLOCK, { matcher: 'mcp__db', fields: MCP_CALL }, 'mcp-matcher'],
    [BLOCK, { matcher: '(' }, 'invalid-matcher'],
    [command(BLOCK, { if: 'Bash(git *)|Bash(npm *)' }), {}, 'invalid-if'],
    [command(BLOCK, { if: 'Bash(*)' }), { event: 'Stop' }, 'if-never-evaluated'],
    [command(BLOCK, { matcher: 'Edit' }), {}, 'misplaced-key'],
    [
      { type: 'prompt', prompt: 'x' },
      { event: 'SessionStart' },
      'unsupported-handler-type',
      /no prompt handler on SessionStart/,
    ],
    [
      { type: 'mcp_tool', server: 'a', tool: 'b' },
      { event: 'SessionStart' },
      'unsupported-handler-type',
      /No MCP server is connected yet/,
    ],
  ],
  'input that does not exist': [
    ['test -z "$CLAUDE_TOOL_FILE_PATH" || exit 2', {}, 'variable-never-set'],
    ['python3 g.py', script('g.py', 'import os\nos.environ.get("TOOL_INPUT")\n'), 'variable-never-set'],
    ['node g.cjs', script('g.cjs', 'process.env.CLAUDE_TOOL_INPUT;\n'), 'variable-never-set'],
    ['sh g.sh', script('g.sh', 'line="$1"\n'), 'payload-not-there'],
    ['sh g.sh', script('g.sh', 'first=$(cat)\nsecond=$(cat)\ntest -z "$second" || exit 2\n'), 'payload-not-there'],
    [
      'python3 g.py',
      { event: 'PostToolUse', ...script('g.py', 'import json, sys\njson.load(sys.stdin).get("tool_result")\n') },
      'unknown-payload-field',
    ],
  ],
  'the runtime cannot run it': [
    ['no-such-jq .', {}, 'program-not-found', /no-such-jq is not on PATH/],
    [command('no-such-python', { args: [] }), {}, 'program-not-found'],
    ['x=$(no-such-jq .); exit 0', {}, 'program-not-found', /not on PATH, yet the hook exits 0/],
    ['./g.sh', script('g.sh', BLOCK), 'script-not-executable', /no executable bit.*chmod/],
    ['./g.sh', script('g.sh', GUARD.replaceAll('\n', '\r\n')), 'crlf-line-ends'],
    ['./g.sh', script('g.sh', '#!/no/such/bash\n'), 'unusable-shebang'],
    ['echo "sh: 1: [[: not found" >&2; exit 127', {}, /bash syntax under \/bin\/sh/],
    [
      'node g.js',
      script('g.js', 'require("fs")', { 'package.json': { type: 'module' } }),
      'module-type-mismatch',
      /Name the file .cjs/,
    ],
    ['bash g.sh', script('g.sh', 'set -e\nfound=$(echo a | grep b)\nexit 2\n'), 'set-e-ends-early'],
    ['python3 -c "1 / 0"', {}, /It crashed: correct the error/],
    ['node -e "null.x"', {}, /It crashed: correct the error/],
    ['echo "check.py: No such file" >&2; exit 2', { event: 'Stop' }, /such a reason, print \{"decision"/],
    ['stat --no-such-flag .', {}, /flag.*GNU and BSD/],
  ],
  time: [
    [command('sleep 30', { timeout: 0.2 }), {}, /timed out.*goes on without it.*onFailure/],
    ['sleep 30', { event: 'SessionEnd' }, /SessionEnd hooks share 1.5 s/],
    [command('true', { timeout: 5000 }), {}, 'timeout-in-milliseconds'],
    [command('true', { timeout_ms: 5000 }), {}, 'ignored-key'],
    [command('true', { failClosed: true }), {}, 'ignored-key'],
  ],
  'too much context': [['yes word | head -c 12000', { event: 'SessionStart' }, /Past 10000.*first 2000/]],
  'stop loops': [
    [BLOCK, { event: 'Stop', fields: { stop_hook_active: true } }, 'stop-loop', /can loop.*stop_hook_active/],
  ],
  'hooks collide': [
    [[rewriting({ command: 'a' }), rewriting({ command: 'b' })], {}, 'competing-rewrites', /slower hook wins/],
    [allow, { settings: { permissions: { ask: ['Bash(npm *)'] } } }, /ask rule Bash\(npm \*\).*overrides/],
  ],
};

describe.each(Object.entries(BROKEN))('%s', (_, hooks) => {
  test.each(hooks)('%j', async (handlers, options, ...expected) => {
    const rule = expected.find((each) => typeof each === 'string');
    const seen = expected.find((each) => each instanceof RegExp);
    if (seen) expect((await fire(handlers, options)).problems).toMatch(seen);
    if (!rule) return;
    const { findings, problems } = await fire(handlers, { ...options, diagnose: true });
    expect(findings.map((finding) => finding.rule)).toContain(rule);
    // Beside a finding, the simulator says what happened and gives no advice of its own.
    expect(problems).toMatch(/^$|(?:goes on without it|blocks every time)\.$/);
  });
});

test.each([
  [BLOCK, {}],
  [says(DENY), {}],
  [allow, {}],
  ['exit 0', {}],
  ['echo A log line >&2', {}],
  ['"$CLAUDE_PROJECT_DIR"/g.sh', { files, cwd: 'sub' }],
  [command('sh', { args: ['${CLAUDE_PROJECT_DIR}/g.sh'], timeout: 3600, description: 'A guard' }), { files }],
  ['echo Mind this', { event: 'SessionStart' }],
  [BLOCK, { event: 'Stop' }],
  [command('true', { async: true }), {}],
  [rewriting({ command: 'x', description: 'y' }), {}],
  [`${allow}; sleep 1 >/dev/null 2>&1 &`, {}],
  ['sh g.sh', script('g.sh', 'TOOL_INPUT=$(cat)\ntest -n "$TOOL_INPUT"\n')],
  ['sh g.sh check', script('g.sh', 'mode="$1"\n')],
  ['sh g.sh', script('g.sh', '# Not $CLAUDE_TOOL_INPUT\n')],
  ['pwd', { event: 'WorktreeCreate' }],
])('a sound hook has no problems: %j', async (handlers, options) => {
  expect((await fire(handlers, options)).problems).toBe('');
  const { findings } = await fire(handlers, { ...options, diagnose: true });
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});
