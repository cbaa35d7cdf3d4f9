import { EVENT_NAMES, EVENTS } from './events.ts';
import type { EventName } from './payloads.ts';
import type { Scenario } from './scenario.ts';
import { SAMPLE_TOOLS, sampleToolInput, sampleToolResponse } from './tool-samples.ts';

/** The session that a payload describes. */
export interface Session {
  projectDir: string;
  transcriptPath: string;
}

const SESSION_ID = '3f6c1a52-8d47-4e0b-9c15-b2a7e9d04f68';
const SAMPLE_SESSION: Session = {
  projectDir: '/project',
  transcriptPath: `/home/user/.claude/projects/-project/${SESSION_ID}.jsonl`,
};

const PROMPT = { prompt_id: 'c41e7b09-65ad-4f32-8e70-1d9f5a3c82b6' };
const MODE = { ...PROMPT, permission_mode: 'default' };
const REQUEST = {
  ...PROMPT,
  effort: { level: 'medium' },
  model: 'claude-opus-5-6',
  context_window: { context_window_size: 1_000_000 },
};
const BASES = { session: {}, prompt: PROMPT, mode: MODE, request: REQUEST, model: { ...MODE, ...REQUEST } };

/** A copy of a sample, with its /project paths moved to `projectDir`. */
function movedTo<Sample>(projectDir: string, sample: Sample): Sample {
  return JSON.parse(JSON.stringify(sample), (_, value) =>
    typeof value === 'string' ? value.replace(/^\/project(?=\/|$)/, () => projectDir) : value,
  );
}

/** The whole payload of a scenario: the event's sample, with the scenario's fields over it. */
export function payloadOf({ event, fields }: Scenario, session: Session = SAMPLE_SESSION): Record<string, unknown> {
  const { base, sample } = EVENTS[event];
  const own: Record<string, unknown> = movedTo(session.projectDir, { ...sample });
  if ('tool_input' in own) {
    const tool = String(fields.tool_name ?? own.tool_name);
    if (tool !== own.tool_name) own.tool_input = movedTo(session.projectDir, sampleToolInput(tool));
    if ('tool_response' in own) own.tool_response = sampleToolResponse(tool, fields.tool_input ?? own.tool_input);
  }
  return {
    session_id: SESSION_ID,
    transcript_path: session.transcriptPath,
    cwd: session.projectDir,
    ...BASES[base],
    hook_event_name: event,
    ...own,
    ...fields,
  };
}

const sample = (event: EventName, fields: Scenario['fields'] = {}): Scenario => ({ event, fields });

/** The bundled samples by name: `EVENT`, `EVENT.TOOL`, and a few that hooks must get right. */
export const SAMPLES: ReadonlyMap<string, Scenario> = new Map([
  ...EVENT_NAMES.map((event) => [event, sample(event)] as const),
  ...(['PreToolUse', 'PermissionRequest', 'PostToolUse'] as const).flatMap((event) =>
    SAMPLE_TOOLS.map((tool_name) => [`${event}.${tool_name}`, sample(event, { tool_name })] as const),
  ),
  ['PreToolUse.Bash.dangerous', sample('PreToolUse', { tool_input: { command: 'rm -rf ~' } })],
  ['Stop.active', sample('Stop', { stop_hook_active: true })],
  ['SubagentStop.active', sample('SubagentStop', { stop_hook_active: true })],
  ['SessionStart.compact', sample('SessionStart', { source: 'compact' })],
]);
