import { DECISIONS } from '../../../src/claude/contract/decisions.ts';
import { EVENT_NAMES, EVENTS } from '../../../src/claude/contract/events.ts';
import { CONTEXT_CAP, CONTRACT_VERSION } from '../../../src/claude/contract/limits.ts';
import { TOP_LEVEL_OUTPUT } from '../../../src/claude/contract/output.ts';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { payloadOf } from '../../../src/claude/contract/samples.ts';
import { SAMPLE_TOOLS, sampleToolInput } from '../../../src/claude/contract/tool-samples.ts';
import { code, fenced, table } from '../markdown.ts';

const inline = (value: unknown): string => code([JSON.stringify(value)]);

function section(event: EventName): string {
  const { moment, sample, otherFields, exit2, outputKeys, plainStdout, handlers } = EVENTS[event];
  return [
    `## ${event}\n\nRuns ${moment}.\n`,
    `- Its own fields: ${inline(sample)}${otherFields ? `, and sometimes ${code(otherFields)}` : ''}`,
    `- Decisions: ${DECISIONS[event].join(', ') || 'none'}`,
    `- Exit 2 ${exit2.stops ? 'stops the action' : 'stops nothing'}. Who reads stderr: ${exit2.reader}`,
    ...(outputKeys ? [`- In \`hookSpecificOutput\`: ${code(outputKeys)}`] : []),
    ...(plainStdout ? [`- Plain stdout is taken as: ${plainStdout}`] : []),
    `- Handlers: ${handlers.join(', ')}`,
  ].join('\n');
}

export function eventsPage(): string {
  return `# Events and payloads

All ${EVENT_NAMES.length} events of Claude Code ${CONTRACT_VERSION}. A hook gets its payload once, on stdin, and no variable holds any of it. A whole one:

${fenced('json', JSON.stringify(payloadOf({ event: 'PreToolUse', fields: {} }), null, 2))}

${table(
  ['Tool', '`tool_input`'],
  SAMPLE_TOOLS.map((tool) => [tool, inline(sampleToolInput(tool))]),
)}

It answers with exit 2 and a reason on stderr, or with one JSON object on stdout. Exit 1 blocks nothing, and silence means no objection. The object's keys are ${code(Object.keys(TOP_LEVEL_OUTPUT))}; the last must have \`hookEventName\`. Plain stdout is dropped unless the event says otherwise. Past ${CONTEXT_CAP} characters, Claude gets only a preview.

${EVENT_NAMES.map(section).join('\n\n')}`;
}
