import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { CONTEXT_CAP, CONTEXT_PREVIEW } from '../../claude/contract/limits.ts';
import { type HookOutput, PERMISSION_ANSWER, SPECIFIC_OUTPUT, TOP_LEVEL_OUTPUT } from '../../claude/contract/output.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { didYouMean } from '../../support/closest.ts';
import { parseObject } from '../../support/json.ts';
import { missingInput } from './apply-output.ts';
import { type Firing, nonEmpty, unlessReported } from './effect.ts';
import { hasOutputKey } from './parse-stdout.ts';
import { replacementIn } from './replaced-tool-output.ts';

/** How a hook says no on this event, as a sentence. */
export function howToBlock(event: EventName): string {
  const { exit2 } = EVENTS[event];
  if (hasTrait(event, 'usesDecisionObject'))
    return 'To refuse, print "decision": {"behavior": "deny"} in hookSpecificOutput.';
  if (exit2.stops) return 'To block, exit 2 with the reason on stderr.';
  if (exit2.reader === 'claude') return 'To tell Claude, exit 2 with the text on stderr.';
  return `${event} cannot stop anything: a guard belongs on an event such as PreToolUse or UserPromptSubmit.`;
}

function howToInform(event: EventName): string {
  if (accepts(event, 'context')) return 'For Claude, print JSON with additionalContext in hookSpecificOutput.';
  if (accepts(event, 'warn')) return 'For the user, print JSON with systemMessage.';
  return 'Write to stderr or a log file instead.';
}

function pastCap(name: string, text: string | undefined, firing: Firing): string | false {
  if (text === undefined || text.length <= CONTEXT_CAP) return false;
  const problem = `Its ${name} has ${text.length} characters. Past ${CONTEXT_CAP}, Claude Code passes on only a preview of the first ${CONTEXT_PREVIEW} and a file's path. Shorten it.`;
  return unlessReported(firing, 'context-too-long', problem);
}

/** Whether a hook's JSON answer lies somewhere inside other text. */
function holdsAnswer(text: string): boolean {
  const candidates = [text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1), ...text.split('\n', 1000)];
  return candidates.some((candidate) => candidate.includes('{') && hasOutputKey(parseObject(candidate) ?? {}));
}

/** What Claude Code drops of plain stdout and of stderr, on exit 0. */
export function droppedText(stdout: string, stderr: string, firing: Firing): string[] {
  const { event } = firing;
  const problem = (rules: string | string[], text: string): string[] => nonEmpty(unlessReported(firing, rules, text));
  if (!stdout && holdsAnswer(stderr)) {
    return problem(
      'json-not-on-stdout',
      'Its JSON answer is on stderr, where Claude Code does not look. Print it on stdout.',
    );
  }
  if (!stdout) return [];
  if (holdsAnswer(stdout)) {
    return problem(
      'text-around-json',
      'It prints other text around its JSON, such as a banner or a log line, so Claude Code takes it all as plain text and ignores the answer. Print only the JSON on stdout, and the rest on stderr.',
    );
  }
  if (EVENTS[event].plainStdout) return nonEmpty(pastCap('stdout', stdout, firing));
  return problem(
    'stdout-dropped',
    `Claude Code drops plain stdout on ${event}: Claude does not read it. ${howToInform(event)}`,
  );
}

function ignoredTopKey(key: string, event: EventName): string {
  const dropped = `Claude Code drops the top-level key ${key} without a notice.`;
  if (key === 'hookEventName' || EVENTS[event].outputKeys?.includes(key)) {
    return `${dropped} Put it inside hookSpecificOutput, beside "hookEventName": "${event}".`;
  }
  if (Object.hasOwn(SPECIFIC_OUTPUT, key)) return `${dropped} ${event} does not take it anywhere.`;
  const known = Object.keys(TOP_LEVEL_OUTPUT);
  return dropped + (didYouMean(key, known) || ` The keys that it reads are ${known.join(', ')}.`);
}

function ignoredSpecificKey(key: string, event: EventName): string {
  const dropped = `Claude Code drops hookSpecificOutput.${key} on ${event} without a notice.`;
  const known = EVENTS[event].outputKeys ?? [];
  if (Object.hasOwn(TOP_LEVEL_OUTPUT, key)) return `${dropped} Put it at the top level.`;
  return dropped + (didYouMean(key, known) || ` The keys that it reads there are ${known.join(', ')}.`);
}

function ignoredKeys(output: HookOutput, event: EventName): string[] {
  const outside = (object: object | undefined, known: readonly string[]): string[] =>
    Object.keys(object ?? {}).filter((key) => !known.includes(key));
  const specific = output.hookSpecificOutput;
  const answerKeys = Object.keys(PERMISSION_ANSWER);
  return [
    ...outside(output, Object.keys(TOP_LEVEL_OUTPUT)).map((key) => ignoredTopKey(key, event)),
    ...outside(specific, ['hookEventName', ...(EVENTS[event].outputKeys ?? [])]).map((key) =>
      ignoredSpecificKey(key, event),
    ),
    ...outside(hasTrait(event, 'usesDecisionObject') ? specific?.decision : {}, answerKeys).map(
      (key) => `Claude Code drops decision.${key}. The keys that it reads there are ${answerKeys.join(', ')}.`,
    ),
  ];
}

function ignoredDecisions(output: HookOutput, event: EventName): string[] {
  const specific = output.hookSpecificOutput;
  const ignores = (what: string): string => `Claude Code ignores ${what} on ${event}.`;
  const takesBlock = accepts(event, 'block') || EVENTS[event].outputKeys?.includes('permissionDecision');
  const hasContext = specific?.additionalContext && EVENTS[event].outputKeys?.includes('additionalContext');
  return nonEmpty(
    output.decision === 'block' && !takesBlock && `${ignores('"decision": "block"')} ${howToBlock(event)}`,
    output.decision === 'approve' &&
      hasTrait(event, 'usesDecisionObject') &&
      `${ignores('"decision": "approve"')} Print "decision": {"behavior": "allow"} in hookSpecificOutput.`,
    output.continue === false && !accepts(event, 'halt') && `${ignores('"continue": false')} ${howToBlock(event)}`,
    output.systemMessage && !accepts(event, 'warn') && `${ignores('systemMessage')} ${howToInform(event)}`,
    Boolean(hasContext) && !accepts(event, 'context') && `${ignores('additionalContext')} ${howToInform(event)}`,
    output.decision === 'block' &&
      specific?.permissionDecision === 'allow' &&
      'It says both "block" and "allow", and the block wins. Give one decision.',
  );
}

function droppedInput({ hookSpecificOutput: specific }: HookOutput, firing: Firing): string | false {
  const updated = specific?.decision?.updatedInput ?? (accepts(firing.event, 'rewrite') && specific?.updatedInput);
  if (!updated) return false;
  const fix = 'It replaces the whole input, so copy tool_input and change what you need.';
  const missing = missingInput(updated, firing);
  if (missing.length > 0)
    return `Its updatedInput lacks ${missing.join(', ')}, so Claude Code refuses the call. ${fix}`;
  const dropped = Object.keys(Object(firing.payload?.tool_input)).filter((field) => !(field in updated));
  return dropped.length > 0 && `Its updatedInput leaves out ${dropped.join(', ')}, which the call then loses. ${fix}`;
}

/** What Claude Code drops of JSON output that it has accepted. */
export function droppedOutput(output: HookOutput, firing: Firing): string[] {
  return nonEmpty(
    ...ignoredKeys(output, firing.event).map((text) =>
      unlessReported(firing, ['misplaced-output-key', 'unknown-output-key'], text),
    ),
    ...ignoredDecisions(output, firing.event).map((text) => unlessReported(firing, 'event-cannot-block', text)),
    unlessReported(firing, 'partial-updated-input', droppedInput(output, firing) || ''),
    replacementIn(output, firing).problem,
    pastCap('additionalContext', output.hookSpecificOutput?.additionalContext, firing),
    pastCap('systemMessage', output.systemMessage, firing),
  );
}
