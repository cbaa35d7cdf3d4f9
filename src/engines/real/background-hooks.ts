import { setTimeout as sleep } from 'node:timers/promises';
import type { Control } from './control-protocol.ts';
import { hookResponses } from './output-stream.ts';
import { isAlive, killTree } from './process-tree.ts';

const POLL_MS = 100;

/** The debug log names an async hook by its process id. The output stream reports such hooks on some events only. */
function backgroundPids(debugLog: string): number[] {
  const entries = debugLog.matchAll(/^\S+ \[DEBUG\] Hooks: Registering async hook async_hook_(\d+) /gm);
  return [...entries].map(([, pid]) => Number(pid));
}

function isAwaited({ stream, hasExited }: Control): boolean {
  return !hasExited && stream.filter(({ subtype }) => subtype === 'hook_started').length > hookResponses(stream).length;
}

/** Waits for async hooks, which Claude Code would end as it exits. False if some outlasted `limitMs` and were ended. */
export async function awaitBackground(control: Control, debugLog: string, limitMs: number): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  let running = backgroundPids(debugLog);
  const end = (): void => running.forEach(killTree);
  process.prependListener('exit', end);
  try {
    for (; performance.now() < deadline; await sleep(POLL_MS)) {
      running = running.filter(isAlive);
      if (running.length === 0 && !isAwaited(control)) return true;
    }
    return false;
  } finally {
    end();
    process.off('exit', end);
  }
}
