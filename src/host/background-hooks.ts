import { setTimeout as sleep } from 'node:timers/promises';
import type { Control } from './control.ts';
import { killTree, signalGroup } from './process-tree.ts';
import { hookResponses } from './stream.ts';

const POLL_MS = 20;

/** The host names an async hook after its process. Its stream reports these on some events only. */
export function backgroundPids(debugLog: string): number[] {
  const entries = debugLog.matchAll(/^\S+ \[DEBUG\] Hooks: Registering async hook async_hook_(\d+) /gm);
  return [...entries].map(([, pid]) => Number(pid));
}

function isAwaited({ stream }: Control): boolean {
  return stream.filter(({ subtype }) => subtype === 'hook_started').length > hookResponses(stream).length;
}

/** Waits for async hooks, which the host would end as it exits. False if some outlasted `limitMs` and were ended. */
export async function awaitBackground(control: Control, pids: readonly number[], limitMs: number): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  let running = pids;
  for (;;) {
    running = running.filter((pid) => signalGroup(pid, 0));
    if (control.hasExited || (running.length === 0 && !isAwaited(control))) return true;
    if (performance.now() > deadline) break;
    await sleep(POLL_MS);
  }
  running.forEach(killTree);
  return false;
}
