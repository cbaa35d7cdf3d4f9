import { describeFire, isFailure } from '../../history/log/describe-fire.ts';
import type { Fire } from '../../history/log/fires.ts';
import { UNKNOWN_HOOK } from '../../history/log/known-hooks.ts';
import { RESULTS } from '../../history/log/records.ts';
import { type HookTotals, type Summary, timesOf } from '../../history/log/summary.ts';
import { scriptIn } from '../../install/other-handlers.ts';
import { truncate } from '../../support/text.ts';
import { labelled, wrap } from '../../support/wrap.ts';
import { colour, print, printable } from './terminal.ts';

const NAME_WIDTH = 27;
const HEADINGS = ['blocked', 'asked', 'failed', 'timed out', '  ok', 'typical', ' worst'];
const REASON_LENGTH = 200;

export const SILENT_RUNS =
  'Claude Code records a hook when it blocks, fails, times out or prints something. It does not record silent runs, except at Stop, so a hook that is missing here may have run every time.';

const oneLine = (text: string, limit: number): string => truncate(printable(text.replace(/\s+/g, ' ')), limit);

/** A script's name says more than the start of its command line, and an inline command more than its name. */
function titleOf({ identity: { hook, name }, event }: Fire): string {
  if (hook === UNKNOWN_HOOK) return `unnamed, at ${event}`;
  const script = scriptIn({ handler: { command: hook } });
  return script === undefined ? hook : (name ?? script.replace(/.*[\\/]/, ''));
}

function duration(ms: number | undefined): string {
  if (ms === undefined) return '-';
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(ms < 100_000 ? 1 : 0)} s`;
}

function localTime(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return 'no time';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

const row = (name: string, cells: readonly string[]): string =>
  name.padEnd(NAME_WIDTH) + cells.map((cell, at) => cell.padStart((HEADINGS[at]?.length ?? 0) + 1)).join('');

function totalsRow(totals: HookTotals): string {
  const counts = RESULTS.map((result) => String(totals[result] || '-'));
  return row(oneLine(titleOf(totals.last), NAME_WIDTH), [...counts, ...timesOf(totals).map(duration)]);
}

export function printFire(fire: Fire): void {
  const { time, event, result, durationMs, id, inferred, tool, input, reason, blocked, cause, next } =
    describeFire(fire);
  const paint = isFailure(fire) ? colour.red : result === 'ok' ? colour.green : colour.yellow;
  const facts = [
    `${event}${fire.agent ? ' in a subagent' : ''}`,
    durationMs !== null && duration(durationMs),
    id && `fire ${id}`,
    inferred && 'the only hook that fits; Claude Code did not name it',
  ];
  const effect = blocked ? 'It blocked the action.' : 'Claude Code went on without it.';
  const rows = {
    At: facts.filter(Boolean).join(', '),
    Call: tool && oneLine([tool, ...Object.values(input ?? {})].join(' '), REASON_LENGTH),
    [isFailure(fire) ? 'Said' : 'Reason']: reason && oneLine(reason, REASON_LENGTH),
    Cause: cause && `${cause} ${effect}`,
    Next: next && `\`${next}\``,
  };
  print(`\n${localTime(time)}  ${paint(result.replace('-', ' '))}  ${colour.bold(oneLine(titleOf(fire), 50))}`);
  for (const [label, text] of Object.entries(rows)) if (text) print(labelled(label, [text], 8).join('\n'));
}

export function printSummary({ hooks, latest }: Summary): void {
  const notable = (totals: HookTotals): number => totals.blocked + totals.asked + totals.failed + totals['timed-out'];
  const all = [...hooks.values()].sort((one, other) => notable(other) - notable(one));
  if (all.length > 0) print(`\n${colour.bold(row('hook', HEADINGS))}\n${all.map(totalsRow).join('\n')}`);
  if (latest.length > 0) print(`\n${colour.bold('The latest blocks, asks and failures')}`);
  latest.forEach(printFire);
  const notes = [
    SILENT_RUNS,
    all.some(({ last }) => last.identity.hook === UNKNOWN_HOOK) &&
      '"unnamed": Claude Code does not say which hook denied in JSON or ran in the background.',
    latest.length > 0 && 'To keep a fire as a test case: `hookwright log --fire ID --save NAME`',
  ];
  print();
  for (const note of notes) if (note) print(colour.dim(wrap(note)));
}
