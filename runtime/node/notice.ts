import { accepts } from '../../src/claude/contract/decisions.ts';
import type { Payload } from '../../src/claude/contract/payloads.ts';
import type { ProcessOutput } from './answer.ts';

/** Marks an error that the user must hear of. A property rather than a class, since each bundle has its own classes. */
export const forUser = (error: Error): Error => Object.assign(error, { isForUser: true });

/** The answer of a hook that fails open. Claude Code hides the stderr of a hook that exits 0. */
export function openAnswer(failure: string, error: unknown, payload?: Payload): ProcessOutput {
  const quiet = { exitCode: 0, stdout: '', stderr: `${failure}\n` };
  if (!payload || !Object(error).isForUser) return quiet;
  if (!accepts(payload.hook_event_name, 'warn')) return { ...quiet, exitCode: 1 };
  return { ...quiet, stdout: `${JSON.stringify({ systemMessage: failure })}\n` };
}
