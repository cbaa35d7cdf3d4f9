import { describe, expect, test } from 'vitest';
import { runOnHost } from '../../src/engines/real/run-on-host.ts';
import { BLOCKING_HANDLER, bashCall, SETTINGS_FILE, settingsWith } from '../../src/validate/examples.ts';
import { applyFixes } from '../../src/validate/fix.ts';
import { planFixes } from '../../src/validate/plan-fixes.ts';
import * as guards from '../../src/validate/rules/script/support/examples.ts';
import { validate } from '../../src/validate/validate.ts';
import { HOST } from '../support/sandbox.ts';
import { brief, projectOf, serious } from './support/project.ts';

const { lines, anchored, withCommand, DENIAL } = guards;
const shell = (...action) => guards.shellGuard(guards.shellScript(action));
const python = (...action) => guards.pythonGuard(guards.pythonScript(action));
const node = (...action) => guards.nodeGuard(guards.NODE_SCRIPT.replace(/ {2}console.*\n.*\n/, lines(...action)));
const settings = (value) => ({ [SETTINGS_FILE]: value });
const GROUP = { matcher: 'Bash', hooks: [BLOCKING_HANDLER] };
const UNGROUPED = settings({ hooks: { preToolUse: [{ matcher: 'Bash', ...BLOCKING_HANDLER }] } });
const FLAT = { permissionDecision: 'deny', permissionDecisionReason: 'No, not deploys.' };
const NAMELESS = { hookSpecificOutput: FLAT };

async function fixed(tree, unsafe = true) {
  const box = projectOf(tree);
  const plan = await planFixes({ site: box.site }, unsafe);
  applyFixes(plan);
  return { box, plan, left: brief(serious((await validate({ site: box.site })).findings)) };
}

describe('on the real Claude Code, a guard blocks only after --fix --unsafe', () => {
  test.each(
    Object.entries({
      'an ungrouped handler under a misspelt event': UNGROUPED,
      'an event outside hooks': settings({
        PreToolUse: [GROUP],
        Stop: [{ hooks: [{ type: 'command', command: 'true' }] }],
      }),
      'shell, exit 1 and the reason on stdout': shell('echo "Blocked: no deploys."', 'exit 1'),
      'Python, exit 1 and the reason on stdout': python('print("Blocked: no deploys.")', 'sys.exit(1)'),
      'JavaScript, exit 1 and the reason on stdout': node(
        "console.log('Blocked: no deploys.');",
        'process.exitCode = 1;',
      ),
      'shell, a decision at the top': shell(
        `jq -n --arg c "$command" '{permissionDecision: "deny", permissionDecisionReason: ("No deploys: " + $c)}'`,
      ),
      'Python, no event name': python(`print(json.dumps(${JSON.stringify(NAMELESS)}))`),
      'JavaScript, a wrong word at the top': node(
        "console.log(JSON.stringify({ permissionDecision: 'block', permissionDecisionReason: 'No deploys.' }));",
      ),
    }),
  )('%s', async (_, tree) => {
    const outcomeIn = ({ site }) => runOnHost(bashCall(), site, { path: HOST });
    expect((await outcomeIn(projectOf(tree))).verdict).toBe('none');
    const { box, left } = await fixed(tree);
    expect(left).toEqual([]);
    expect(await outcomeIn(box)).toMatchObject({
      verdict: 'block',
      claudeReads: [expect.stringMatching(/deploys|Not here/)],
    });
  });
});

const RULES_FILE = { '.claude/rules.txt': 'deploy\n' };

test.each([
  ['milliseconds', settingsWith('PreToolUse', { timeout: 5000 }), '"timeout": 5\n'],
  ['timeout_ms', settingsWith('PreToolUse', { timeout: undefined, timeout_ms: 1500 }), '"timeout": 1.5\n'],
  [
    'a key on the group',
    settings({ hooks: { PreToolUse: [{ if: 'Bash(git *)', ...GROUP }] } }),
    '"if": "Bash(git *)",\n            "type"',
  ],
  ['a group without its list', settings({ hooks: { PreToolUse: GROUP } }), '"PreToolUse": [{'],
  ['a handler without its list', settings({ hooks: { PreToolUse: [{ hooks: BLOCKING_HANDLER }] } }), '"hooks": [{'],
  ['a typo in an event', settings({ hooks: { PreToolUes: [GROUP] } }), '"PreToolUse"'],
  ["another agent's tool", settingsWith('PreToolUse', {}, 'Shell'), '"Bash"'],
  ['an async guard', guards.shellGuard(undefined, { async: true }), '"timeout": 10\n'],
  [
    'a quoted relative path',
    { ...guards.shellGuard(), ...withCommand(`bash "${guards.SHELL_FILE}"`) },
    'bash \\"${CLAUDE_PROJECT_DIR}/.claude',
  ],
  [
    'a relative path in shell',
    { ...RULES_FILE, ...guards.shellGuard(guards.shellScript(undefined, 'grep -qf .claude/rules.txt <<<"$command"')) },
    '-qf "${CLAUDE_PROJECT_DIR}/.claude/rules.txt"',
  ],
  [
    'a relative path in Python',
    { ...RULES_FILE, ...python('print(open(".claude/rules.txt").read(), file=sys.stderr)', 'sys.exit(2)') },
    'environ["CLAUDE_PROJECT_DIR"] + "/.claude/rules.txt"',
  ],
  [
    'a relative path in JavaScript',
    {
      ...RULES_FILE,
      ...node("console.error(require('fs').readFileSync('.claude/rules.txt', 'utf8'));", 'process.exit(2);'),
    },
    "process.env.CLAUDE_PROJECT_DIR + '/.claude/rules.txt'",
  ],
  [
    'an invented placeholder',
    { ...guards.shellGuard(), ...withCommand(`"$CLAUDE_PROJECT_ROOT/${guards.SHELL_FILE}"`) },
    '${CLAUDE_PROJECT_DIR}/',
  ],
  [
    'exit 1 in a command line',
    withCommand('grep -q deploy || exit 0; echo "Blocked"; exit 1'),
    'echo \\"Blocked\\" >&2; exit 2',
  ],
  [
    'an answer in a command line',
    withCommand(guards.echoed(NAMELESS)),
    '{\\"hookEventName\\": \\"PreToolUse\\", \\"perm',
  ],
  [
    'an answer in double quotes',
    shell('echo "{\\"permissionDecision\\": \\"deny\\"}"'),
    '{\\"hookSpecificOutput\\": {\\"hookEventName\\"',
  ],
  [
    'an answer in a here-document',
    guards.shellGuard(lines('#!/bin/sh', 'cat <<EOF', JSON.stringify(NAMELESS, null, 2), 'EOF')),
    '{\n    "hookEventName": "PreToolUse",\n    "perm',
  ],
  [
    'a key too low',
    withCommand(
      guards.echoed({
        hookSpecificOutput: { hookEventName: 'UserPromptSubmit', decision: 'block', reason: 'Tidy up.' },
      }),
      {},
      'UserPromptSubmit',
    ),
    '\\"decision\\":\\"block\\", \\"reason\\":\\"Tidy up.\\", \\"hookSpecificOutput',
  ],
  [
    'a misspelt key',
    guards.answering({ hookSpecificOutput: { hookEventName: 'PreToolUse', permission_decision: 'deny' } }),
    '"permissionDecision":"deny"',
  ],
  [
    'an answer on stderr in Python',
    python(`print(json.dumps(${JSON.stringify({ hookSpecificOutput: DENIAL })}), file=sys.stderr)`),
    '}}))\n',
  ],
  [
    'a message as the exit',
    python('sys.exit("Blocked: no deploys.")'),
    'print("Blocked: no deploys.", file=sys.stderr); sys.exit(2)',
  ],
  [
    'a code that main returns',
    guards.pythonGuard(
      lines(
        'import sys',
        'def main():',
        '    if "deploy" in sys.stdin.read():',
        '        print("Blocked", file=sys.stderr)',
        '        return 1',
        '    return 0',
        'sys.exit(main())',
      ),
    ),
    'return 2',
  ],
  [
    'a reason of several lines',
    shell('echo "-----"', 'echo "No deploys."', 'exit 2'),
    'echo "-----" >&2\n  echo "No deploys." >&2',
  ],
  [
    'a field in shell',
    guards.shellGuard(guards.shellScript().replace('.tool_input.', '.toolInput.')),
    '.tool_input.command',
  ],
  [
    'a field in Python',
    guards.pythonGuard(guards.pythonScript(undefined, 'data["tool_input"]["cmd"]')),
    '["tool_input"]["command"]',
  ],
  [
    'a field in JavaScript',
    guards.nodeGuard(guards.NODE_SCRIPT.replace('tool_input', 'toolInput')),
    'data.tool_input.command',
  ],
  ['a bare checker', withCommand('npm run lint', {}, 'PostToolUse'), 'npm run lint >&2 || exit 2'],
])('--unsafe repairs %s', async (_, tree, text) => {
  expect((await fixed(tree, false)).plan.changes).toEqual([]);
  const { plan, left } = await fixed(tree);
  expect(left).toEqual([]);
  expect(plan.changes.map(({ after }) => after).join()).toContain(text);
});

test('every other byte stays, in a file as Windows saves it', async () => {
  const saved =
    `\uFEFF# caf\u00E9\n${guards.pythonScript(['print("Blocked",  file=sys.stderr)', 'sys.exit( 1 )  # 1'])}`.replaceAll(
      '\n',
      '\r\n',
    );
  const { box } = await fixed(guards.pythonGuard(saved));
  expect(box.read(guards.PYTHON_FILE)).toBe(saved.replace('( 1 )', '( 2 )'));
});

test.each([
  ['void the whole file', UNGROUPED, false, 'invalid-structure'],
  [
    'void the file, though that rule is silenced',
    { ...UNGROUPED, '.claude/hookwright-validate.json': { ignore: ['invalid-structure'] } },
    false,
    'invalid-structure',
  ],
  [
    'approve every call',
    guards.shellGuard(lines('#!/bin/sh', guards.echoed({ permissionDecision: 'allow' }))),
    true,
    'allows-everything',
  ],
  ['never let Claude stop', withCommand('npm test', {}, 'Stop'), true, 'stop-loop'],
  [
    'start a script that is not there',
    settings({ hooks: { preToolUse: [{ hooks: [{ type: 'command', command: `python3 ${anchored('gone.py')}` }] }] } }),
    true,
    'script-not-found',
  ],
])('a fix is not written if it would %s', async (_, tree, unsafe, rule) => {
  const { plan } = await fixed(tree, unsafe);
  expect(plan).toMatchObject({ changes: [], skipped: [expect.stringContaining(`would lead to ${rule}`)] });
});

test('an answer beside exit 2 is not moved to stderr', async () => {
  const asks = guards.echoed({ hookSpecificOutput: { ...DENIAL, permissionDecision: 'ask' } });
  expect((await fixed(shell(asks, 'exit 2'))).plan.changes).toEqual([]);
});

test('a harmful fix does not hold back the others', async () => {
  const tree = {
    ...guards.shellGuard(),
    ...UNGROUPED,
    '.claude/settings.local.json': withCommand(guards.SHELL_FILE)[SETTINGS_FILE],
  };
  expect((await fixed(tree, false)).plan.fixed.map(({ rule }) => rule)).toEqual(['relative-script-path']);
});

test('nothing is written over a file that has changed since the diff', async () => {
  const box = projectOf(UNGROUPED);
  const plan = await planFixes({ site: box.site }, true);
  box.write(settings({}));
  expect(() => applyFixes(plan)).toThrow('has changed');
});

test('a script that two events share is not rewritten back and forth', async () => {
  const script = lines(
    '#!/bin/sh',
    guards.echoed({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'Hi.' } }),
  );
  const groups = [{ hooks: [{ type: 'command', command: anchored('a.sh') }] }];
  const { plan } = await fixed({
    ...settings({ hooks: { SessionStart: groups, UserPromptSubmit: groups } }),
    'a.sh': script,
  });
  expect(plan.changes).toEqual([]);
});

test("a plugin's relative script gets the plugin's folder", async () => {
  const hooks = withCommand('sh ./g.sh')[SETTINGS_FILE];
  const box = projectOf({
    'p/.claude-plugin/plugin.json': { name: 'p' },
    'p/hooks/hooks.json': hooks,
    'p/g.sh': 'true\n',
  });
  applyFixes(await planFixes({ site: box.site, paths: [box.path('p')] }, true));
  expect(box.readJson('p/hooks/hooks.json').hooks.PreToolUse[0].hooks[0].command).toBe(
    'sh "${CLAUDE_PLUGIN_ROOT}/g.sh"',
  );
});
