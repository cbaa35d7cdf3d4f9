import { accepts } from '../../claude/contract/decisions.ts';
import { canPrevent, hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type { HookOutput } from '../../claude/contract/output.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { applyOutput, blockResult, isIgnoredApproval, triesToBlock, withinCap } from './apply-output.ts';
import { droppedOutput, droppedText, howToBlock } from './dropped-output.ts';
import {
  type Ending,
  effectOf,
  type Firing,
  type HandlerResult,
  nonEmpty,
  runsInBackground,
  unlessReported,
} from './effect.ts';
import { type ParsedStdout, parseStdout } from './parse-stdout.ts';
import { quotedOutput, withRawOutput } from './raw-output.ts';
import { failureCause, hasCrashed, hiddenFailures, NOT_FOUND_RULES, neverStarted } from './stderr-causes.ts';

const MISSING_RULES = [...NOT_FOUND_RULES, 'program-not-found', 'command-line-in-exec-form'];
const EXIT_CODE_RULES = ['exit-1-does-not-block', 'set-e-ends-early'];
const INVALID_JSON_RULES = ['hook-event-name', 'invalid-output-value', 'output-is-not-json'];

function onFailureBlocks({ event, handler }: Firing): boolean {
  return !EVENTS[event].ignoresOnFailure && Object(handler).onFailure === 'block';
}

function failsClosed(ending: Ending, firing: Firing): boolean {
  const { event } = firing;
  if (hasTrait(event, 'blocksOnFailure') || (hasTrait(event, 'blocksOnTimeout') && ending.status === 'timeout'))
    return true;
  return (canPrevent(event) || EVENTS[event].exit2.reader === 'claude') && onFailureBlocks(firing);
}

/** `what` is a sentence without its full stop. */
function failure(ending: Ending, firing: Firing, what: string, fix: string, quoted?: string | false): HandlerResult {
  const stderr = ending.status === 'exited' && ending.exitCode !== 0 ? nonEmpty(ending.stderr) : [];
  if (failsClosed(ending, firing)) {
    const stops = canPrevent(firing.event);
    const result = stops ? 'this one blocks' : 'tells Claude';
    const problems = [`${what}. Claude Code counts that as a failure, and ${result}. ${fix}`.trim()];
    return effectOf({
      verdict: stops ? 'block' : 'none',
      reason: nonEmpty(quoted, ...stderr).join('\n') || undefined,
      failed: true,
      problems,
    });
  }
  const problems = [`${what}. Claude Code counts that as a broken hook and goes on without it. ${fix}`.trim()];
  return effectOf({ messages: accepts(firing.event, 'warn') ? stderr : [], failed: true, problems });
}

/** The advice for JSON that Claude Code rejects. */
const jsonAdvice = (firing: Firing, text: string): string => unlessReported(firing, INVALID_JSON_RULES, text);

function unfinished(ending: Ending, firing: Firing): HandlerResult {
  if (ending.status === 'flooded') {
    const problem = `It ${ending.summary ?? 'printed too much'}, so Hookwright ended it and has no verdict from it. Claude Code would keep reading until its timeout. Print less.`;
    return effectOf({ failed: true, problems: [problem] });
  }
  const fixes = {
    timeout: hasTrait(firing.event, 'endsSession')
      ? `SessionEnd hooks share ${EVENTS.SessionEnd.defaultTimeout} s, unless a settings file gives one a timeout. Set one, or do less.`
      : 'Make it faster, or raise its timeout; "onFailure": "block" makes a late guard block.',
    missing: unlessReported(firing, MISSING_RULES, 'Check the path, or install the program.'),
  };
  const what = ending.status === 'timeout' ? 'It timed out: it' : 'It';
  const fix =
    fixes[ending.status as keyof typeof fixes] ??
    unlessReported(firing, ['script-not-executable', 'placeholder-not-available'], 'Check that it runs by hand.');
  return failure(ending, firing, `${what} ${ending.summary ?? 'did not finish'}`, fix);
}

function exitTwoProblem(ending: Ending, answer: ParsedStdout, firing: Firing): string {
  const { event } = firing;
  const { stops, reader } = EVENTS[event].exit2;
  if (neverStarted(ending)) {
    const result = stops ? ' Its interpreter exits 2 for that, which blocks every time.' : '';
    return `${failureCause(ending, firing) || 'Its script could not start.'}${result}`;
  }
  if (!stops && reader !== 'claude') {
    return unlessReported(firing, 'event-cannot-block', `Exit 2 stops nothing on ${event}. ${howToBlock(event)}`);
  }
  if (answer.kind === 'invalid' || answer.kind === 'wrongEvent') {
    return jsonAdvice(firing, `Exit 2 holds, but Claude Code rejects its JSON, which ${answer.fault}.`);
  }
  if (answer.kind === 'json') {
    const said = answer.output.hookSpecificOutput?.permissionDecision ?? answer.output.decision;
    if (!said || triesToBlock(answer.output)) return '';
    const problem = `It says "${said}" but exits 2, and exit 2 wins. Exit 0.`;
    return unlessReported(firing, 'exit-contradicts-decision', problem);
  }
  if (ending.stderr.trim() || reader === 'nobody') return '';
  const problem = ending.stdout.trim()
    ? 'Its reason is on stdout, which Claude Code drops on exit 2.'
    : 'It exits 2 with nothing on stderr, so nobody learns why.';
  return unlessReported(firing, 'reason-not-on-stderr', `${problem} Print the reason on stderr.`);
}

function withOutput({ output, fault }: Extract<ParsedStdout, { kind: 'json' }>, firing: Firing): HandlerResult {
  const dropped =
    fault && unlessReported(firing, 'hook-event-name', `Claude Code drops its hookSpecificOutput, which ${fault}.`);
  const effect = { ...applyOutput(output, firing), problems: nonEmpty(dropped, ...droppedOutput(output, firing)) };
  if (!isIgnoredApproval(effect.verdict, effect.updatedInput, firing.payload)) return effect;
  const problem = `Claude Code ignores an "allow" for ${firing.payload?.tool_name} that has no updatedInput, and asks the user. Give tool_input back as updatedInput.`;
  return { ...effect, verdict: 'none', reason: undefined, problems: [...effect.problems, problem] };
}

function exitTwo(ending: Ending, answer: ParsedStdout, firing: Firing): HandlerResult {
  const { event } = firing;
  const isTolerant =
    hasTrait(event, 'toleratesMissingScript') || (hasTrait(event, 'toleratesMissingPluginScript') && firing.inPlugin);
  if (isTolerant && !ending.stdout.trim() && /no such file|can't open/i.test(ending.stderr)) {
    const asJson = `It takes "no such file" or "can't open" on stderr for a missing script. To block with such a reason, print {"decision": "block", "reason": …} on stdout and exit 0.`;
    const fix =
      (ending.stderr.trim().includes('\n') || !neverStarted(ending) ? undefined : failureCause(ending, firing)) ??
      asJson;
    return failure(ending, firing, 'It exits 2 and names a missing file', fix);
  }
  if (answer.kind === 'wrongEvent' && !hasTrait(event, 'exit2OverridesWrongEventName')) {
    const fix = jsonAdvice(firing, `It ${answer.fault}.`);
    return failure({ ...ending, stderr: '' }, firing, 'Its JSON voids its exit 2', fix, quotedOutput(ending, answer));
  }
  const applied = answer.kind === 'json' ? withOutput(answer, firing) : effectOf();
  const hasDecided = hasTrait(event, 'jsonOverridesExit2') && applied.verdict !== 'none';
  if (hasDecided || (answer.kind === 'json' && triesToBlock(answer.output))) return applied;
  return {
    ...applied,
    ...blockResult(event, answer.kind === 'wrongEvent' ? undefined : ending.stderr),
    updatedInput: undefined,
    failed: neverStarted(ending),
    problems: nonEmpty(exitTwoProblem(ending, answer, firing), ...applied.problems),
  };
}

function plainText(text: string, ending: Ending, firing: Firing): HandlerResult {
  const { event } = firing;
  const { plainStdout } = EVENTS[event];
  const context = nonEmpty((plainStdout === 'context' || plainStdout === 'instructions') && text).map(withinCap);
  const hidden = text ? [] : hiddenFailures(ending.stderr, firing);
  return effectOf({ context, problems: [...hidden, ...droppedText(text, ending.stderr, firing)] });
}

function inBackground(ending: Ending, firing: Firing): HandlerResult {
  const { verdict, reason, halted, updatedInput, context, messages, failed, problems } = interpret(ending, {
    ...firing,
    handler: undefined,
    isReported: (rule) => firing.isReported?.(rule, firing.handler) ?? false,
  });
  const wakes = firing.handler?.type === 'command' && firing.handler.asyncRewake && ending.exitCode === 2;
  const decides = (verdict !== 'none' || halted || updatedInput !== undefined) && !wakes;
  const tooLate = 'It is async, so Claude Code goes on without waiting and ignores its decision. Remove async.';
  const isJson = parseStdout(ending.stdout, firing.event).kind === 'json';
  return effectOf({
    context: [
      ...(isJson ? [...context, ...messages] : []),
      ...nonEmpty(ending.exitCode === 2 && (reason ?? (wakes && ending.stdout))),
    ],
    isLate: !wakes,
    failed,
    problems: decides ? nonEmpty(unlessReported(firing, 'async-guard', tooLate)) : wakes ? [] : problems,
  });
}

/** A block in JSON counts whatever the exit code. On PermissionRequest, a top-level decision is none. */
function overridesExitCode(output: HookOutput, { event }: Firing): boolean {
  return triesToBlock(hasTrait(event, 'usesDecisionObject') ? { ...output, decision: undefined } : output);
}

function inForeground(
  ending: Ending,
  answer: Exclude<ParsedStdout, { kind: 'detached' }>,
  firing: Firing,
): HandlerResult {
  const wasKilled = ending.status === 'error' && answer.kind === 'json';
  if (ending.status !== 'exited' && !wasKilled) return unfinished(ending, firing);
  if (ending.exitCode === 2) return exitTwo(ending, answer, firing);
  if (answer.kind !== 'json' && answer.kind !== 'text') {
    const isQuoted = firing.handler?.type !== 'mcp_tool' && (answer.kind === 'invalid' || ending.exitCode === 0);
    const quoted = isQuoted && quotedOutput(ending, answer);
    return failure(ending, firing, 'Its JSON is not valid output', jsonAdvice(firing, `It ${answer.fault}.`), quoted);
  }
  const codeCounts = failsClosed(ending, firing) || onFailureBlocks(firing) || hasTrait(firing.event, 'jsonNeedsExit0');
  if (answer.kind === 'json' && (ending.exitCode === 0 || overridesExitCode(answer.output, firing) || !codeCounts)) {
    return withOutput(answer, firing);
  }
  if (answer.kind === 'text' && ending.exitCode === 0) return plainText(answer.text, ending, firing);
  const meant = codeCounts ? 'Exit 0 when all is well.' : howToBlock(firing.event);
  const advice = hasCrashed(ending) ? 'It crashed: correct the error that its stderr shows.' : meant;
  const cause = failureCause(ending, firing) ?? unlessReported(firing, EXIT_CODE_RULES, advice);
  const failed = failure(ending, firing, `It ends with exit ${ending.exitCode}`, cause);
  if (answer.kind !== 'json') return failed;
  const { messages, halted } = applyOutput(answer.output, firing);
  return { ...failed, messages, halted };
}

/** Claude Code distrusts an answer that grants, rewrites or adds something, while more output could still follow it. */
function withOutputLeftOpen(effect: HandlerResult, event: EventName): HandlerResult {
  const { verdict, updatedInput, toolOutput, context } = effect;
  const grants = verdict === 'approve' || updatedInput || toolOutput || context.length > 0;
  if (!grants || hasTrait(event, 'trustsOpenOutput')) return effect;
  const blocks = hasTrait(event, 'blocksOnOpenOutput');
  const problem = `A child in the background keeps its output open, so Claude Code distrusts its answer and ${blocks ? 'blocks' : 'drops it'}. Start the child with >/dev/null 2>&1.`;
  return effectOf({ verdict: blocks ? 'block' : 'none', failed: true, problems: [problem] });
}

/** What Claude Code makes of one hook's exit code and output. It does no I/O; `merge` turns such results into an outcome. */
export function interpret(ending: Ending, firing: Firing): HandlerResult {
  const answer = parseStdout(ending.stdout, firing.event);
  if (answer.kind === 'detached') return inBackground({ ...ending, stdout: answer.rest }, firing);
  if (runsInBackground(firing.handler)) return inBackground(ending, firing);
  const effect = withRawOutput(inForeground(ending, answer, firing), ending, answer, firing);
  return ending.leftOutputOpen ? withOutputLeftOpen(effect, firing.event) : effect;
}

/** What Claude Code makes of a handler that failed without a process, as an http or mcp_tool handler can. */
export function interpretFailure(firing: Firing, what: string, fix: string, quoted?: string): HandlerResult {
  const effect = failure({ status: 'error', exitCode: null, stdout: '', stderr: '' }, firing, what, fix, quoted);
  const isShown = effect.verdict === 'none' && hasTrait(firing.event, 'showsFailureToUser');
  return isShown ? { ...effect, messages: nonEmpty(quoted) } : effect;
}
