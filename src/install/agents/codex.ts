// A hook's entries in Codex CLI's hooks file. They follow from its entries for Claude Code, and run the same script.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { readBytes, sameBytes } from '../../claude/config/edit/atomic-write.ts';
import { SettingsEditor } from '../../claude/config/edit/settings-editor.ts';
import { workTreeRoot } from '../../claude/config/repository.ts';
import { parseSource } from '../../claude/config/source.ts';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import { inExecForm, shellLines } from '../../claude/contract/shell-lines.ts';
import { CODEX_HOOKS_FILE } from '../../engines/agents/codex.ts';
import { exactNames } from '../../spec/matchers.ts';
import type { Spec } from '../../spec/schema.ts';
import { shellWord } from '../../support/shell-quote.ts';
import { UserError } from '../../support/user-error.ts';
import type { Layout } from '../layout.ts';
import type { Draft } from '../plan.ts';
import type { HookRecord } from '../records.ts';
import {
  applyRevisions,
  bare,
  type Entry,
  entriesIn,
  putEntry,
  reviseEntries,
  takeEntry,
} from '../settings-entries.ts';
import { CODEX_EVENTS, whyNotInCodex } from './codex-limits.ts';

const TRUST_NOTE = 'Codex skips a new, changed or moved hook in silence. Each user trusts it with /hooks in Codex.';

export const codexFile = ({ root }: Pick<Layout, 'root'>): string => join(root, CODEX_HOOKS_FILE);

/** Codex has no `args` and no project variable, and runs the line in the starting folder, in the user's own shell. */
function commandsFor({ handler }: Entry, { root }: Layout): { command: string; commandWindows: string } {
  const launch = inExecForm(handler) as unknown as CommandHandler;
  // With `block`, nothing is appended that would hide the script's exit code.
  const { bash, powershell } = shellLines('', { ...launch, onFailure: 'block' });
  const inner = relative(workTreeRoot(root) ?? root, root).replaceAll('\\', '/');
  const top = `"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"${inner && shellWord(`/${inner}`)}`;
  const windowsTop = `"$(git rev-parse --show-toplevel)"${inner && ` + '/${inner.replaceAll("'", "''")}'`}`;
  return {
    command: `sh -c ${shellWord(`export CLAUDE_PROJECT_DIR=${top}; exec ${bash}`)}`,
    commandWindows: `$env:CLAUDE_PROJECT_DIR = ${windowsTop}; ${powershell}`,
  };
}

function entriesFor({ name, entries }: HookRecord, layout: Layout): Entry[] {
  return entries
    .filter(({ event }) => CODEX_EVENTS.includes(event))
    .map((entry) => {
      const { timeout, async, onFailure } = entry.handler;
      const matcher = entry.group.matcher as string | undefined;
      const handler = {
        type: 'command',
        ...commandsFor(entry, layout),
        timeout,
        async,
        onFailure,
        statusMessage: name,
      };
      return {
        event: entry.event,
        group: matcher ? { matcher: exactNames(matcher)?.join('|') ?? matcher } : {},
        handler: Object.fromEntries(Object.entries(handler).filter(([, value]) => value !== undefined)),
      };
    });
}

/** Whether a command line of Codex's file runs this hook's script. */
export function runsInCodex({ codex }: HookRecord, command: unknown): boolean {
  const words = String(command).split(/["'\s;&|]+/);
  return words.some((word) => `/${word}`.endsWith(`/.claude/hooks/${codex?.script}`));
}

/** Calls `change` with an editor of the file and the hook's entries in it, and stages the result. */
function edit(draft: Draft, record: HookRecord, change: (settings: SettingsEditor, live: Entry[]) => void): void {
  const path = codexFile(draft.layout);
  const before = draft.read(path);
  const settings = new SettingsEditor('project', path, before, draft.records.codexOrigins);
  const live = entriesIn(settings.source()).filter(({ handler }) => runsInCodex(record, handler.command));
  change(settings, live);
  const after = settings.bytes();
  if (sameBytes(before, after)) return;
  draft.write(path, 'settings', after);
  draft.records.codexOrigins = Object.keys(settings.origins).length > 0 ? settings.origins : undefined;
  // Codex ties its trust to a hook's place in the list, so taking one out can affect the rest.
  if (entriesIn(settings.source()).length > 0 && !draft.notes.includes(TRUST_NOTE)) draft.notes.push(TRUST_NOTE);
}

/** Brings a hook's entries in line with its record, keeping the user's edits. `on` also puts back deleted ones. */
export function syncCodex(draft: Draft, record: HookRecord, wanted: 'on' | 'off' | 'as it is'): void {
  const { codex, script } = record;
  if (!codex || !script) return;
  edit(draft, record, (settings, live) => {
    if (wanted === 'off') {
      const taken = live.toReversed().map((entry) => ({ ...bare(entry), position: takeEntry(settings, entry) }));
      if (taken.length > 0) codex.disabled = taken.reverse();
      return;
    }
    const back = live.length > 0 ? [] : (codex.disabled ?? []);
    for (const entry of back) putEntry(settings, entry, entry.position);
    const next = entriesFor(record, draft.layout);
    const written = codex.entries.length > 0 ? codex.entries : next;
    const found = written.map(({ event }) => [...live, ...back].find((entry) => entry.event === event));
    applyRevisions(settings, reviseEntries(written, found, next));
    const deleted = written.filter((_, at) => !found[at]).map(({ event }) => event);
    if (wanted === 'on') for (const entry of next) if (deleted.includes(entry.event)) putEntry(settings, entry);
    record.codex = { ...codex, script, entries: next, disabled: undefined };
  });
}

export function removeFromCodex(draft: Draft, record: HookRecord): void {
  if (!record.codex) return;
  edit(draft, record, (settings, live) => {
    for (const entry of live) takeEntry(settings, entry);
  });
  record.codex = undefined;
}

function whyRefused(record: HookRecord, spec: Spec, { scope }: Layout): string | undefined {
  if (scope !== 'project') return 'only hooks of the project scope are registered there';
  return record.inProcess ? "--in-process makes it a module of Claude Code's" : whyNotInCodex(spec);
}

function refuseUnfit(record: HookRecord, spec: Spec, layout: Layout): void {
  const why = whyRefused(record, spec, layout);
  if (why)
    throw new UserError(
      `${record.name} cannot hold in Codex: ${why}. Nothing was changed.\nAdd it by itself, with --agent claude.`,
    );
}

/** For `add`. By default a hook that is in Codex stays there. */
export function registerInCodex(draft: Draft, record: HookRecord, spec: Spec, isWanted = Boolean(record.codex)): void {
  if (isWanted) {
    refuseUnfit(record, spec, draft.layout);
    record.codex ??= { script: record.script as string, entries: [] };
    syncCodex(draft, record, record.disabled ? 'off' : 'on');
  } else removeFromCodex(draft, record);
}

export function updateInCodex(draft: Draft, record: HookRecord, spec: Spec): void {
  if (!record.codex) return;
  refuseUnfit(record, spec, draft.layout);
  syncCodex(draft, record, record.disabled ? 'off' : 'as it is');
}

/** Undefined for a hook that was not added for Codex. */
export function stateInCodex(hook: {
  record: HookRecord;
  settingsFile: string;
}): 'registered' | 'disabled' | 'missing' | undefined {
  const { record } = hook;
  if (!record.codex) return undefined;
  const file = codexFile({ root: dirname(dirname(hook.settingsFile)) });
  const present = entriesIn(parseSource('project', file, readBytes(file)?.toString() ?? ''));
  const events = present.filter(({ handler }) => runsInCodex(record, handler.command)).map(({ event }) => event);
  if (events.length === 0) return record.disabled ? 'disabled' : 'missing';
  return record.codex.entries.every(({ event }) => events.includes(event)) ? 'registered' : 'missing';
}

/** For a project that uses Codex, when `--agent` was left out. */
export function codexHint(
  layout: Layout,
  hooks: readonly { record: HookRecord; spec: Spec; request: { codex?: boolean } }[],
): string[] {
  const isLeftOut = hooks.some(
    ({ record, spec, request }) => request.codex === undefined && !record.codex && !whyRefused(record, spec, layout),
  );
  const hint = 'This project has .codex/. For Codex CLI too, use --agent claude,codex.';
  return isLeftOut && existsSync(dirname(codexFile(layout))) ? [hint] : [];
}
