import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { parseObject } from '../../support/json.ts';
import { withinCap } from './apply-output.ts';
import { type Ending, type Firing, type HandlerResult, nonEmpty } from './effect.ts';
import type { ParsedStdout } from './parse-stdout.ts';

/** Claude Code's error for JSON of the wrong shape, or for another event, quotes all of it. */
export function quotedOutput({ stdout, exitCode }: Ending, answer: ParsedStdout): string | false {
  const isQuoted = answer.kind === 'wrongEvent' || (answer.kind === 'invalid' && answer.isQuoted && exitCode !== 2);
  return isQuoted === true && JSON.stringify(parseObject(stdout.trim()), null, 2);
}

function rawOutputOf(ending: Ending, answer: ParsedStdout): string | undefined {
  if (answer.kind === 'json' && answer.output.decision === 'block')
    return nonEmpty(answer.output.reason, ending.stderr)[0];
  const isValid = ending.exitCode === 0 && (answer.kind === 'json' || answer.kind === 'text');
  const stream = isValid ? ending.stdout : ending.exitCode !== 0 && ending.stderr;
  const quoted = quotedOutput(ending, answer);
  return quoted ? nonEmpty(quoted, stream).join('\n') : nonEmpty(stream)[0];
}

function worktreePath(ending: Ending, answer: ParsedStdout, { handler }: Firing): string | undefined {
  if (handler?.type === 'http') return answer.kind === 'json' ? answer.output.hookSpecificOutput?.worktreePath : '';
  return nonEmpty(...(rawOutputOf(ending, answer) ?? '').split('\n')).at(-1);
}

/** Amends a result on the events where Claude Code passes on a hook's output as it is. */
export function withRawOutput(
  effect: HandlerResult,
  ending: Ending,
  answer: ParsedStdout,
  firing: Firing,
): HandlerResult {
  const { event } = firing;
  const { plainStdout } = EVENTS[event];
  const showsOutput = hasTrait(event, 'showsFailureToUser');
  if (showsOutput && !hasTrait(event, 'passesRawOutput')) {
    const quoted = nonEmpty(quotedOutput(ending, answer));
    return quoted.length > 0 && effect.verdict !== 'block' ? { ...effect, messages: quoted } : effect;
  }
  if (!hasTrait(event, 'passesRawOutput')) return effect;
  const report = rawOutputOf(ending, answer);
  const succeeded = ending.exitCode === 0 && !effect.failed;
  if (plainStdout === 'instructions' && effect.verdict === 'block') return { ...effect, reason: report };
  if (showsOutput) {
    const instructs = plainStdout === 'instructions' && succeeded;
    const context = instructs && answer.kind === 'json' ? nonEmpty(report) : effect.context;
    const messages = instructs ? nonEmpty(report).map(withinCap) : nonEmpty(report);
    return { ...effect, reason: undefined, context, messages };
  }
  if (!succeeded) return { ...effect, verdict: 'block', reason: report };
  if (plainStdout !== 'path') return effect;
  const path = worktreePath(ending, answer, firing);
  if (path) return { ...effect, worktreePath: path };
  const problem = "It gives no path, so no worktree is made. Print the new worktree's path as the last line.";
  const reason = answer.kind === 'json' && answer.output.decision === 'block' ? report : undefined;
  return { ...effect, verdict: 'block', reason, failed: true, problems: [problem] };
}

function pathFault(path: string, cwd: string): string | undefined {
  if (/(^|[\\/])\.\.?([\\/]|$)/.test(path)) return 'has "." or ".." in it, which Claude Code refuses';
  try {
    return statSync(resolve(cwd, path)).isDirectory() ? undefined : 'is no folder';
  } catch {
    return 'does not exist';
  }
}

/** Claude Code enters the folder that a WorktreeCreate hook names, and fails if it cannot. */
export function withWorktreeChecked(effect: HandlerResult, cwd: string): HandlerResult {
  const { worktreePath, problems } = effect;
  const fault = worktreePath && pathFault(worktreePath, cwd);
  if (!fault) return effect;
  const problem = `The path that it gives, ${worktreePath.slice(0, 200)}, ${fault}. Make the folder, and print its absolute path as the last line.`;
  return { ...effect, verdict: 'block', reason: worktreePath, problems: [...problems, problem] };
}
