import { isServerPolicy } from '../../../claude/config/managed.ts';
import { accepts } from '../../../claude/contract/decisions.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { describeHandler } from '../../../claude/contract/handlers.ts';
import type { HandlerReport, Outcome } from '../../../claude/contract/outcome.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import { isIgnoredApproval } from '../../simulator/apply-output.ts';
import { interpret } from '../../simulator/interpret.ts';
import { overridingRule } from '../../simulator/merge.ts';
import { replacementIn } from '../../simulator/replaced-tool-output.ts';
import { ASK_RULE } from '../permission-gate.ts';
import type { RunConfig } from '../run-config.ts';
import { hooksAreOff } from '../scratch-config/prepare.ts';
import type { SessionRun } from '../session-run.ts';
import { handlerReports } from './handler-reports.ts';
import { hookMessages } from './hook-messages.ts';
import { moduleReports } from './module-reports.ts';
import type { Observation } from './observation.ts';

const isUnreported = (reports: readonly HandlerReport[]): boolean =>
  reports.some(({ ran, type, stdout }) => ran && type === 'command' && stdout === undefined);

function notesOn({ configuration, scenario }: RunConfig, { seen }: SessionRun, reports: HandlerReport[]): string[] {
  const { check } = seen;
  const ran = reports.filter((report) => report.ran);
  return [
    ...configuration.sources.map(
      ({ file, notLoaded }) =>
        notLoaded && `Skipped ${file}:${notLoaded.span.line}, as Claude Code does: ${notLoaded.reason}`,
    ),
    configuration.sources.some(isServerPolicy) &&
      "Your organisation's server policy, such as its permission rules, did not apply in this session.",
    hooksAreOff(configuration) && 'disableAllHooks is set, so no hook ran.',
    check?.rule !== undefined &&
      check.rule !== ASK_RULE &&
      `The ${check.decision} rule ${check.rule} applies to this call.`,
    ran.some(({ type }) => type === 'prompt' || type === 'agent') &&
      "The model's verdict was scripted: this tests the wiring, not its judgement.",
    ran.some(({ type }) => type === 'mcp_tool' || (type === 'http' && !scenario.contact)) &&
      'A stand-in gave the scripted reply: the real address or server was not contacted.',
    isUnreported(reports) &&
      `Claude Code does not report what a hook prints on ${scenario.event}, so that was not checked.`,
    (seen.result.updatedToolOutput ?? seen.result.updatedMCPToolOutput) !== undefined &&
      "No tool ran, so the simulator judged whether the replaced result fits the tool's.",
    seen.endedBackground && 'An async hook was still running after its timeout, and was ended.',
  ].filter((note) => typeof note === 'string');
}

function rewrittenInput({ firing, seen: { check, result } }: SessionRun): unknown {
  return result.updatedInput ?? (firing?.isRewritten ? check?.input : Object(result.decision).updatedInput);
}

/** The no-op tool has no output schema for Claude Code to check a replacement against, so the simulator checks it. */
function replacedResult(event: EventName, { firing, seen }: SessionRun): string[] {
  const hookSpecificOutput = { ...seen.result, hookEventName: event };
  return replacementIn({ hookSpecificOutput }, { event, payload: firing?.payload }).texts ?? [];
}

/** Claude Code silently drops parts of a hook's output, so the simulator reads it too and reports what is lost. */
function withLostOutput(
  report: HandlerReport,
  { scenario: { event, isReported }, wanted, handlers }: RunConfig,
): HandlerReport {
  const { stdout, stderr = '', exitCode, failed } = report;
  if (failed || stdout === undefined || exitCode === undefined) return report;
  const { handler } = handlers.find((each) => describeHandler(each.handler) === report.handler) ?? {};
  const { problems } = interpret(
    { status: 'exited', exitCode, stdout, stderr },
    { event, handler, payload: wanted, isReported },
  );
  return { ...report, problems: [...report.problems, ...problems] };
}

/** Claude Code reports `continue: false` on every event, but acts on it only for some. */
function haltedBy(event: EventName, { ending, result }: Observation): boolean {
  const isHeeded = result.preventContinuation === true && accepts(event, 'halt');
  return ending === 'hook_stopped' || isHeeded || Object(result.decision).interrupt === true;
}

/** What the hooks did, according to Claude Code's own records. */
export function outcomeOf(config: RunConfig, run: SessionRun): Outcome {
  const { scenario, plan, handlers, wanted } = config;
  const { seen } = run;
  const reports = [...handlerReports(handlers, seen), ...moduleReports(config, seen.log)];
  const commands = handlers.flatMap(({ handler }) => (handler.type === 'command' ? handler.command : []));
  const labels = [
    ...handlers.map(({ handler }) => describeHandler(handler)),
    ...commands,
    ...reports.map(({ handler }) => handler),
  ];
  const said = plan.verdict?.(seen) ?? 'none';
  // The call is stopped before Claude Code could prompt for it, and the real tool's rules do not match the no-op tool.
  const answer = { verdict: said, updatedInput: rewrittenInput(run) };
  const isOverruled =
    hasTrait(scenario.event, 'usesDecisionObject') && overridingRule(config.configuration, wanted, answer);
  const verdict = isOverruled || isIgnoredApproval(said, answer.updatedInput, wanted) ? 'none' : said;
  const updatedInput = verdict === 'block' || verdict === 'defer' ? undefined : rewrittenInput(run);
  const { claudeReads, userSees } = hookMessages(scenario.event, seen, labels);
  const halted = haltedBy(scenario.event, seen);
  const replaced = halted ? [] : replacedResult(scenario.event, run);
  return {
    verdict,
    claudeReads: [...replaced, ...claudeReads],
    userSees,
    ...(updatedInput !== undefined && { updatedInput: Object(updatedInput) }),
    halted,
    ...(seen.envFile && { envFile: seen.envFile }),
    ...(isUnreported(reports) && { outputUnseen: true }),
    handlers: reports.map((report) => withLostOutput(report, config)),
    notes: notesOn(config, run, reports),
  };
}
