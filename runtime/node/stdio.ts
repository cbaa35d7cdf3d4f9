import { readSync, writeSync } from 'node:fs';
import { MAX_PAYLOAD_BYTES } from './payload.ts';

// These use the descriptors directly, because opening process.stdin and process.stdout is slow.

/** A descriptor may be in non-blocking mode, and then says EAGAIN until the other side is ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function readStdin(): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= MAX_PAYLOAD_BYTES; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    const size = whenReady(() => readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks).toString();
    chunks.push(chunk.subarray(0, size));
    total += size;
  }
  throw new Error(`the payload is larger than the limit of ${MAX_PAYLOAD_BYTES / 1024 / 1024} MB`);
}

export function writeAll(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) sent += whenReady(() => writeSync(descriptor, bytes, sent));
}
