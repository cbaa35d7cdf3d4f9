import { DECISIONS } from '../../src/claude/contract/decisions.ts';
import { EVENT_NAMES, EVENTS } from '../../src/claude/contract/events.ts';
import { HANDLER_TYPES, HANDLERS } from '../../src/claude/contract/handlers.ts';
import { CONTEXT_CAP, CONTEXT_PREVIEW, CONTRACT_VERSION, STOP_BLOCK_CAP } from '../../src/claude/contract/limits.ts';
import { TOP_LEVEL_OUTPUT } from '../../src/claude/contract/output.ts';
import type { EventName } from '../../src/claude/contract/payloads.ts';
import { SAMPLES } from '../../src/claude/contract/samples.ts';
import { SAMPLE_TOOLS } from '../../src/claude/contract/tool-samples.ts';
import { HEADLESS_EVENTS } from '../../tests/conformance/live/triggers.ts';

const code = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');
const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
const table = (head: string[], rows: string[][]): string =>
  [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

const READERS = { claude: 'Claude reads stderr', user: 'the user sees stderr', nobody: 'nobody reads stderr' };
const STDOUT = {
  context: 'Claude reads it',
  path: "its last line is the worktree's path",
  instructions: 'it is added to the instructions for the summary',
};

function exitTwo(event: EventName): string {
  const { stops, reader } = EVENTS[event].exit2;
  if (!stops && reader === 'nobody') return 'no effect';
  return `${stops ? 'blocks' : 'stops nothing'}; ${READERS[reader]}`;
}

function overviewRow(event: EventName): string[] {
  const status = HEADLESS_EVENTS.includes(event) ? 'verified in Claude Code' : 'only documented';
  return [`[${event}](#${event.toLowerCase()})`, EVENTS[event].moment, exitTwo(event), status];
}

function section(event: EventName): string {
  const { moment, since, matcher, sample, otherFields, outputKeys, plainStdout, handlers, ...facts } = EVENTS[event];
  const lines: [string, string | false | undefined][] = [
    ['Payload', code(Object.keys(sample)) + (otherFields ? `; sometimes ${code(otherFields)}` : '')],
    ['Matcher', matcher ? `\`${matcher.field}\`${matcher.values ? `: ${code(matcher.values)}` : ''}` : 'ignored'],
    ['`if`', facts.ifRule && 'evaluated'],
    ['Decisions', DECISIONS[event].join(', ')],
    ['`hookSpecificOutput`', outputKeys && code(outputKeys)],
    ['Plain stdout', plainStdout && STDOUT[plainStdout]],
    ['Handlers', handlers.length < HANDLER_TYPES.length && code(handlers)],
    ['Default timeout', facts.defaultTimeout !== undefined && `${facts.defaultTimeout} s`],
    ['`onFailure`', facts.ignoresOnFailure && 'ignored'],
    ['`CLAUDE_ENV_FILE`', facts.envFile && 'set'],
    ['Since', since],
  ];
  const list = lines.flatMap(([name, text]) => (text ? [`- ${name}: ${text}`] : []));
  return `### ${event}\n\nRuns ${moment}.\n\n${list.join('\n')}`;
}

const handlerRows = HANDLER_TYPES.map((type) => {
  const { required, optional, defaultTimeout, since } = HANDLERS[type];
  return [`\`${type}\``, code(required.slice(1)), code(optional), `${defaultTimeout} s`, since];
});
const specialSamples = [...SAMPLES.keys()].filter((name) => /\.[a-z]+$/.test(name));

const page = `<!-- Generated from src/claude/contract by \`npm run docs\`. -->

# Events

The ${EVENT_NAMES.length} hook events of Claude Code ${CONTRACT_VERSION}. An event is **verified in Claude Code** when the test suite fires it in that
release and compares the result with the simulator; see [conformance](conformance.md). Otherwise it is **only
documented**. Each event is fired in one way or a few, so its other matcher values, the fields that it has only
sometimes, and what the user sees come from the SDK's types and Claude Code's reference.

${table(['Event', 'Runs', 'Exit 2', 'Status'], EVENT_NAMES.map(overviewRow))}

## Handlers

${table(['Type', 'Required', 'Optional', 'Default timeout', 'Since'], handlerRows)}

## Input and output

A hook gets one JSON object on stdin. It always has \`session_id\`, \`transcript_path\`, \`cwd\` and \`hook_event_name\`.

| stdout | Exit 0 | Exit 2 | Any other exit |
|---|---|---|---|
| a valid JSON object | applied | blocks; a blocking reason in the JSON replaces stderr | applied |
| broken JSON, or a value of the wrong type | a broken hook | blocks | a broken hook |
| text, or nothing | no decision | blocks | a broken hook |

The action goes on after a broken hook or a timeout. With \`"onFailure": "block"\`, both act like exit 2.

- The keys at the top level are ${code(Object.keys(TOP_LEVEL_OUTPUT))}. Any other is dropped without a notice.
- \`hookSpecificOutput\` must have \`hookEventName\`. With another event's name there, only a top-level block still holds, and on most events even exit 2 is lost.
- Past ${CONTEXT_CAP} characters of context, Claude gets the first ${CONTEXT_PREVIEW} and a file's path.
- Matching hooks run at once. On PreToolUse, deny beats defer, defer beats ask, and ask beats allow. Of two rewrites, the slower wins.
- A stop hook can make Claude go on ${STOP_BLOCK_CAP} times in a row.

## Surprising behaviour

- An \`if\` such as \`Bash(git push *)\` also selects \`env git push\` and \`timeout 5 git push\`, but there the hook can only deny, add context or halt. An ask, an approval or a rewrite is dropped.
- An \`if\` misses \`sh -c "git push"\` and \`/usr/bin/git push\`, and runs the hook on any command too complex for Claude Code to read.
- A hook for Bash also gets Monitor's commands, as Bash calls. It cannot approve or rewrite them.
- \`once\` works only in a skill's frontmatter, in a group that has a matcher.
- FileChanged watches the files that a matcher in a settings file names, and those that a hook returns in \`watchPaths\`. A plugin's matcher adds none.
- A plugin's CwdChanged hook runs only if a settings file has a CwdChanged or FileChanged hook.
- Of several WorktreeCreate hooks, the first in the configuration that prints a path counts.

## Sample payloads

\`hookwright try --payload NAME\` and \`hookwright test SCRIPT NAME\` take these names:

- an event, such as \`Stop\`
- \`PreToolUse.TOOL\`, \`PermissionRequest.TOOL\` or \`PostToolUse.TOOL\`, for ${SAMPLE_TOOLS.join(', ')}
- ${code(specialSamples)}

## Each event

"Decisions" are those that Claude Code acts on: warn is \`systemMessage\`, and halt is \`"continue": false\`. Unless an event
says otherwise, it takes all handler types, drops plain stdout, and never runs a handler that has an \`if\`.

${EVENT_NAMES.map(section).join('\n\n')}
`;

export function pages(): Record<string, string> {
  return { 'docs/events.md': page };
}
