import type { Configuration, ConfiguredHandler, Source, ValuePath } from '../claude/config/model.ts';
import type { Outcome } from '../claude/contract/outcome.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { Host } from '../engines/real/find-host.ts';

/** The key of a handler that lists the rules to silence for it. The host ignores keys that it does not know. */
export const IGNORE_KEY = 'hookwrightIgnore';

/** `error`: the host demonstrably does not do what is written. `warning`: a likely mistake. `info`: taste. */
export type Severity = 'error' | 'warning' | 'info';

/** A file as it was read, without its byte-order mark. A `Source` is one. */
export interface TextFile {
  /** Absolute. */
  file: string;
  text: string;
}

/** A stretch of a file. */
export interface FileSpan {
  in: TextFile;
  offset: number;
  length: number;
}

/** New text for a stretch of a file. Only for a change that cannot alter what the author meant. */
export interface Edit extends FileSpan {
  replacement: string;
}

/** What `--fix` does: edit text, or give a file its run bit. */
export type Fix = Edit | { makeExecutable: string };

export interface Problem {
  at: FileSpan;
  /** What the host will do, and what to write instead. */
  message: string;
  /** Where this instance is surer, or less sure, than its rule. */
  severity?: Severity;
  /** The handler that it concerns. Needed only when `at` lies outside that handler's own object. */
  handler?: ConfiguredHandler;
  fix?: Fix;
}

export interface RuleContext {
  configuration: Configuration;
  /** The oldest host that the team uses, from `--min-version`. */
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

/** How the real host shows that the bad example fails and the good one works. */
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
  /** A paragraph of Markdown: what the host does, and what to write instead. */
  explanation: string;
  /** Draws this rule. */
  bad: FileTree;
  /** Draws no error or warning at all, and nothing from this rule. */
  good: FileTree;
  /** The `--min-version` under which the examples are checked. */
  exampleMinVersion?: string;
  /** Required of a rule that claims that the host ignores something, if the event can be fired headless. */
  proof?: HostProof;
  /** Whether some of its problems come with a fix. The bad example then has one. */
  fixable?: true;
  /** Whether it finds nothing without a host. */
  needsHost?: true;
  check(context: RuleContext): Iterable<Problem> | Promise<Iterable<Problem>>;
}

/** Where a value, or its key, stands in a configuration file. */
export function placeOf(source: Source, path: ValuePath, part: 'key' | 'value' = 'value'): FileSpan {
  const { offset, length } = source.locate(path, part);
  return { in: source, offset, length };
}
