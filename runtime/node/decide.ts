import type { Payload } from '../../src/claude/contract/payloads.ts';
import { type Decision, warn } from './decisions.ts';
import type { Hook } from './hook.ts';
import { mayName } from './permission-rules/match.ts';
import { restrictingRules } from './permission-rules/sources.ts';
import type { Place } from './place.ts';
import { changesBy, runBody, withoutRewrite } from './run-body.ts';
import { messageOf } from './text.ts';

/** What a hook's process decides for a payload, within the user's permission rules. */
export async function decide(hook: Hook, payload: Payload, place: Place): Promise<Decision[]> {
  const decisions = await runBody(hook, payload, place);
  const rewrites = decisions.map((each) => changesBy(each, payload)).filter((changes) => changes !== undefined);
  if (rewrites.length === 0 || !('tool_input' in payload)) return decisions;
  try {
    const rules = restrictingRules(place, payload.transcript_path);
    const isUnderRule = rewrites.some((changes) => rules.some((rule) => mayName(rule, payload, changes, place)));
    return isUnderRule ? withoutRewrite(decisions) : decisions;
  } catch (error) {
    return [...withoutRewrite(decisions), warn(`A hook left this call as it is: ${messageOf(error)}`)];
  }
}
