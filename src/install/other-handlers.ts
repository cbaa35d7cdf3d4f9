// The handlers in a settings file that Hookwright did not install, and the names by which commands take them.
import { parse } from 'node:path';
import { wordsOf } from '../analysis/handler-scripts.ts';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import { parseSource } from '../claude/config/source.ts';
import { describeHandler, type Handler } from '../claude/contract/handlers.ts';
import { fingerprint } from '../support/fingerprint.ts';
import type { Layout } from './layout.ts';
import { type Records, readRecords } from './records.ts';
import { type Entry, entriesIn, findEntries, runsFile } from './settings-entries.ts';

export type NamedEntry = ReturnType<typeof entriesIn>[number] & { name: string };

const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|bash|zsh|fish|rb|pl|php|ps1|lua|go)$|hooks[\\/][\w.-]+$/;

const targetOf = ({ handler }: Entry): string =>
  String(describeHandler({ ...handler, args: [handler.args ?? []].flat() } as unknown as Handler));

/** The handler may be malformed. */
const wordsIn = ({ command, args }: { command?: unknown; args?: unknown }): string[] =>
  wordsOf({ handler: { type: 'command', command: String(command ?? ''), args: [args ?? []].flat().map(String) } });

/** A hook's name from a file's: `Check_Style.py` gives `check_style`. */
export function nameOfFile(file: string): string {
  const words = parse(file.replaceAll('\\', '/')).name.toLowerCase().match(/\w+/g);
  return words?.join('-') ?? 'hook';
}

/** The script that a handler runs, if its command line shows one. */
export function scriptIn({ handler }: { handler: { command?: unknown; args?: unknown } }): string | undefined {
  return wordsIn(handler).find((word) => SCRIPT.test(word));
}

function plainName({ handler }: Entry): string {
  if (handler.type !== 'command') return nameOfFile(String(handler.type));
  const program = wordsIn(handler).find((word) => /^[\w./-]+$/.test(word));
  return nameOfFile(scriptIn({ handler }) ?? program ?? 'command');
}

/**
 * Each is named after its script, else its program or type. Handlers that run the same thing are one hook and share a
 * name. Where others would share one, each gets a suffix that follows from what it runs, and so does not shift.
 */
export function namedEntries(present: ReturnType<typeof entriesIn>, records: Records, layout: Layout): NamedEntry[] {
  const { hooks, disabledHandlers = [] } = records;
  const owned = hooks.flatMap((record) => findEntries(record, present, layout, hooks));
  const others = present.filter(
    (entry) => !owned.includes(entry) && !hooks.some(({ script }) => script && runsFile(entry, layout, script)),
  );
  const targets = new Map<string, Set<string>>(hooks.map(({ name }) => [name, new Set([''])]));
  for (const entry of [...others, ...disabledHandlers])
    targets.set(plainName(entry), (targets.get(plainName(entry)) ?? new Set<string>()).add(targetOf(entry)));
  return others.map((entry) => {
    const [name, target] = [plainName(entry), targetOf(entry)];
    const stored = disabledHandlers.find((each) => targetOf(each) === target)?.name;
    const suffix = targets.get(name)?.size === 1 ? '' : `-${fingerprint(target).slice(0, 4)}`;
    return { ...entry, name: stored ?? name + suffix };
  });
}

export interface OtherHandlers {
  layout: Layout;
  live: NamedEntry[];
  disabled: NonNullable<Records['disabledHandlers']>;
}

export function otherHandlersIn(layout: Layout): OtherHandlers {
  const { scope, settingsFile } = layout;
  const records = readRecords(layout);
  const present = entriesIn(parseSource(scope, settingsFile, readBytes(settingsFile)?.toString() ?? ''));
  return { layout, live: namedEntries(present, records, layout), disabled: records.disabledHandlers ?? [] };
}
