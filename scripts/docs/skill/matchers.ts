import { EVENT_NAMES, EVENTS } from '../../../src/claude/contract/events.ts';
import { PATTERN_SUBJECTS } from '../../../src/claude/contract/if-rule.ts';
import { matches, parseMatcher } from '../../../src/claude/contract/matcher.ts';
import { SAMPLE_TOOLS } from '../../../src/claude/contract/tool-samples.ts';
import { TOOL_ALIASES } from '../../../src/claude/contract/tools.ts';
import { code, table } from '../markdown.ts';

const EXAMPLES = ['*', 'Bash|PowerShell', 'Edit, Write', 'bash', 'Edit.*', '^Web', 'mcp__github', 'mcp__github__.*'];
const TOOLS = [...new Set([...SAMPLE_TOOLS, 'mcp__github__create_issue'])];
const READ_AS = { all: 'everything', names: 'exact names', regex: 'a regular expression', invalid: 'broken' };

function exampleRow(matcher: string): string[] {
  const selected = TOOLS.filter((tool) => matches(matcher, 'PreToolUse', tool));
  const shown = selected.length === TOOLS.length ? 'every tool' : selected.join(', ') || '**nothing**';
  return [code([matcher]), READ_AS[parseMatcher(matcher, 'PreToolUse').kind], shown];
}

export function matchersPage(): string {
  const subjects = EVENT_NAMES.flatMap((event) => {
    const { matcher } = EVENTS[event];
    return matcher ? [[event, code([matcher.field]), code(matcher.values ?? [])]] : [];
  });
  return `# Matchers, \`if\` and permission rules

## \`matcher\`

It stands on the group, and is tested against one field of the payload, never against a command or a path. Letters, digits, \`_\`, \`-\` and spaces, joined by \`|\` or \`,\`, are exact names in their case. Any other character makes it a regular expression, which is not anchored.

${table(['Matcher', 'Read as', 'Selects'], EXAMPLES.map(exampleRow))}

${table(['Event', 'Tested against', 'Values'], subjects)}

Other events ignore a matcher. Former tool names still work: ${Object.entries(TOOL_ALIASES)
    .map(([old, current]) => `${old} for ${current}`)
    .join(', ')}.

## \`if\`

It stands on the handler, and holds exactly one rule, such as \`Bash(git push *)\`. It is evaluated at ${EVENT_NAMES.filter((event) => EVENTS[event].ifRule).join(', ')}; **at any other event the handler never runs**. A pattern works only on ${[...PATTERN_SUBJECTS.keys()].join(', ')}.

An \`if\` saves starting a process, which suits a hook that assists or tracks. It misses \`sh -c '…'\` and other spellings, and runs the hook when it is unsure, so a guard parses the command itself and has none.

## Permission rules

${table(
  ['Rule', 'Covers'],
  [
    ['`Bash(terraform apply *)`', 'a command that starts with those words, also as one part of a chain'],
    ['`Read(.env)`', 'reading a file of that name'],
    [
      '`Edit(/migrations/**)`',
      'changing anything under that folder; in project settings, `/` is the top of the project',
    ],
    ['`WebFetch(domain:example.com)`', 'fetching from that host'],
    ['`WebSearch`, `mcp__github`', 'a whole tool, or all the tools of a server'],
  ],
)}

Deny and ask rules beat a hook's approval. A rule compares text: it misses \`sh -c '…'\`, an option before the subcommand, and a script that opens the file by itself.`;
}
