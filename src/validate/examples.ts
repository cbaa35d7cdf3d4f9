// Building blocks for the rules' examples.
import type { EventName } from '../claude/contract/payloads.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { FileTree, HostProof } from './rule.ts';

export const SETTINGS_FILE = '.claude/settings.json';

/** A handler that blocks every call that it sees. */
export const BLOCKING_HANDLER = { type: 'command', command: 'echo "Not here." >&2; exit 2', timeout: 10 } as const;

/** Project settings that hold one handler, whose keys override those of the blocking handler. */
export function settingsWith(event: EventName, handler: object = {}, matcher?: string): FileTree {
  return { [SETTINGS_FILE]: { hooks: { [event]: [{ matcher, hooks: [{ ...BLOCKING_HANDLER, ...handler }] }] } } };
}

/** Claude runs a harmless command. */
export function bashCall(command: string = 'echo deploy', event: EventName = 'PreToolUse'): Scenario {
  return { event, fields: { tool_name: 'Bash', tool_input: { command } } };
}

/** The proof for a guard that never fires: only the good example blocks the call. */
export const ONLY_GOOD_BLOCKS: HostProof = {
  scenario: bashCall(),
  bad: { verdict: 'none' },
  good: { verdict: 'block' },
};
