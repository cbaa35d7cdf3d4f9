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

/** By kind: a small broken hook, where it fires, and the cause and fix that its problems must name. */
const BROKEN = {
  'the script is not found': [
    ['python3 g.py', { files, cwd: 'sub' }, /relative path.*CLAUDE_PROJECT_DIR[\s\S]*blocks every time/],
    ['bash g.sh', { files, cwd: 'sub' }, /relative path[\s\S]*goes on without it/],
    ['node g.cjs', { files, cwd: 'sub' }, /relative path/],
    ['$CLAUDE_PROJECT_DIR/g.sh', { files }, /not quoted.*double quotes/],
    ["'$CLAUDE_PROJECT_DIR/g.sh'", { files }, /Single quotes stop/],
    [command('bash', { args: ['~/g.sh'] }), { home: files }, /no shell, so ~\/g.sh is not expanded/],
    [command('bash', { args: ['$CLAUDE_PROJECT_DIR/g.sh'] }), { files }, /not expanded.*braces/],
    ['${CLAUDE_PLUGIN_ROOT}/g.sh', { files }, /only a plugin's hooks/],
    [command('bash g.sh', { args: [] }), { files }, /one program.*into args/],
  ],
  'the answer is lost': [
    ['echo No. >&2; exit 1', {}, /exit 1.*goes on without it.*exit 2/],
    ['echo No.; exit 2', {}, /reason is on stdout.*stderr/],
    [says({ permissionDecision: 'deny' }), {}, /top-level key permissionDecision.*inside hookSpecificOutput/],
    [says({ additionalContext: 'x' }), { event: 'SessionStart' }, /top-level key additionalContext/],
    [says({ hookSpecificOutput: { permissionDecision: 'deny' } }), {}, /lacks "hookEventName": "PreToolUse"/],
    [says(specific({ permissionDecision: 'block' })), {}, /Make it "allow" or "deny"/],
    [says({ block: true }), {}, /drops the top-level key block/],
    [`echo welcome; ${says(DENY)}`, {}, /other text around its JSON/],
    [`${says(DENY)} >&2`, {}, /JSON answer is on stderr/],
    ['echo Mind this', { event: 'PostToolUse' }, /drops plain stdout.*additionalContext/],
    ['./g.sh || true', { files }, /hides the script's exit code/],
    [BLOCK, { event: 'PermissionRequest' }, /Exit 2 stops nothing.*"behavior": "deny"/],
    [command(BLOCK, { async: true }), {}, /async.*Remove async/],
    [BLOCK, { event: 'SessionStart' }, /cannot stop anything/],
    [`${allow}; sleep 3 &`, {}, /child in the background keeps its output open/],
    [says(specific({ updatedToolOutput: 'x' }, 'PostToolUse')), { event: 'PostToolUse' }, /shape of Bash's result/],
    [`${says(specific({}))}; ${BLOCK}`, { event: 'Stop' }, /voids its exit 2.*goes on without it.*Write "Stop"/],
    [says({ decision: 'block', ...specific({}) }), { event: 'Stop' }, /drops its hookSpecificOutput.*Write "Stop"/],
    [
      command(says(specific({ permissionDecision: 'ask' })), { if: 'Bash(git push *)' }),
      { fields: { tool_input: { command: 'env git push' } } },
      /behind a wrapper.*ignores "ask".*Remove the if/,
    ],
    ['echo /no/such/folder', { event: 'WorktreeCreate' }, /does not exist/],
  ],
  'the answer says too much': [
    [says(specific({ permissionDecision: 'allow' })), {}, /skips the permission prompt.*print nothing/],
    [rewriting({ description: 'x' }), {}, /lacks command.*whole input/],
    [rewriting({ command: 'x' }), {}, /leaves out description/],
  ],
  'the handler never matches': [
    [BLOCK, { matcher: 'bash' }, /Letter case counts: write Bash/],
    [BLOCK, { matcher: 'Bash(npm test*)' }, /put the rule in the handler's if/],
    [BLOCK, { matcher: 'mcp__db', fields: MCP_CALL }, /write mcp__db__\.\*/],
    [BLOCK, { matcher: '(' }, /never matches.*regular expression/],
    [command(BLOCK, { if: 'Bash(git *)|Bash(npm *)' }), {}, /one rule/],
    [command(BLOCK, { if: 'Bash(*)' }), { event: 'Stop' }, /never runs on Stop.*Remove the if/],
    [command(BLOCK, { matcher: 'Edit' }), {}, /ignores its key matcher.*group/],
    [{ type: 'prompt', prompt: 'x' }, { event: 'SessionStart' }, /no prompt handler on SessionStart/],
    [{ type: 'mcp_tool', server: 'a', tool: 'b' }, { event: 'SessionStart' }, /No MCP server is connected yet/],
  ],
  'input that does not exist': [
    ['test -z "$CLAUDE_TOOL_FILE_PATH" || exit 2', {}, /CLAUDE_TOOL_FILE_PATH, which Claude Code never sets.*stdin/],
    ['python3 g.py', script('g.py', 'import os\nos.environ.get("TOOL_INPUT")\n'), /TOOL_INPUT, which/],
    ['node g.cjs', script('g.cjs', 'process.env.CLAUDE_TOOL_INPUT;\n'), /CLAUDE_TOOL_INPUT, which/],
    ['sh g.sh', script('g.sh', 'line="$1"\n'), /expects an argument/],
    ['sh g.sh', script('g.sh', 'first=$(cat)\nsecond=$(cat)\n'), /reads stdin twice/],
    [
      'python3 g.py',
      { event: 'PostToolUse', ...script('g.py', 'import json, sys\njson.load(sys.stdin).get("tool_result")\n') },
      /tool_result.*The field is tool_response/,
    ],
  ],
  'the runtime cannot run it': [
    ['no-such-jq .', {}, /no-such-jq is not on PATH/],
    [command('no-such-python', { args: [] }), {}, /no-such-python is not on PATH/],
    ['x=$(no-such-jq .); exit 0', {}, /not on PATH, yet the hook exits 0/],
    ['./g.sh', script('g.sh', BLOCK), /no run bit.*chmod/],
    ['./g.sh', script('g.sh', GUARD.replaceAll('\n', '\r\n')), /CRLF/],
    ['./g.sh', script('g.sh', '#!/no/such/bash\n'), /interpreter \/no\/such\/bash is missing/],
    ['echo "sh: 1: [[: not found" >&2; exit 127', {}, /bash syntax under \/bin\/sh/],
    ['node g.js', script('g.js', 'require("fs")', { 'package.json': { type: 'module' } }), /Name the file .cjs/],
    ['bash g.sh', script('g.sh', 'set -e\nfound=$(echo a | grep b)\nexit 2\n'), /set -e/],
    ['stat --no-such-flag .', {}, /flag.*GNU and BSD/],
  ],
  time: [
    [command('sleep 30', { timeout: 0.2 }), {}, /timed out.*goes on without it.*onFailure/],
    ['sleep 30', { event: 'SessionEnd' }, /SessionEnd hooks share 1.5 s/],
    [command('true', { timeout: 5000 }), {}, /in seconds.*Write 5\./],
    [command('true', { timeout_ms: 5000 }), {}, /ignores its key timeout_ms/],
    [command('exit 1', { failClosed: true }), {}, /ignores its key failClosed.*onFailure/],
  ],
  'too much context': [['yes word | head -c 12000', { event: 'SessionStart' }, /Past 10000.*first 2000/]],
  'stop loops': [[BLOCK, { event: 'Stop', fields: { stop_hook_active: true } }, /can loop.*stop_hook_active/]],
  'hooks collide': [
    [[rewriting({ command: 'a' }), rewriting({ command: 'b' })], {}, /slower hook wins/],
    [allow, { settings: { permissions: { ask: ['Bash(npm *)'] } } }, /ask rule Bash\(npm \*\).*overrides/],
  ],
};

describe.each(Object.entries(BROKEN))('%s', (_, hooks) => {
  test.each(hooks)('%j', async (handlers, options, cause) => {
    expect((await fire(handlers, options)).problems).toMatch(cause);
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
});
