import type { FileSpan } from '../analysis/source-positions.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import type { Outcome } from '../claude/contract/outcome.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { Host } from '../engines/real/find-host.ts';

/** The key of a handler that lists the rules to silence for it. Claude Code ignores keys that it does not know. */
export const IGNORE_KEY = 'hookwrightIgnore';

/** `error`: Claude Code demonstrably does not do what is written. `warning`: a likely mistake. `info`: a matter of style. */
export type Severity = 'error' | 'warning' | 'info';

/** New text for a range in a file. */
export interface Edit extends FileSpan {
  replacement: string;
}

/** What `--fix` does: edit text, or give a file its executable bit. */
export type Fix = Edit | { makeExecutable: string };

export interface Problem {
  at: FileSpan;
  /** What Claude Code will do, and what to write instead. */
  message: string;
  /** Overrides the rule's severity, where this instance is more or less certain. */
  severity?: Severity;
  /** The handler that it concerns. Needed only when `at` lies outside that handler's own object. */
  handler?: ConfiguredHandler;
  /** Only a change that cannot alter what the author meant. */
  fix?: Fix;
  /** Edits that change what the hook does, towards its evident intent. `--fix --unsafe` makes all of them or none. */
  unsafeFix?: readonly Edit[];
  /** Only this machine may lack the thing. `validate` then gives a hint, and `doctor` a problem. */
  isAboutThisMachine?: boolean;
}

export interface RuleContext {
  configuration: Configuration;
  /** The oldest Claude Code that the team uses, from `--min-version`. */
  minVersion?: string;
  /** Absent under `--no-host`, and where none is installed. */
  host?: Host;
  /** What the rules before this one found in the same configuration. */
  found: readonly Problem[];
  /** Tells the user that something could not be checked, and why. */
  notChecked(note: string): void;
}

/** Files by their path in the project, or in the home after `~/`. Anything but text becomes JSON. */
export type FileTree = Readonly<Record<string, unknown>>;

/** How the real Claude Code shows that the bad example fails and the good one works. */
export interface HostProof {
  scenario: Scenario;
  /** What happens with each example. Lists and objects match in part, as in `toMatchObject`. */
  bad: Partial<Outcome>;
  good: Partial<Outcome>;
  /** A folder of the examples to load as a plugin. */
  pluginDir?: string;
}

export interface LintRule {
  /** In kebab case. It is printed with each finding and silences the rule, so it never changes. */
  id: string;
  severity: Severity;
  /** One line, for tables. */
  summary: string;
  /** A paragraph of Markdown: what Claude Code does, and what to write instead. */
  explanation: string;
  /** An example that this rule reports. */
  bad: FileTree;
  /** An example with no error or warning at all, and nothing from this rule. */
  good: FileTree;
  /** The `--min-version` under which the examples are checked. */
  exampleMinVersion?: string;
  /** Required of a rule that claims that Claude Code ignores something, if the event can be fired headless. */
  proof?: HostProof;
  /** Whether some of its problems come with a fix. The bad example then has one. */
  fixable?: true;
  /** Whether some of its problems come with an `unsafeFix`. */
  unsafelyFixable?: true;
  /** Whether it finds nothing without Claude Code. */
  needsHost?: true;
  check(context: RuleContext): Iterable<Problem> | Promise<Iterable<Problem>>;
}

/** By default a rule warns, its good example is a working guard, and the proof is that only that one blocks. */
export type RuleDescription = Omit<LintRule, 'check' | 'severity' | 'good'> &
  Partial<Pick<LintRule, 'severity' | 'good'>>;
