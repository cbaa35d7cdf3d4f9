import type { Reading } from '../../history/replay/calls.ts';
import type { Replay } from '../../history/replay/replay.ts';
import { type Group, RESULTS, type Result } from '../../history/replay/tally.ts';
import { printRemarks } from './hook-result.ts';
import { colour, count, print, printable } from './terminal.ts';

const TITLES: Readonly<Record<Result, string>> = {
  blocked: 'Blocked',
  asked: 'Asked about',
  rewritten: 'Rewritten',
  approved: 'Approved',
  failed: 'The hook failed',
};

/** Shows progress on stderr: in place on a terminal, and otherwise as a line every few seconds. */
export function progressOver(totalBytes: number): { update(reading: Readonly<Reading>): void; clear(): void } {
  const { isTTY } = process.stderr;
  const wipe = isTTY ? '\r\u001B[K' : '';
  let shownAt = performance.now();
  return {
    update({ bytes, calls }) {
      if (performance.now() - shownAt < (isTTY ? 100 : 2_000)) return;
      shownAt = performance.now();
      const percent = Math.min(100, Math.floor((100 * bytes) / totalBytes));
      process.stderr.write(`${wipe}Replaying: ${percent}%, ${count(calls, 'call')}${isTTY ? '' : '\n'}`);
    },
    clear: () => void process.stderr.write(wipe),
  };
}

function printGroup({ reason, count: amount, examples }: Group): void {
  print(`  ${amount.toLocaleString('en')} × ${printable(reason) || 'No reason given.'}`);
  for (const { id, tool, call, becomes } of examples) {
    print(
      `      ${colour.dim(printable(id))}  ${printable(`${tool}: ${call}${becomes === undefined ? '' : `  →  ${becomes}`}`)}`,
    );
  }
}

export function printReplay(replay: Replay): void {
  const { calls, transcripts, matched, unreadableLines, latency, groups, warnings } = replay;
  print(
    `${count(calls, 'tool call')} in ${count(transcripts, 'transcript')}; the hook sees ${matched.toLocaleString('en')}.`,
  );
  print(
    RESULTS.filter((result, at) => at < 3 || replay[result] > 0)
      .map((result) => `${replay[result].toLocaleString('en')} ${result}`)
      .join(', '),
  );
  for (const result of RESULTS.filter((each) => replay[each] > 0)) {
    print(`\n${colour.bold(TITLES[result])}`);
    groups.filter((group) => group.result === result).forEach(printGroup);
  }
  print();
  printRemarks({ failures: [], warnings, notes: [] });
  if (latency)
    print(
      `Latency: median ${latency.median} ms, slowest ${latency.max} ms, over ${count(latency.fires, 'process', 'processes')}.`,
    );
  if (unreadableLines > 0) print(`Skipped ${count(unreadableLines, 'unreadable line')}.`);
}
