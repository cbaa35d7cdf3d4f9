import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { script, type Trial } from '../trial.ts';
import {
  BLOCK,
  bashCall,
  frontmatter,
  handler,
  hooks,
  type Json,
  type Options,
  pre,
  SETTINGS,
  selection,
  trial,
  WRITE_CALL,
} from './parts.ts';

const matchers = (...texts: string[]): Options[] => texts.map((matcher) => ({ group: { matcher } }));
const rules = (...texts: string[]): Options[] => texts.map((rule) => ({ handler: { if: rule } }));

const BASH_RULES = rules(
  ...[
    'Bash',
    'Bash(*)',
    'Bash(touch *)',
    'Bash(touch:*)',
    'Bash(touch*)',
    'Bash(touch ran)',
    'Bash(* ran)',
    'Bash(tou *)',
  ],
  ...['Bash(git *)', 'Bash(git push *)', 'Bash(git *)|Bash(touch *)', 'bash(touch *)', 'Write', '*'],
);
const COMMANDS = [
  'touch ran',
  'true && touch ran',
  'A=1 touch ran',
  'echo $(touch ran)',
  'sh -c "touch ran"',
  '/usr/bin/touch ran',
  'env touch ran',
  'timeout 5 touch ran',
  'touch "${NAME:-ran}"',
  `mkdir "$(cat <<'EOF'\nran\nEOF\n)"`,
  `mkdir "$(cat <<'EOF'\ntwo\nran\nEOF\n)"`,
  `cat <<'EOF' > ran\ntext\nEOF`,
  'touch "exit $?"',
  'touch "$PWD"',
  'NAME=$(echo ran); touch $NAME',
  '(touch ran) 2>&1',
];

const MONITOR_CALL = {
  tool_name: 'Monitor',
  tool_input: { command: 'touch ran', description: 'Watch', timeout_ms: 1000 },
};

const selections = [
  selection('matcher: on Bash', 'PreToolUse', [
    ...matchers('Bash', 'bash', 'Bas', 'Bas.', '^Bash$', '*', '', '.*', 'Edit|Bash', 'Edit, Bash', 'Edit | Bash'),
    ...matchers('Edit Bash', 'Bash(touch *)', 'Bash(touch:*)', 'Bash*', '(', '(?i)bash', 'tool == "Bash"'),
    { handler: { matcher: 'Edit' } },
    { group: { if: 'Bash(git *)' } },
    { handler: { description: 'An unknown key' } },
    { handler: { once: true } },
  ]),
  selection(
    'matcher and if: on Write',
    'PreToolUse',
    [
      ...matchers('Edit', 'Write', 'Edit|Write', 'Wri.*'),
      ...rules('Edit(ran.ts)', 'Write(ran.ts)', 'Write(*.ts)', 'Write(*.js)', 'Write(src/**)', 'Write(/src/*.ts)'),
      ...rules('Write(./src/ran.ts)', 'Write(**/src/**)', 'Write(src)', 'Write(lib/**)', 'Write(~/**)', 'Write(//**)'),
    ],
    { fields: WRITE_CALL },
  ),
  selection(
    'matcher and if: on an MCP tool',
    'PreToolUse',
    [
      ...matchers('mcp__tracker', 'mcp__tracker__.*', 'mcp__tracker__*', 'mcp__tracker__ask', 'mcp__.*__reply'),
      ...rules('mcp__tracker', 'mcp__tracker__*', 'mcp__tracker__ask', 'mcp__tracker__ask(*x*)'),
    ],
    { fields: { tool_name: 'mcp__tracker__ask', tool_input: {} } },
  ),
  selection(
    'matcher and if: on Monitor',
    'PreToolUse',
    [...matchers('Bash', 'Monitor', 'Write'), ...BASH_RULES, ...rules('Monitor(touch *)')],
    {
      fields: MONITOR_CALL,
    },
  ),
  pre(
    'matcher: a hook for Bash gets a Monitor call as its own',
    `case $input in *Monitor*|*timeout_ms*) exit 0;; esac\n${BLOCK}`,
    { group: { matcher: 'Bash' }, fields: MONITOR_CALL },
  ),
  selection('matcher and if: on PreSkillShellCommand', 'PreSkillShellCommand', [
    ...matchers('Bash', 'greet'),
    ...rules('Bash(echo *)', 'Bash(git *)'),
  ]),
  selection('matcher: on Interrupt', 'Interrupt', matchers('user', 'stop', 'session')),
  selection('matcher and if: on Stop', 'Stop', [...matchers('Nothing', '('), ...rules('Bash(*)')]),
  ...COMMANDS.map((command) => selection(`if: on ${command}`, 'PreToolUse', BASH_RULES, { fields: bashCall(command) })),
];

const guard = (name: string, event: EventName = 'PreToolUse'): { hooks: Json } =>
  hooks(event, { hooks: [handler(name)] });
const scripts = (...names: string[]): Json => Object.fromEntries(names.map((name) => [`${name}.sh`, script(name, '')]));
const inPlugin = hooks('PreToolUse', { hooks: [handler('plugin', { command: '"${CLAUDE_PLUGIN_ROOT}"/plugin.sh' })] });
const LOCAL = '.claude/settings.local.json';

/**
 * A fault can void its whole file, so each needs a file to itself, and a session reads three.
 * Each file's guard has the file's name.
 */
function inEachFile(name: string, ...faults: ((guarded: { hooks: Json }, own: Json) => unknown)[]): Trial {
  const [project, local, user] = ['project', 'local', 'user'].map(
    (id, at) => faults[at]?.(guard(id), handler(id)) ?? {},
  );
  const files = { [SETTINGS]: project, [LOCAL]: local, ...scripts('project', 'local', 'user') };
  return trial(`file: ${name}`, 'PreToolUse', files, { home: { [SETTINGS]: user } });
}

const beside = (more: Json) => (guarded: { hooks: Json }) => ({ hooks: { ...guarded.hooks, ...more } });

const files = [
  trial(
    'location: every scope, and files that are not read',
    'PreToolUse',
    {
      [SETTINGS]: guard('project'),
      [LOCAL]: guard('local'),
      '.claude/hooks.json': guard('unread'),
      ...scripts('project', 'local', 'user', 'unread'),
    },
    {
      home: { [SETTINGS]: guard('user'), '.claude/hooks.json': guard('unread') },
      plugin: { 'hooks/hooks.json': inPlugin, ...scripts('plugin') },
    },
  ),
  trial(
    'location: one handler in two settings files, and a plugin without the hooks wrapper',
    'PreToolUse',
    { [SETTINGS]: guard('a'), ...scripts('a') },
    { home: { [SETTINGS]: guard('a') }, plugin: { 'hooks/hooks.json': inPlugin.hooks, ...scripts('plugin') } },
  ),
  trial('location: of two equal handlers, the last one counts', 'PreToolUse', {
    [SETTINGS]: hooks(
      'PreToolUse',
      { matcher: 'Bash', hooks: [handler('a')] },
      { hooks: [handler('a', { onFailure: 'block' })] },
    ),
    'a.sh': script('a', 'exit 1'),
  }),
  inEachFile(
    'a comment; a trailing comma; a byte-order mark',
    (guarded) => `// note\n${JSON.stringify(guarded)}`,
    (guarded) => JSON.stringify(guarded).replace(/}$/, ',}'),
    (guarded) => `\uFEFF${JSON.stringify(guarded)}`,
  ),
  inEachFile(
    'the hooks key twice; no hooks wrapper; an event in camelCase',
    (guarded) => JSON.stringify(guarded).replace(/}$/, ',"hooks":{}}'),
    (guarded) => guarded.hooks,
    (_, own) => hooks('preToolUse', { hooks: [own] }),
  ),
  inEachFile(
    'a handler without its group; without a type; with its timeout as text',
    (_, own) => hooks('PreToolUse', own),
    (_, { command }) => hooks('PreToolUse', { hooks: [{ command }] }),
    (_, own) => hooks('PreToolUse', { hooks: [{ ...own, timeout: '5' }] }),
  ),
  inEachFile(
    'beside an unknown event; a malformed Stop handler; a malformed PreToolUse handler',
    beside({ PreCommit: [{ hooks: [handler('other')] }] }),
    beside({ Stop: [{ hooks: [{ type: 'script' }] }] }),
    (_, own) => hooks('PreToolUse', { hooks: [own, { type: 'script' }] }),
  ),
  inEachFile(
    'beside a valid setting; a wrongly typed one; permissions.allow as text',
    (guarded) => ({ ...guarded, cleanupPeriodDays: 30 }),
    (guarded) => ({ ...guarded, cleanupPeriodDays: 'soon' }),
    (guarded) => ({ ...guarded, permissions: { allow: 'Bash' } }),
  ),
  inEachFile('a list as a matcher', (_, own) => hooks('PreToolUse', { matcher: ['Bash'], hooks: [own] })),
  inEachFile(
    'disableAllHooks in another scope',
    (guarded) => guarded,
    () => ({ disableAllHooks: true }),
  ),
];

const guardFiles = { 'a.sh': script('a', BLOCK) };
const skill = { ...guardFiles, '.claude/skills/careful/SKILL.md': frontmatter('careful', guard('a')) };
const agentIn = (event: EventName): Json => ({
  '.claude/agents/careful.md': frontmatter('careful', guard('a', event)),
});
const AS_AGENT = { agent_type: 'careful', agent_id: 'a3f1c09be47d5a218' };

const components = [
  trial('frontmatter: a skill that was invoked', 'PreToolUse', skill, { skill: 'careful' }),
  trial('frontmatter: a skill and an agent that are not in use', 'PreToolUse', skill, { home: agentIn('PreToolUse') }),
  trial("frontmatter: the user's agent", 'PreToolUse', guardFiles, { home: agentIn('PreToolUse'), fields: AS_AGENT }),
  trial("frontmatter: Stop in the user's agent", 'SubagentStop', guardFiles, {
    home: agentIn('Stop'),
    fields: AS_AGENT,
  }),
  trial("frontmatter: a trusted project's agent", 'PreToolUse', agentIn('PreToolUse'), {
    files: guardFiles,
    home: { '.claude.json': { projects: { '@PROJECT@': { hasTrustDialogAccepted: true } } } },
    fields: AS_AGENT,
  }),
];

/** Which handlers Claude Code runs. */
export const SELECTION_TRIALS: Trial[] = [...selections, ...files, ...components];
