import { truncate } from '../../support/text.ts';
import { print, printable } from './terminal.ts';

const CLEAR_LINE = '\r\u001B[K';

/**
 * Runs long work, which must print nothing and may name its current step. A terminal shows the step and the seconds on
 * one line of stderr, which is erased afterwards. Elsewhere, stderr gets only `announcement`.
 */
export async function withProgress<Result>(
  work: (onStep: (step: string) => void) => Promise<Result>,
  announcement?: string,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') {
    if (announcement) print(announcement, 'stderr');
    return work(() => {});
  }
  const start = Date.now();
  let current = announcement ?? '';
  const draw = (step: string = current): void => {
    current = step;
    const line = `${printable(step)} (${Math.round((Date.now() - start) / 1000)} s)`;
    process.stderr.write(CLEAR_LINE + truncate(line, (process.stderr.columns || 80) - 1));
  };
  const timer = setInterval(() => draw(), 1000);
  try {
    return await work(draw);
  } finally {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  }
}
