import type { HandlerGroup } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';

export interface HookFile {
  /** From the folder that holds the scripts, with forward slashes. */
  path: string;
  text: string;
  /** A `runtime` file is shared by all the hooks in the folder. */
  role: 'script' | 'cases' | 'runtime';
  executable?: boolean;
}

export interface Registration {
  event: EventName;
  group: HandlerGroup;
}

/** What a spec becomes: files to write, and entries for the settings. */
export interface BuiltHook {
  files: HookFile[];
  registrations: Registration[];
  /** The programs that every user of the hook must have. */
  needs: string[];
}
