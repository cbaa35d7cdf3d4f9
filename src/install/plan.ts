import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readBytes, removeDrafts, sameBytes } from '../claude/config/edit/atomic-write.ts';
import { SettingsEditor } from '../claude/config/edit/settings-editor.ts';
import { applyChanges, type FileChange, withLock } from '../claude/config/edit/transaction.ts';
import type { HookFile } from '../spec/built-hook.ts';
import { UserError } from '../support/user-error.ts';
import { isShellFile, type Layout } from './layout.ts';
import { fingerprint, type HookRecord, type Records, readRecords, recordsText } from './records.ts';
import {
  applyRevisions,
  type Entry,
  entriesIn,
  findEntries,
  putEntry,
  type Revision,
  takeEntry,
} from './settings-entries.ts';

export type Role = HookFile['role'] | 'settings' | 'records' | 'manifest' | 'ignore';

export interface PlannedChange extends FileChange {
  role: Role;
}

/** A file that a user edited, and that the plan leaves alone. */
export interface KeptFile {
  path: string;
  /** Its text, and what Hookwright would have put there. */
  current?: string;
  instead?: string;
}

/** What a command would do. Making one writes nothing. */
export interface Plan {
  layout: Layout;
  /** Ordered so that no entry is ever without its script, wherever a kill stops them. */
  changes: PlannedChange[];
  kept: KeptFile[];
  notes: string[];
  /** Why the command falls short of what was asked. */
  problems: string[];
}

/** A plan in the making: one scope's settings, records and files, changed in memory. */
export class Draft {
  readonly layout: Layout;
  readonly records: Records;
  readonly settings: SettingsEditor;
  readonly kept: KeptFile[] = [];
  readonly notes: string[] = [];
  readonly problems: string[] = [];
  readonly #settingsBefore: Buffer | undefined;
  readonly #recordsBefore: Buffer | undefined;
  readonly #recordsAsRead: string;
  readonly #staged = new Map<string, PlannedChange>();

  constructor(layout: Layout) {
    this.layout = layout;
    this.#recordsBefore = readBytes(layout.recordsFile);
    this.records = readRecords(layout);
    this.#recordsAsRead = recordsText(this.records);
    this.#settingsBefore = readBytes(layout.settingsFile);
    this.settings = new SettingsEditor(layout.scope, layout.settingsFile, this.#settingsBefore, this.records.origins);
  }

  record(name: string): HookRecord | undefined {
    return this.records.hooks.find((hook) => hook.name === name);
  }

  requireRecord(name: string): HookRecord {
    const record = this.record(name);
    if (!record) throw new UserError(`${name} is no longer in ${this.layout.recordsFile}. Nothing was changed.`);
    return record;
  }

  /** Stores a hook's record, or with none forgets the hook. */
  setRecord(name: string, record?: HookRecord): void {
    this.records.hooks = [...this.records.hooks.filter((hook) => hook.name !== name), ...(record ? [record] : [])];
  }

  pathOf(file: string): string {
    return join(this.layout.folder, file);
  }

  read(path: string): Buffer | undefined {
    return this.#staged.has(path) ? this.#staged.get(path)?.after : readBytes(path);
  }

  /** Undefined when there is no such file. */
  fingerprintOf(path: string): string | undefined {
    const bytes = this.read(path);
    return bytes && fingerprint(bytes);
  }

  /** With no content, deletes the file. */
  write(path: string, role: Role, content: Buffer | string | undefined, more: Partial<PlannedChange> = {}): void {
    const after = content === undefined ? undefined : Buffer.from(content);
    this.#staged.set(path, { path, role, before: readBytes(path), after, ...more });
  }

  /** Writes a file of the folder, in the line ends that a checkout gave it. A shell cannot take those. */
  refresh({ path, role, text, executable }: HookFile): void {
    const current = this.read(this.pathOf(path));
    const isShell = isShellFile(path);
    if (current && !isShell && fingerprint(current) === fingerprint(text)) return;
    const isCrlf = !isShell && current?.includes('\r\n');
    this.write(this.pathOf(path), role, isCrlf ? text.replace(/\r?\n/g, '\r\n') : text, { executable });
  }

  /** Leaves an edited file alone, and keeps what a diff needs. */
  keep(path: string, instead?: string): void {
    this.kept.push({ path, current: this.read(path)?.toString(), instead });
  }

  /** Deletes a file that is still as Hookwright wrote it, and keeps any other. */
  discard(path: string, role: Role, written: string): void {
    const current = this.fingerprintOf(path);
    if (current === undefined) return;
    if (current === written && !lstatSync(path).isSymbolicLink()) this.write(path, role, undefined);
    else this.keep(path);
  }

  entries(): ReturnType<typeof entriesIn> {
    return entriesIn(this.settings.source());
  }

  /** What each of a hook's entries has become, in the settings unless other entries are given. */
  find<Found extends Entry>(record: HookRecord, among?: readonly Found[]): (Found | undefined)[] {
    const present = among ?? (this.entries() as unknown as Found[]);
    return findEntries(record, present, this.layout, this.records.hooks);
  }

  put(entry: Entry, position?: readonly number[]): void {
    putEntry(this.settings, entry, position);
  }

  take(entry: Entry): number[] {
    return takeEntry(this.settings, entry);
  }

  revise(revisions: readonly Revision[]): void {
    applyRevisions(this.settings, revisions);
  }

  /** `first` is whichever of the two a repeat of the command can finish from, after a kill between them. */
  plan(first: 'records' | 'settings'): Plan {
    const { layout, kept, notes, problems } = this;
    const staged = [...this.#staged.values()];
    const settings: PlannedChange = {
      path: layout.settingsFile,
      role: 'settings',
      before: this.#settingsBefore,
      after: this.settings.bytes(),
    };
    const records: PlannedChange = {
      path: layout.recordsFile,
      role: 'records',
      before: this.#recordsBefore,
      after: this.#recordsAfter(),
    };
    const isIgnore = ({ role }: PlannedChange): boolean => role === 'ignore';
    const shrinks = (change: PlannedChange): boolean =>
      !change.after || (isIgnore(change) && change.after.length < (change.before?.length ?? 0));
    const [early, late] = [staged.filter((change) => !shrinks(change)), staged.filter(shrinks)];
    const rest = first === 'records' ? [records, settings, ...late] : [settings, ...late, records];
    // Another agent's entries follow the files that they run.
    const rank = (change: PlannedChange): number => (isIgnore(change) ? 0 : change.role === 'settings' ? 2 : 1);
    const ordered = [...early.toSorted((one, other) => rank(one) - rank(other)), ...rest];
    return { layout, changes: ordered.filter(({ before, after }) => !sameBytes(before, after)), kept, notes, problems };
  }

  #recordsAfter(): Buffer | undefined {
    const { hooks, runtime, disabledHandlers } = this.records;
    if (hooks.length === 0 && !disabledHandlers && Object.keys(runtime).length === 0) return undefined;
    const text = recordsText({ ...this.records, origins: this.settings.origins });
    if (text === this.#recordsAsRead) return this.#recordsBefore;
    return Buffer.from(this.#recordsBefore?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  }
}

/** Makes the plan again under the lock, so that what changed since it was shown is not lost, and carries it out. */
export function carryOut<Made extends Plan>(layout: Layout, makePlan: () => Made): Promise<Made> {
  return withLock(layout.root, () => {
    removeDrafts(dirname(layout.settingsFile));
    removeDrafts(layout.folder, true);
    const plan = makePlan();
    applyChanges(layout.root, plan.changes);
    return plan;
  });
}
