// What a command handler can do, in terms that are the same for every language. The script rules read only this.
import type { FileSpan, TextFile } from './source-positions.ts';
import type { BranchCondition, Tag, Value } from './values.ts';

export type Language = 'sh' | 'bash' | 'python' | 'javascript' | 'jq';

/** When, and under which conditions, something happens. */
export interface ExecutionPoint {
  when: readonly BranchCondition[];
  time: number;
}

export interface Fact extends ExecutionPoint {
  at: FileSpan;
}

export interface Exit extends Fact {
  /** Undefined when only a run could tell. */
  code?: number;
  /** Where the number is written, if that is known. */
  codeAt?: FileSpan;
  /** `written`: an exit or a return. `thrown`: an uncaught error. `status`: a command's own result. */
  how: 'written' | 'thrown' | 'status';
  /** The command whose failure this is. */
  command?: Command;
  /** Why the code does not even leave its own script. */
  lost?: 'caught' | 'discarded';
  /** Whether it comes back from a script to the handler's own command line. */
  reachesCommandLine?: true;
}

/** One way in which the handler as a whole ends. */
export interface Ending extends ExecutionPoint {
  code?: number;
  exit?: Exit;
}

export interface Print extends Fact {
  value: Value;
  /** Where it arrives, after every redirection. */
  to: 'stdout' | 'stderr' | 'file' | 'nowhere';
  /** Where its own script sent it. */
  sentTo: 'stdout' | 'stderr';
  /** Shared by the alternatives that one statement can print. */
  statement: object;
  /** The command that prints, when the text is that command's own. */
  command?: Command;
}

export interface Command extends Fact {
  name: string;
  args: Value[];
  /** Where its piped input comes from. */
  input: readonly Tag[];
  /** Whether the script looks at its status. */
  tested: boolean;
  inBackground?: boolean;
  stdin?: Value;
  /** What the script has put into its environment. */
  exported?: readonly Value[];
  /** Whether Python or JavaScript lets it write to the script's own stdout. */
  sharesOutput?: boolean;
}

/** A pipeline in the shell. */
export interface Pipe extends Fact {
  /** The programs before its last stage, and the last program of that stage. */
  earlier: Command[];
  last?: Command;
  pipefail: boolean;
  status: Value;
  /** Whether the script looks at that status. */
  tested: boolean;
}

export interface ScriptFile extends TextFile {
  hasByteOrderMark: boolean;
  /** The words after `#!`. */
  shebang?: string[];
}

/** A file that is run, sourced or imported. */
export interface ScriptUse extends Fact {
  /** As the shell or Claude Code hands it over. */
  path: string;
  file: string;
  exists: boolean;
  /** Whether it depends on the folder that Claude is in. */
  relative: boolean;
  how: 'direct' | 'interpreted' | 'sourced' | 'imported';
  interpreter?: string;
  language?: Language;
  args: Value[];
  /** Absent when it is missing, binary or too large. */
  script?: ScriptFile;
  /** Whether the handler's own command line names it. */
  configured: boolean;
}

export interface VariableRead extends Fact {
  name: string;
  /** Whether the script is ready for it to be unset. */
  hasDefault: boolean;
  /** Whether `set -u` ends the script here if it is unset. */
  isRequired?: boolean;
}

export interface Pattern extends Fact {
  text: string;
  /**
   * `bash` is written straight after `=~`; `posix` reaches it through a variable. `basic` and `extended` are grep's. `plain` is compared as text,
   * `option` is taken for one, and `part` is text that is looked for anywhere in a command.
   */
  dialect: 'bash' | 'posix' | 'basic' | 'extended' | 'string' | 'plain' | 'option' | 'part';
}

/** A payload field that is tested against a text. */
export interface Comparison extends Fact {
  path: readonly string[];
  text: string;
  /** `quoted`: for equality, while the field still has its JSON quotes. `typed`: a flag with a text. */
  how: 'equal' | 'prefix' | 'quoted' | 'typed';
}

export interface WrittenRefusal {
  at: FileSpan;
  how: 'exit' | 'answer';
}

export interface Facts {
  launches: ScriptUse[];
  relativeReads: (Fact & { path: string })[];
  /** Claude Code's own streams, where they are opened as files. */
  streamsOpened: (Fact & { stream: 'stdin' | 'stdout' | 'stderr' })[];
  /** Programs looked up on PATH. */
  programs: (Fact & { name: string; tested: boolean })[];
  /** Whether the script changes PATH. */
  setsPath: boolean;
  /** Whether it sets variables whose names only a run could tell. */
  setsAnyVariable: boolean;
  /** Every simple test that some branch depends on. */
  tests: BranchCondition[];
  commands: Command[];
  pipes: Pipe[];
  /** Files that are written, or else read or tested for. */
  files: (Fact & { path: Value; isWritten: boolean })[];
  /** Variables that the script puts into its own environment. */
  exports: (Fact & { name: string; value?: Value })[];
  /** JSON that goes through an `echo` or a `printf` format that reads its backslashes. */
  unescapedJson: (Fact & { json: Value })[];
  exits: Exit[];
  endings: Ending[];
  prints: Print[];
  fields: (Fact & { path: readonly string[] })[];
  /** The fields that the script itself puts into the parsed payload, dotted. `*` stands for any. */
  addedFields: string[];
  /** Fields that are asked of the payload's text, which was never parsed. */
  unparsedReads: Fact[];
  comparisons: Comparison[];
  /** Each `exit 2` and each literal decision in the code, whether or not a run gets there. */
  writtenRefusals: WrittenRefusal[];
  /** Variables that neither Claude Code, the settings nor the script sets. */
  variables: VariableRead[];
  /** Reads of an argument that the handler does not pass. */
  missingArguments: Fact[];
  payloadReads: Fact[];
  /** Reads of stdin when the payload is gone: read before, or displaced by the script's own text. */
  emptyReads: (Fact & { cause: 'consumed' | 'displaced' })[];
  /** Inputs that are each other's fallback, as in `a || b`. */
  alternatives: (readonly Tag[])[];
  patterns: Pattern[];
  /** A folder's placeholder outside quotes. */
  unquoted: (Fact & { folder: string; isScript: boolean })[];
  bashisms: (Fact & { what: string; fatal: boolean; isConditional: boolean })[];
  /** Commands whose failure ends the script under `set -e`, though the script expects it. `without`: only if that is missing. */
  earlyEnds: (Fact & { without?: readonly Tag[] })[];
  syntaxErrors: (Fact & { problem: string; language: Language; certain: boolean })[];
  /** Names that the script uses and nothing defines. */
  undefinedNames: (Fact & { name: string; language: Language })[];
  /** `import` in a file that Node loads as CommonJS, or one of CommonJS's names in an ES module. */
  moduleMismatches: (Fact & { written: string; isCaught?: boolean })[];
  /** Imports that neither the language nor the project supplies, outside any `try`. */
  packages: (Fact & { name: string; language: Language; interpreter: string })[];
  /** Whether code ran that could not be read, so that it may do anything. */
  ranUnknownCode: boolean;
  /** Why the analysis stopped short, if it did. */
  unread: string[];
}

export function noFacts(): Facts {
  return {
    launches: [],
    relativeReads: [],
    streamsOpened: [],
    programs: [],
    setsPath: false,
    setsAnyVariable: false,
    tests: [],
    commands: [],
    pipes: [],
    files: [],
    exports: [],
    unescapedJson: [],
    exits: [],
    endings: [],
    prints: [],
    fields: [],
    addedFields: [],
    unparsedReads: [],
    comparisons: [],
    writtenRefusals: [],
    variables: [],
    missingArguments: [],
    payloadReads: [],
    emptyReads: [],
    alternatives: [],
    patterns: [],
    unquoted: [],
    bashisms: [],
    earlyEnds: [],
    syntaxErrors: [],
    undefinedNames: [],
    moduleMismatches: [],
    packages: [],
    ranUnknownCode: false,
    unread: [],
  };
}
