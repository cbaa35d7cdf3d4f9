import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Leaving through process.exit lets the clean-up of scratch folders, locks and child processes run. */
export function exitOnSignals(): void {
  for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * A listener hears a signal only once the running code yields. For work that only reads and leaves nothing to clean
 * up, this takes the listeners away, so that Ctrl-C ends it at once.
 */
export async function interruptibly<T>(read: () => T): Promise<T> {
  // A whole turn of the event loop delivers a signal that has already come.
  await new Promise((resume) => setImmediate(() => setImmediate(resume)));
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal).map((listener) => ({ signal, listener })));
  for (const { signal, listener } of listeners) process.off(signal, listener);
  try {
    return read();
  } finally {
    for (const { signal, listener } of listeners) process.on(signal, listener);
  }
}
