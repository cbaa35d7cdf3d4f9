// Opening process.stdout loads Node's streams and sockets, a tenth of the time of `validate`. Only a terminal needs them.
import { fstatSync } from 'node:fs';
import { writeAll } from '../../../runtime/node/stdio.ts';

function write(text: string): void {
  try {
    writeAll(1, text);
  } catch (error) {
    // A reader such as `head` may leave early.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

if (!fstatSync(1).isCharacterDevice()) Object.defineProperty(process, 'stdout', { value: { write, on: () => {} } });
