import { accepts } from '../../claude/contract/decisions.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type { HookOutput } from '../../claude/contract/output.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { type ParsedStdout, readAnswer } from './answer.ts';
import { applyOutput, capped, objection, objects } from './apply-output.ts';
import { withoutIgnoredApproval } from './bare-approval.ts';
import { type Ending, effectOf, type Firing, type HandlerResult, nonEmpty, runsInBackground } from './effect.ts';
import { failureCause, neverStarted } from './failure-cause.ts';
import { withOutputLeftOpen } from './left-open.ts';
import { howToObject, lostOutput, lostText } from './lost-output.ts';
import { quotedOutput, withReport } from './reported.ts';

/** Here the host does not take a missing script's exit 2 for a block, which would loop for ever. */
const FORGIVES_MISSING_SCRIPT: readonly EventName[] = ['Stop', 'SubagentStop', 'TaskCompleted'];

/** Elsewhere, JSON that names another event makes the host overlook an exit 2. */
const KEEPS_EXIT_TWO: readonly EventName[] = ['PreToolUse', 'PreSkillShellCommand', 'PermissionRequest'];

const SHOWS_FAILURES: readonly EventName[] = ['PreCompact', 'PostCompact', 'PreModelSwitch'];

function heedsOnFailure({ event, handler }: Firing): boolean {
  return !EVENTS[event].ignoresOnFailure && Object(handler).onFailure === 'block';
}

function failsClosed(ending: Ending, firing: Firing): boolean {
  const { event } = firing;
  if (event === 'WorktreeCreate' || event === 'WorktreeRemove') return true;
  if (event === 'PreModelSwitch' && ending.status === 'timeout') return true;
  const { exit2 } = EVENTS[event];
  const canObject = exit2.stops || exit2.reader === 'claude' || event === 'PermissionRequest';
  return canObject && heedsOnFailure(firing);
}

/** `what` is a sentence without its full stop. */
function failure(ending: Ending, firing: Firing, what: string, fix: string, quoted?: string | false): HandlerResult {
  const stderr = ending.status === 'exited' && ending.exitCode !== 0 ? nonEmpty(ending.stderr) : [];
  if (failsClosed(ending, firing)) {
    const stops = EVENTS[firing.event].exit2.stops || firing.event === 'PermissionRequest';
    const result = stops ? 'this one blocks' : 'tells Claude';
    const problems = [`${what}. Claude Code counts that as a failure, and ${result}. ${fix}`];
    return effectOf({
      verdict: stops ? 'block' : 'none',
      reason: nonEmpty(quoted, ...stderr).join('\n') || undefined,
      failed: true,
      problems,
    });
  }
  const problems = [`${what}. Claude Code counts that as a broken hook and goes on without it. ${fix}`];
  return effectOf({ messages: accepts(firing.event, 'warn') ? stderr : [], failed: true, problems });
}

function unfinished(ending: Ending, firing: Firing): HandlerResult {
  if (ending.status === 'flooded') {
    const problem = `It ${ending.summary ?? 'printed too much'}, so Hookwright ended it and has no verdict from it. Claude Code would keep reading until its timeout. Print less.`;
    return effectOf({ failed: true, problems: [problem] });
  }
  const fixes = {
    timeout:
      firing.event === 'SessionEnd'
        ? `SessionEnd hooks share ${EVENTS.SessionEnd.defaultTimeout} s, unless a settings file gives one a timeout. Set one, or do less.`
        : 'Make it faster, or raise its timeout; "onFailure": "block" makes a late guard block.',
    missing: 'Check the path, or install the program.',
  };
  const what = ending.status === 'timeout' ? 'It timed out: it' : 'It';
  const fix = fixes[ending.status as keyof typeof fixes] ?? 'Check that it runs by hand.';
  return failure(ending, firing, `${what} ${ending.summary ?? 'did not finish'}`, fix);
}

function exitTwoProblems(ending: Ending, answer: ParsedStdout, event: EventName): string[] {
  const { stops, reader } = EVENTS[event].exit2;
  if (neverStarted(ending)) {
    const result = stops ? ' Its interpreter exits 2 for that, which blocks every time.' : '';
    return [`${failureCause(ending) ?? 'Its script could not start.'}${result}`];
  }
  if (!stops && reader !== 'claude') return [`Exit 2 stops nothing on ${event}. ${howToObject(event)}`];
  if (answer.kind === 'invalid' || answer.kind === 'misaddressed') {
    return [`Exit 2 holds, but Claude Code rejects its JSON, which ${answer.fault}.`];
  }
  if (answer.kind === 'json') {
    const said = answer.output.hookSpecificOutput?.permissionDecision ?? answer.output.decision;
    return nonEmpty(said && !objects(answer.output) && `It says "${said}" but exits 2, and exit 2 wins. Exit 0.`);
  }
  if (ending.stderr.trim() || reader === 'nobody') return [];
  return [
    ending.stdout.trim()
      ? 'Its reason is on stdout, which Claude Code drops on exit 2. Print the reason on stderr.'
      : 'It exits 2 with nothing on stderr, so nobody learns why. Print the reason on stderr.',
  ];
}

function withOutput({ output, fault }: Extract<ParsedStdout, { kind: 'json' }>, firing: Firing): HandlerResult {
  const dropped = nonEmpty(fault && `Claude Code drops its hookSpecificOutput, which ${fault}.`);
  const problems = [...dropped, ...lostOutput(output, firing)];
  return withoutIgnoredApproval({ ...applyOutput(output, firing), problems }, firing);
}

function exitTwo(ending: Ending, answer: ParsedStdout, firing: Firing): HandlerResult {
  const { event } = firing;
  if (
    (FORGIVES_MISSING_SCRIPT.includes(event) || (event === 'UserPromptSubmit' && firing.inPlugin)) &&
    !ending.stdout.trim() &&
    /no such file|can't open/i.test(ending.stderr)
  ) {
    return failure(ending, firing, 'It exits 2 and names a missing file', failureCause(ending) ?? 'Check the path.');
  }
  if (answer.kind === 'misaddressed' && !KEEPS_EXIT_TWO.includes(event)) {
    const quoted = quotedOutput(ending, answer);
    return failure({ ...ending, stderr: '' }, firing, 'Its JSON voids its exit 2', `It ${answer.fault}.`, quoted);
  }
  const applied = answer.kind === 'json' ? withOutput(answer, firing) : effectOf();
  const hasDecided = (event === 'PermissionRequest' || event === 'PreSkillShellCommand') && applied.verdict !== 'none';
  if (hasDecided || (answer.kind === 'json' && objects(answer.output))) return applied;
  return {
    ...applied,
    ...objection(event, answer.kind === 'misaddressed' ? undefined : ending.stderr),
    updatedInput: undefined,
    failed: neverStarted(ending),
    problems: [...exitTwoProblems(ending, answer, event), ...applied.problems],
  };
}

function plainText(text: string, ending: Ending, firing: Firing): HandlerResult {
  const { event } = firing;
  const { plainStdout } = EVENTS[event];
  const context = nonEmpty((plainStdout === 'context' || plainStdout === 'instructions') && text).map(capped);
  return effectOf({ context, problems: lostText(text, ending.stderr, event) });
}

function inBackground(ending: Ending, firing: Firing): HandlerResult {
  const { verdict, reason, halted, updatedInput, context, messages, failed, problems } = interpret(ending, {
    ...firing,
    handler: undefined,
  });
  const wakes = firing.handler?.type === 'command' && firing.handler.asyncRewake && ending.exitCode === 2;
  const decides = (verdict !== 'none' || halted || updatedInput !== undefined) && !wakes;
  const tooLate = 'It is async, so Claude Code goes on without waiting and ignores its decision. Remove async.';
  const isJson = readAnswer(ending.stdout, firing.event).kind === 'json';
  return effectOf({
    context: [
      ...(isJson ? [...context, ...messages] : []),
      ...nonEmpty(ending.exitCode === 2 && (reason ?? (wakes && ending.stdout))),
    ],
    isLate: !wakes,
    failed,
    problems: decides ? [tooLate] : wakes ? [] : problems,
  });
}

/** An objection is heeded whatever the exit code. On PermissionRequest, a top-level decision is none. */
function standsOverFailure(output: HookOutput, { event }: Firing): boolean {
  return objects(event === 'PermissionRequest' ? { ...output, decision: undefined } : output);
}

function awaited(ending: Ending, answer: Exclude<ParsedStdout, { kind: 'detached' }>, firing: Firing): HandlerResult {
  const wasKilled = ending.status === 'error' && answer.kind === 'json';
  if (ending.status !== 'exited' && !wasKilled) return unfinished(ending, firing);
  if (ending.exitCode === 2) return exitTwo(ending, answer, firing);
  if (answer.kind !== 'json' && answer.kind !== 'text') {
    const isQuoted = firing.handler?.type !== 'mcp_tool' && (answer.kind === 'invalid' || ending.exitCode === 0);
    const quoted = isQuoted && quotedOutput(ending, answer);
    return failure(ending, firing, 'Its JSON is not valid output', `It ${answer.fault}.`, quoted);
  }
  const codeCounts = failsClosed(ending, firing) || heedsOnFailure(firing) || firing.event.startsWith('Elicitation');
  if (answer.kind === 'json' && (ending.exitCode === 0 || standsOverFailure(answer.output, firing) || !codeCounts)) {
    return withOutput(answer, firing);
  }
  if (answer.kind === 'text' && ending.exitCode === 0) return plainText(answer.text, ending, firing);
  const advice = codeCounts ? 'Exit 0 when all is well.' : howToObject(firing.event);
  const failed = failure(ending, firing, `It ends with exit ${ending.exitCode}`, failureCause(ending) ?? advice);
  if (answer.kind !== 'json') return failed;
  const { messages, halted } = applyOutput(answer.output, firing);
  return { ...failed, messages, halted };
}

/** What the host makes of one hook's exit code and output. It does no I/O; `merge` turns effects into an outcome. */
export function interpret(ending: Ending, firing: Firing): HandlerResult {
  const answer = readAnswer(ending.stdout, firing.event);
  if (answer.kind === 'detached') return inBackground({ ...ending, stdout: answer.rest }, firing);
  if (runsInBackground(firing.handler)) return inBackground(ending, firing);
  const effect = withReport(awaited(ending, answer, firing), ending, answer, firing);
  return ending.leftOutputOpen ? withOutputLeftOpen(effect, firing.event) : effect;
}

/** What the host makes of a handler that failed without a process, as an http or mcp_tool handler can. */
export function interpretFailure(firing: Firing, what: string, fix: string, quoted?: string): HandlerResult {
  const effect = failure({ status: 'error', exitCode: null, stdout: '', stderr: '' }, firing, what, fix, quoted);
  const isShown = effect.verdict === 'none' && SHOWS_FAILURES.includes(firing.event);
  return isShown ? { ...effect, messages: nonEmpty(quoted) } : effect;
}
