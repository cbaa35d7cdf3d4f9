// A delivery is the way in which Claude Code gets to run a hook: an entry in a settings file, or a plugin module.
// Code that installs or inspects hooks asks `deliveryOf(hook)`, and does not test which one it is.
import type { BuiltHook } from '../../spec/built-hook.ts';
import type { Description } from '../../spec/describe.ts';
import type { LanguageName } from '../../spec/languages/language.ts';
import type { Spec } from '../../spec/schema.ts';
import type { Layout } from '../layout.ts';
import type { Draft } from '../plan.ts';
import type { HookRecord } from '../records.ts';
import type { Entry } from '../settings-entries.ts';

/** What a user can choose about a hook's script. */
export interface ScriptChoices {
  language?: LanguageName;
  observe?: boolean;
  bats?: boolean;
}

/** Lines that replace the usual next steps after `add`. */
export type Advice = Partial<Record<'sharing' | 'reload' | 'watch' | 'trust', string[]>>;

export interface Delivery {
  /** The `type` that `list` shows. */
  handlerType: 'command' | 'module';
  /** Whether the hook is started from a settings entry, and so depends on an interpreter on the machine. */
  startsProcess: boolean;
  /** Whether it must be seen to work in the user's Claude Code before anything is written. */
  needsTrial: boolean;
  /** The rule of `validate` whose findings concern all hooks of this delivery. */
  lintRule?: string;
  /** The only language that it takes. Throws on choices that it cannot meet. */
  requiredLanguage?(choices: ScriptChoices): LanguageName;
  /** The hook's files and entries, and any keys that the delivery adds to its install record. */
  build(
    spec: Spec,
    choices: ScriptChoices & { language: LanguageName },
    layout: Layout,
  ): BuiltHook & { recordKeys?: Partial<HookRecord> };
  describe?(usual: Description): Description;
  advice?(layout: Layout): Advice;
  /** Whether the hook is registered on disk, and its events. `found` are its entries in the settings. */
  registration(record: HookRecord, layout: Layout, found: readonly Entry[]): { isLive: boolean; events: string[] };
  disable(draft: Draft, record: HookRecord): void;
  enable(draft: Draft, record: HookRecord): void;
  /** Rewrites the files that follow from the scope's records. Call it once the scripts are in the draft. */
  sync?(draft: Draft): void;
  /** Outside the hooks' folder: the folders that the local scope keeps out of git. */
  privateFolders?(draft: Draft): string[];
  /** Outside the hooks' folder: the files that teammates need in git. */
  sharedFiles?(draft: Draft): string[];
}
