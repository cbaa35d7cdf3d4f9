import { callRecord, loggable } from '../../../runtime/node/call-record.ts';
import { EVENT_NAMES } from '../../claude/contract/events.ts';
import type { Payload } from '../../claude/contract/payloads.ts';
import { failureCause } from '../../engines/simulator/stderr-causes.ts';
import { shellWord } from '../../support/shell-quote.ts';
import type { Fire } from './fires.ts';
import type { Result } from './records.ts';

/** A fire as `log --json` gives it. Its texts are redacted and short. */
export interface LoggedFire {
  time: string;
  session: string;
  event: string;
  hook: string;
  result: Result;
  /** Null where Claude Code records none, as for a block. */
  durationMs: number | null;
  id: string;
  name?: string;
  inferred?: true;
  agent?: string;
  tool?: string;
  input?: Record<string, string>;
  reason?: string;
  blocked?: true;
  cause?: string;
  next?: string;
}

const LONGEST_COMMAND = 40;

const REMEMBERED_REASONS = 100;
const reasons = new Map<string, string>();

/** Redacting is the slowest step, and a hook gives the same few reasons again and again. */
function shownReason(reason: string): string {
  if (reasons.size > REMEMBERED_REASONS) reasons.clear();
  const shown = reasons.get(reason) ?? loggable(reason.trim());
  reasons.set(reason, shown);
  return shown;
}

export const isFailure = ({ result }: { result: Result }): boolean => result === 'failed' || result === 'timed-out';

/** A command that fires the event again, with the same call where that is short and holds no secret. */
function tryCommand({ event, call }: Fire, shown: LoggedFire['input']): string {
  const command = call?.tool === 'Bash' ? call.input.command : undefined;
  const isShown = typeof command === 'string' && command.length <= LONGEST_COMMAND && !/\p{Cc}/u.test(command);
  return `hookwright try --event ${event}${isShown && shown?.command === command ? ` --bash ${shellWord(command)}` : ''}`;
}

function diagnosis(fire: Fire, stderr: string, input: LoggedFire['input']): Pick<LoggedFire, 'cause' | 'next'> {
  const event = EVENT_NAMES.find((name) => name === fire.event);
  if (!event) return {};
  if (fire.result === 'timed-out') {
    const limit = fire.timeoutMs === undefined ? '' : ` of ${fire.timeoutMs / 1000} s`;
    return {
      cause: `It ran past its timeout${limit}. Make it faster, or raise "timeout".`,
      next: tryCommand(fire, input),
    };
  }
  const program = /Executable not found in \$PATH: "(.*)"/.exec(stderr)?.[1];
  const said = program === undefined ? stderr : `${program}: command not found`;
  const cause = failureCause({ status: 'exited', exitCode: 1, stdout: '', stderr: said }, { event });
  if (cause) return { cause, next: 'hookwright validate' };
  const isAnswer = stderr.startsWith('Hook JSON output validation failed');
  return {
    cause: isAnswer ? 'Claude Code rejected its JSON answer.' : 'It ended with an error.',
    next: tryCommand(fire, input),
  };
}

export function describeFire(fire: Fire): LoggedFire {
  const { time, session, event, result, durationMs = null, id, agent, call, blocked } = fire;
  const { hook, name, inferred } = fire.identity;
  const reason = fire.reason ? shownReason(fire.reason) : undefined;
  const { tool, input } = call ? callRecord({ tool_name: call.tool, tool_input: call.input } as Payload) : {};
  return {
    ...{ time, session, event, hook, result, durationMs, id, name, inferred, agent },
    tool,
    input,
    reason,
    blocked,
    ...(isFailure(fire) && diagnosis(fire, reason ?? '', input)),
  };
}
