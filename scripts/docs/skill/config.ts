import { stringify } from 'yaml';
import type { Handler, HandlerType } from '../../../src/claude/contract/handlers.ts';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { fenced, table } from '../markdown.ts';

interface Shape {
  about: string;
  file: string;
  text: string;
}

const hooksWith = (event: EventName, handler: Handler, matcher?: string): object => ({
  hooks: { [event]: [{ matcher, hooks: [handler] }] },
});
const settings = (about: string, value: object, file: string = '.claude/settings.json'): Shape => ({
  about,
  file,
  text: `${JSON.stringify(value, null, 2)}\n`,
});
const frontmatter = (about: string, file: string, fields: object): Shape => ({
  about,
  file,
  text: `---\n${stringify(fields)}---\n\nThe instructions.\n`,
});
const script = (path: string): Handler => ({ type: 'command', command: 'node', args: [path], timeout: 5 });
const PROJECT_SCRIPT = script('${CLAUDE_PROJECT_DIR}/.claude/hooks/check.cjs');

const BY_TYPE: Record<HandlerType, Shape> = {
  command: settings(
    'A program with its arguments and no shell. This guard also blocks when it cannot run',
    hooksWith('PreToolUse', { ...PROJECT_SCRIPT, onFailure: 'block' } as Handler, 'Bash|PowerShell'),
  ),
  http: settings(
    'A POST of the payload. A variable in a header must be listed',
    hooksWith('Stop', {
      type: 'http',
      url: 'https://hooks.example.com/claude',
      headers: { Authorization: 'Bearer $HOOK_TOKEN' },
      allowedEnvVars: ['HOOK_TOKEN'],
      timeout: 10,
    }),
  ),
  mcp_tool: settings(
    'A tool of a connected MCP server',
    hooksWith(
      'PostToolUse',
      {
        type: 'mcp_tool',
        server: 'memory',
        tool: 'save_note',
        input: { file: '${tool_input.file_path}' },
        timeout: 10,
      },
      'Write|Edit',
    ),
  ),
  prompt: settings(
    'A model that judges the event',
    hooksWith('Stop', {
      type: 'prompt',
      prompt: 'Answer ok if the work is finished or stop_hook_active is true. $ARGUMENTS',
      timeout: 30,
    }),
  ),
  agent: settings(
    'A subagent with tools that checks something',
    hooksWith('Stop', {
      type: 'agent',
      prompt: 'Answer ok if the changelog names the change or stop_hook_active is true. $ARGUMENTS',
      timeout: 120,
    }),
  ),
};

export const SHAPES: readonly Shape[] = [
  ...Object.values(BY_TYPE),
  settings(
    'A shell command line, narrowed by `if`, in the background. The placeholder needs its double quotes',
    hooksWith(
      'PostToolUse',
      {
        type: 'command',
        if: 'Bash(git push *)',
        command: 'node "${CLAUDE_PROJECT_DIR}/.claude/hooks/check.cjs"',
        async: true,
      },
      'Bash',
    ),
  ),
  settings('Permission rules', {
    permissions: { deny: ['Read(.env)'], ask: ['Bash(git push *)'], allow: ['Bash(npm test *)'] },
  }),
  settings(
    "A plugin's hooks, which need the `hooks` wrapper too",
    hooksWith('PreToolUse', script('${CLAUDE_PLUGIN_ROOT}/hooks/scripts/check.cjs'), 'Bash'),
    'hooks/hooks.json',
  ),
  frontmatter("A skill's hooks, live from its first use to the session's end", '.claude/skills/release/SKILL.md', {
    name: 'release',
    description: 'Cut a release.',
    ...hooksWith('PreToolUse', PROJECT_SCRIPT, 'Bash'),
  }),
  frontmatter("A subagent's hooks, live while it runs", '.claude/agents/reviewer.md', {
    name: 'reviewer',
    description: 'Reviews a change.',
    tools: 'Read, Grep, Bash',
    ...hooksWith('PreToolUse', PROJECT_SCRIPT, 'Bash'),
  }),
];

export function configPage(): string {
  const shapes = SHAPES.map(
    ({ about, file, text }) =>
      `${about}, in \`${file}\`:\n\n${fenced(file.endsWith('.md') ? 'markdown' : 'json', text)}`,
  );
  return `# Configuration

These are for reading and explaining a configuration. To change one, use the CLI.

${table(
  ['Scope', 'File', 'Applies to'],
  [
    ['project', '`.claude/settings.json`', 'everyone who starts Claude Code in that very folder'],
    ['local', '`.claude/settings.local.json`', 'one person, in that project'],
    ['user', '`~/.claude/settings.json`', 'one person, in every project'],
    ['plugin', '`hooks/hooks.json`, or `hooks` in the manifest', 'whoever has the plugin on'],
    ['managed', "`managed-settings.json`, in the system's folder", 'the whole machine'],
  ],
)}

The levels add up. There is no \`.claude/hooks.json\`. Settings are strict JSON, and one setting of the wrong type voids its whole file. A \`timeout\` is in seconds.

## Shapes

Each is a whole file.

${shapes.join('\n\n')}`;
}
