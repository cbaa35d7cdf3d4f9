import { BUILTIN_TOOL_NAMES } from '@anthropic-ai/claude-agent-sdk';
import { expect, test } from 'vitest';
import { BUILTIN_TOOLS } from '../../../../src/claude/contract/tools.ts';
import { applyFixes } from '../../../../src/validate/fix.ts';
import { planFixes } from '../../../../src/validate/plan-fixes.ts';
import { markdownWith } from '../../../../src/validate/rules/config/support/examples.ts';
import { alarms, exampleBox } from './support.ts';

const FILE = '.claude/settings.json';
const HANDLER = { type: 'command', command: 'true', timeout: 5 };
const GROUP = { hooks: [HANDLER] };
const hooks = (events, more = {}) => ({ [FILE]: { ...more, hooks: events } });
const on = (event, handler = {}, group = {}) => hooks({ [event]: [{ ...group, hooks: [{ ...HANDLER, ...handler }] }] });
const twice = (first, last) => ({ [FILE]: `{"hooks": ${JSON.stringify(first)}, "hooks": ${JSON.stringify(last)}}` });
const prompt = (event, text = 'Is it safe?') => hooks({ [event]: [{ hooks: [{ type: 'prompt', prompt: text }] }] });

test.each([
  ['a misspelt event', hooks({ PreTooluse: [GROUP] }), 'error unknown-event'],
  ["another agent's event", hooks({ beforeShellExecution: [GROUP] }), 'error unknown-event'],
  ['an event that may be newer', hooks({ PreDeploy: [GROUP] }), 'warning unknown-event'],
  ['a handler without its group', hooks({ Stop: [HANDLER] }), 'error invalid-structure'],
  ['a command in place of a list', hooks({ Stop: 'true' }), 'error invalid-structure'],
  ['a guard parked under another key', hooks({}, { disabledHooks: { PreToolUse: [GROUP] } }), 'error misplaced-hooks'],
  ['"hook" for "hooks"', { [FILE]: { hook: { Stop: [GROUP] } } }, 'error misplaced-hooks'],
  ['a lost block of hooks', twice({ Stop: [GROUP] }, {}), 'error duplicate-key'],
  [
    'a lost matcher',
    twice({ PreToolUse: [{ ...GROUP, matcher: 'Bash' }] }, { PreToolUse: [GROUP] }),
    'error duplicate-key',
  ],
  ['a key twice that loses nothing', twice({}, { Stop: [GROUP] }), 'warning duplicate-key'],
  ['settings.jsonc', { '.claude/settings.jsonc': { hooks: { Stop: [GROUP] } } }, 'error unread-file'],
  ['~/.claude/hooks.json', { '~/.claude/hooks.json': { hooks: { Stop: [GROUP] } } }, 'error unread-file'],
  ['hooks.json at the top', { 'hooks.json': on('PreToolUse', {}, { matcher: 'Shell' })[FILE] }, 'warning unread-file'],
  ['hooks in CLAUDE.md', { 'CLAUDE.md': markdownWith('Stop', 'command: "true"') }, 'warning unread-file'],
  ['a matcher above the events', hooks({ matcher: 'Bash', Stop: [GROUP] }), 'warning misplaced-key'],
  [
    'an address without http://',
    hooks({ Stop: [{ hooks: [{ type: 'http', url: 'localhost:8080/hook' }] }] }),
    'error http-url-not-allowed',
  ],
  ['a file for --settings', { '.claude/ci.json': { hooks: { Stop: [GROUP] } } }, 'warning unread-file'],
  [
    'a skill without its folder',
    { '.claude/skills/go.md': markdownWith('Stop', 'command: "true"') },
    'warning unread-file',
  ],
  [
    "the user's switch",
    { ...on('Stop'), '~/.claude/settings.json': { disableAllHooks: true } },
    'warning hooks-disabled',
  ],
  ['a prompt on Notification', prompt('Notification'), 'error unsupported-handler-type'],
  ['a prompt on PermissionRequest', prompt('PermissionRequest'), 'warning unsupported-handler-type'],
  ['a prompt that wants a decision', prompt('Stop', 'Return {"decision": "block"}'), 'warning prompt-answer'],
  ['a tool as a source', on('SessionStart', {}, { matcher: 'Bash' }), 'error unknown-matcher-value'],
  ['a source that may be newer', on('SessionStart', {}, { matcher: 'teleport' }), 'warning unknown-matcher-value'],
  ['a tool as an agent', on('SubagentStop', {}, { matcher: 'Task' }), 'warning unknown-matcher-value'],
  ['a glob to watch', on('FileChanged', {}, { matcher: '*.env' }), 'error invalid-matcher'],
  ['a pattern on WebFetch', on('PreToolUse', { if: 'WebFetch(domain:example.com)' }), 'error invalid-if'],
  [
    'an if for Edit alone',
    on('PreToolUse', { if: 'Edit(*.ts)' }, { matcher: 'Edit|Write' }),
    'warning if-outside-matcher',
  ],
  ['a dead matcher with an if', on('PreToolUse', { if: 'Bash(ls *)' }, { matcher: 'bash' }), 'error unknown-tool'],
  [
    'once without a matcher',
    { '.claude/skills/go/SKILL.md': markdownWith('PostToolUse', 'command: "true"', 'once: true') },
    'warning ignored-once',
  ],
  ['timeout_ms', on('Stop', { timeout_ms: 5000 }), 'warning ignored-key'],
  ['enabled: false', on('Stop', { enabled: false }), 'warning ignored-key'],
  ['onFailure on Stop', on('Stop', { onFailure: 'block' }), 'warning ignored-key'],
  ['a matcher on the handler', on('PreToolUse', { matcher: 'Bash' }), 'warning misplaced-key'],
  ['a timeout on the group', on('Stop', {}, { timeout: 5 }), 'warning misplaced-key'],
  ['two minutes at SessionEnd', on('SessionEnd', { timeout: 120 }), 'warning session-end-budget'],
  ['a handler twice in a file', hooks({ Stop: [GROUP, GROUP] }), 'warning duplicate-handler'],
])('%s draws one alarm', async (_name, files, alarm) => {
  expect(await alarms(files)).toEqual([alarm]);
});

test.each([
  [
    'notes as keys',
    hooks({ _comment: 'Ours', Stop: [{ description: 'x', hooks: [{ ...HANDLER, '//': 'x', name: 'x' }] }] }),
  ],
  ['empty places', hooks({ Stop: [], PostToolUse: null, SessionStart: [{ hooks: [] }, { _comment: 'Later' }] })],
  ['a setting that Claude Code forgives', hooks({ Stop: [GROUP] }, { effortLevel: 'huge', madeUp: 1 })],
  ['a copy of hooks that do load', { ...on('Stop'), '.claude/hooks/hooks.json': on('Stop')[FILE] }],
  ['a template of hooks that do load', { ...on('Stop'), 'settings.json': on('Stop')[FILE] }],
  ['a key of the official plugins', { 'hooks/hooks.json': on('Stop', { rewakeSummary: 'Review' })[FILE] }],
  ['the same handler in two files', { ...on('Stop'), '~/.claude/settings.json': on('Stop')[FILE] }],
  [
    'a switch undone locally',
    {
      ...hooks({ Stop: [GROUP] }, { disableAllHooks: true }),
      '.claude/settings.local.json': { disableAllHooks: false },
    },
  ],
  ['half an hour for a gate', on('Stop', { timeout: 1800 })],
  ['"*" where matchers are ignored', on('Stop', {}, { matcher: '*' })],
  ['sources as an expression', on('SessionStart', {}, { matcher: '^(startup|resume)$' })],
  ["an agent of one's own", on('SubagentStop', {}, { matcher: 'code-reviewer' })],
  ['files to watch', on('FileChanged', {}, { matcher: '.env|.envrc' })],
  [
    'an if for each tool',
    hooks({
      PreToolUse: [
        { matcher: 'Edit|Write', hooks: ['Edit(*.ts)', 'Write(*.ts)'].map((rule) => ({ ...HANDLER, if: rule })) },
      ],
    }),
  ],
  ['a prompt that asks for ok', prompt('Stop', 'Return {"ok": false} to "block" the stop.')],
])('%s draws none', async (_name, files) => {
  expect(await alarms(files)).toEqual([]);
});

async function fixed(name, text) {
  const box = exampleBox({ [name]: text });
  applyFixes(await planFixes({ site: box.site }));
  return box.read(name);
}

const file = (event, matcher, handler) =>
  `{"hooks": {\r\n\t"${event}": [{"matcher": ${matcher}, "hooks": [{${handler}}]}]}}`;
const TRUE = '"type": "command", "command": "true"';

test.each([
  [file('pre_tool_use', '"Bash"', TRUE), file('PreToolUse', '"Bash"', TRUE)],
  [file('PreToolUse', '"edit | Read, write"', TRUE), file('PreToolUse', '"Edit | Read, Write"', TRUE)],
  [file('PreToolUse', '["Edit", "Write"]', TRUE), file('PreToolUse', '"Edit|Write"', TRUE)],
  [file('PreToolUse', '""', '"command": "true"'), file('PreToolUse', '""', TRUE)],
  [file('Stop', '""', `${TRUE}, "timeout": "5"`), file('Stop', '""', `${TRUE}, "timeout": 5`)],
  [file('Stop', '""', `${TRUE}, "statusMessage": ",}",`), file('Stop', '""', `${TRUE}, "statusMessage": ",}"`)],
])('a fix changes only its fault: %j', async (before, after) => {
  expect(await fixed(FILE, before)).toBe(after);
});

test.each([
  file('PreToolUse', '"Bash|mcp__github"', TRUE),
  file('PreToolUse', '"Bsh"', TRUE),
  file('Stop', '""', `${TRUE}, "timeout": 5000`),
  file('Stop', '""', `${TRUE}, "Async": "maybe"`),
  file('Stop', '""', `${TRUE}, /* why */`),
  JSON.stringify({ hooks: { stop: [GROUP], Stop: [GROUP] } }),
])('there is no fix where intent could change: %j', async (text) => {
  expect(await fixed(FILE, text)).toBe(text);
});

test('a fix in frontmatter keeps its style, and leaves an alias alone', async () => {
  const skill = (first, second) =>
    `---\ntool: &tool bash\nhooks:\n  PreToolUse:\n    - matcher: ${first}\n      hooks: []\n    - matcher: ${second}\n      hooks: []\n---\n`;
  expect(await fixed('.claude/skills/go/SKILL.md', skill('bash', '*tool'))).toBe(skill('Bash', '*tool'));
});

test('--min-version compares versions by number', async () => {
  const files = on('PreToolUse', { if: 'Bash(ls *)' });
  expect(await alarms(files, { minVersion: '2.1.9' })).toEqual(['warning needs-newer-host']);
  expect(await alarms(files, { minVersion: '2.1.100' })).toEqual([]);
});

test('every tool of the pinned host is known', () => {
  expect(BUILTIN_TOOLS).toEqual(expect.arrayContaining([...BUILTIN_TOOL_NAMES]));
});
