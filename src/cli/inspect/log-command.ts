import { setImmediate, setTimeout } from 'node:timers/promises';
import { type Command, InvalidArgumentError } from 'commander';
import type { SaveOptions } from '../../cases/save-tried.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { findTranscripts, projectTranscripts, type Transcript } from '../../history/find-transcripts.ts';
import { describeFire } from '../../history/log/describe-fire.ts';
import { type Fire, type FireFilter, FireReader } from '../../history/log/fires.ts';
import { knownHooks } from '../../history/log/known-hooks.ts';
import { saveFire } from '../../history/log/save-fire.ts';
import { Summary } from '../../history/log/summary.ts';
import { projectSite } from '../../install/project-site.ts';
import { UserError } from '../../support/user-error.ts';
import { wrap } from '../../support/wrap.ts';
import { printFire, printSummary, SILENT_RUNS } from '../output/log.ts';
import { count, examples, forTerminal, print, printJson, repeated } from '../output/terminal.ts';
import { interruptibly } from '../signals.ts';
import { checkSaveFlags, printSaved, withSaveFlags } from '../testing/save-flags.ts';
import { type InspectFlags, withInspectOptions } from './flags.ts';

interface Flags extends InspectFlags, FireFilter, SaveOptions {
  from?: string[];
  follow?: true;
  last: number;
  fire?: string;
}

const POLL_MS = 500;
/** Some file systems keep modification times this coarsely. */
const CLOCK_SLACK_MS = 2000;
const OUTPUT_CHUNK = 65_536;
const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

function moment(text: string): number {
  const [, amount, unit = ''] = /^(\d+) ?([smhdw])$/.exec(text) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0);
  const daysAgo = ['today', 'yesterday'].indexOf(text);
  if (daysAgo >= 0) return new Date().setHours(-24 * daysAgo, 0, 0, 0);
  // Without a time, a date would be read in UTC.
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new InvalidArgumentError('Give an age such as 30m, 2h or 7d, today, yesterday, or a date such as 2026-03-01.');
}

function amount(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number below 10,000.');
}

function transcriptsOf({ site }: Configuration, from: Flags['from'], changedSince: number = 0): Transcript[] {
  const since = changedSince - CLOCK_SLACK_MS;
  return from ? findTranscripts(site, from) : projectTranscripts(site, since);
}

function* firesIn(transcripts: readonly Transcript[], reader: FireReader): Generator<Fire> {
  for (const { file } of transcripts) yield* reader.read(file);
}

/** Writes as it reads, and waits for a slow reader, so that neither the fires nor their text pile up. */
async function printAsJson(fires: Iterable<Fire>): Promise<void> {
  let [text, comma] = ['{"fires": [', ''];
  for (const fire of fires) {
    text += `${comma}\n  ${JSON.stringify(describeFire(fire))}`;
    comma = ',';
    if (text.length < OUTPUT_CHUNK) continue;
    if (await new Promise((written) => process.stdout.write(forTerminal(text), written))) return;
    text = '';
    await setImmediate();
  }
  print(`${text}\n]}`);
}

/** Shows each fire from now on, or from `--since`, until it is interrupted or nobody reads. */
async function follow(configuration: Configuration, flags: Flags): Promise<void> {
  const { since = Date.now(), from, json } = flags;
  const reader = new FireReader(knownHooks(configuration), { ...flags, since });
  print(wrap(`Waiting for hooks to fire. Ctrl-C ends it. ${SILENT_RUNS}`), json ? 'stderr' : 'stdout');
  let isRead = true;
  process.stdout.once('error', () => {
    isRead = false;
  });
  for (let checked = since; isRead; await setTimeout(POLL_MS)) {
    const now = Date.now();
    for (const { file } of transcriptsOf(configuration, from, checked)) {
      for (const fire of reader.read(file, { isGrowing: true })) {
        if (json) print(JSON.stringify(describeFire(fire)));
        else printFire(fire);
      }
    }
    checked = now;
  }
}

async function keepFire(configuration: Configuration, flags: Flags): Promise<void> {
  const { fire: id, save } = flags;
  if (id === undefined || save === undefined)
    throw new UserError('To keep a fire, give both --fire ID and --save NAME.');
  const known = knownHooks(configuration);
  for (const fire of firesIn(transcriptsOf(configuration, flags.from), new FireReader(known))) {
    if (fire.id !== id) continue;
    const saved = await saveFire(fire, known, configuration, { ...flags, save });
    return flags.json ? printJson({ saved }) : printSaved(saved);
  }
  throw new UserError(`No fire has the id ${id}. Copy it from \`hookwright log\`, with the same --from.`);
}

async function run(flags: Flags): Promise<void> {
  checkSaveFlags(flags);
  const configuration = loadConfiguration(projectSite(flags.pluginDir));
  if ((flags.fire ?? flags.save) !== undefined) return keepFire(configuration, flags);
  if (flags.follow) return follow(configuration, flags);
  const transcripts = transcriptsOf(configuration, flags.from, flags.since);
  const reader = new FireReader(knownHooks(configuration), flags);
  if (flags.json) return printAsJson(firesIn(transcripts, reader));

  const summary = new Summary(flags.last);
  let fires = 0;
  await interruptibly(() => {
    for (const fire of firesIn(transcripts, reader)) {
      summary.add(fire);
      fires += 1;
    }
  });
  const isNarrowed = (flags.hook ?? flags.session ?? flags.since) !== undefined;
  const skipped = reader.unreadableLines > 0 ? ` Skipped ${count(reader.unreadableLines, 'unreadable line')}.` : '';
  const read = `${count(fires, `${isNarrowed ? 'matching' : 'recorded'} fire`)} in ${count(transcripts.length, 'transcript')}.`;
  const none = 'Claude Code has no transcript of this project yet. `--from PATH` reads others.';
  print(wrap(transcripts.length === 0 && !isNarrowed ? none : read + skipped));
  printSummary(summary);
}

export function register(program: Command): void {
  const command = program
    .command('log')
    .description('show which hooks fired here, what they decided, and their time')
    .option('--hook <name>', 'only this hook: its name, or a part of its command')
    .option('--since <time>', 'such as 2h, 7d, yesterday or 2026-03-01', moment)
    .option('--session <id>', 'only this session; the start of its id is enough')
    .option('--follow', 'show fires as they happen')
    .option('--last <count>', 'how many blocks, asks and failures to show', amount, 5)
    .option('--from <path>', "a transcript or a folder of them, in place of this project's (repeatable)", repeated);
  withSaveFlags(withInspectOptions(command), 'the fire')
    .option('--fire <id>', 'the fire to keep, by the id that log shows')
    .addHelpText('after', examples('hookwright log --since yesterday', 'hookwright log --hook test-gate --follow'))
    .action(run);
}
