import type { EventName } from '../../claude/contract/payloads.ts';
import { type ParsedStdout, parseObject } from './answer.ts';
import { capped } from './apply-output.ts';
import { type Ending, type Firing, type HandlerResult, nonEmpty } from './effect.ts';

/** On these events the host takes stdout as it is, JSON or not, and reports how each hook ended. */
const REPORTED: readonly EventName[] = ['PreCompact', 'PostCompact', 'WorktreeCreate', 'WorktreeRemove'];

/** The host's error for JSON of the wrong shape, or for another event, quotes all of it. */
export function quotedOutput({ stdout, exitCode }: Ending, answer: ParsedStdout): string | false {
  const isQuoted = answer.kind === 'misaddressed' || (answer.kind === 'invalid' && answer.isQuoted && exitCode !== 2);
  return isQuoted === true && JSON.stringify(parseObject(stdout.trim()), null, 2);
}

function reportOf(ending: Ending, answer: ParsedStdout): string | undefined {
  if (answer.kind === 'json' && answer.output.decision === 'block')
    return nonEmpty(answer.output.reason, ending.stderr)[0];
  const isSound = ending.exitCode === 0 && (answer.kind === 'json' || answer.kind === 'text');
  const stream = isSound ? ending.stdout : ending.exitCode !== 0 && ending.stderr;
  const quoted = quotedOutput(ending, answer);
  return quoted ? nonEmpty(quoted, stream).join('\n') : nonEmpty(stream)[0];
}

function worktreePath(ending: Ending, answer: ParsedStdout, { handler }: Firing): string | undefined {
  if (handler?.type === 'http') return answer.kind === 'json' ? answer.output.hookSpecificOutput?.worktreePath : '';
  return nonEmpty(...(reportOf(ending, answer) ?? '').split('\n')).at(-1);
}

/** Amends an effect for the events whose hooks the host reports on. */
export function withReport(effect: HandlerResult, ending: Ending, answer: ParsedStdout, firing: Firing): HandlerResult {
  const { event } = firing;
  if (event === 'PreModelSwitch') {
    const quoted = nonEmpty(quotedOutput(ending, answer));
    return quoted.length > 0 && effect.verdict !== 'block' ? { ...effect, messages: quoted } : effect;
  }
  if (!REPORTED.includes(event)) return effect;
  const report = reportOf(ending, answer);
  const succeeded = ending.exitCode === 0 && !effect.failed;
  if (event === 'PreCompact' && effect.verdict === 'block') return { ...effect, reason: report };
  if (event === 'PreCompact' || event === 'PostCompact') {
    const context = event === 'PreCompact' && succeeded && answer.kind === 'json' ? nonEmpty(report) : effect.context;
    const messages = event === 'PreCompact' && succeeded ? nonEmpty(report).map(capped) : nonEmpty(report);
    return { ...effect, reason: undefined, context, messages };
  }
  if (!succeeded) return { ...effect, verdict: 'block', reason: report };
  if (event === 'WorktreeRemove') return effect;
  const path = worktreePath(ending, answer, firing);
  if (path) return { ...effect, worktreePath: path };
  const problem = "It gives no path, so no worktree is made. Print the new worktree's path as the last line.";
  const reason = answer.kind === 'json' && answer.output.decision === 'block' ? report : undefined;
  return { ...effect, verdict: 'block', reason, failed: true, problems: [problem] };
}
