import type { InterpreterState, Process } from '../interpreter-state.ts';
import type { Code, FileSpan } from '../source-positions.ts';
import { type Cell, constant, fixedCell, unknown, type Value } from '../values.ts';

/** Variables that the shell or any login sets. */
const ALWAYS_SET =
  /^(BASH\w*|COLUMNS|EPOCH\w+|E?UID|FUNCNAME|HOSTNAME|IFS|LINENO|MAPFILE|OLDPWD|OPT(ARG|IND)|OSTYPE|PATH|PIPESTATUS|PPID|RANDOM|REPLY|SECONDS|SHELL|USER|\W|_)$/;

/** One shell or subshell. Functions and sourced files share their caller's. */
export class Shell {
  /** The global variables, then the local ones of each running function. */
  scopes = [new Map<string, Cell>()];
  functions = new Map<string, (shell: Shell) => Value>();
  exported = new Set<string>();
  options = new Set<string>();
  traps = new Map<string, Code>();
  status: Value = constant(0);
  /** The last command, if `set -e` would have ended the script on its failure. */
  unguarded?: FileSpan;
  /** The status of the last `$(…)`, which is also that of a bare assignment. */
  substitutionStatus?: Value;
  /** The status of the last background job. */
  lastJob?: Value;
  /** Whether a failure here is looked at, as in `if` or before `||`. */
  tested = false;
  /** Whether `args` are the script's own, not a function's. */
  atTopLevel = true;
  inLoop = false;

  constructor(
    readonly state: InterpreterState,
    public process: Process,
    public code: Code,
    public args: Value[] | undefined,
    readonly isBash: boolean,
    /** `$0`. */
    readonly name: Value,
  ) {}

  subshell(changes: Partial<Process> = {}): Shell {
    const child = new Shell(this.state, { ...this.process, ...changes }, this.code, this.args, this.isBash, this.name);
    child.scopes = [
      new Map(this.scopes.flatMap((scope) => [...scope].map(([name, cell]) => [name, [...cell]] as const))),
    ];
    child.functions = new Map(this.functions);
    child.exported = new Set(this.exported);
    child.options = new Set(this.options);
    const { status, tested, atTopLevel } = this;
    return Object.assign(child, { status, tested, atTopLevel });
  }

  place({ pos, end }: { pos: number; end: number }): FileSpan {
    return this.code.place(pos, end);
  }

  /** Runs `body` with some of the state changed, and puts that back. */
  with<Result>(changes: Partial<Shell>, body: () => Result): Result {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, this[key as keyof Shell]]));
    Object.assign(this, changes);
    const result = body();
    Object.assign(this, before);
    return result;
  }

  own(name: string): Value | undefined {
    const cell = this.scopes.findLast((scope) => scope.has(name))?.get(name);
    if (!cell) return undefined;
    const value = this.state.flow.read(cell, this.process.env(name) ?? unknown());
    if (value.kind === 'either') this.state.noteAlternatives(value);
    return value;
  }

  get(name: string, at: FileSpan, hasDefault: boolean = false): Value {
    if (name === '?') {
      if (this.unguarded) this.state.facts.earlyEnds.push(this.state.fact(this.unguarded));
      for (const pipe of this.state.facts.pipes) pipe.tested ||= pipe.status === this.status;
      return this.status;
    }
    if (name === '$' || name === 'BASHPID') return unknown(['pid']);
    if (name === '#' && this.atTopLevel && this.args?.length === 0) this.state.missingArgument(at);
    if (name === '#') return this.args ? constant(this.args.length) : unknown();
    if (name === '0') return this.name;
    if (name === 'BASH_SOURCE' && this.code.file) return constant(this.code.file);
    if (name === 'PWD') return this.process.cwd ? constant(this.process.cwd) : unknown();
    if (/^\d+$/.test(name)) {
      if (!this.args) return unknown();
      return this.args[Number(name) - 1] ?? (this.atTopLevel ? this.state.missingArgument(at) : constant(''));
    }
    const known = this.own(name) ?? (ALWAYS_SET.test(name) ? unknown() : undefined);
    return known ?? this.state.variable(this.process, name, at, hasDefault, this.options.has('u') && !hasDefault);
  }

  set(name: string, value: Value, isLocal: boolean = false): void {
    if (name === 'PATH') this.state.facts.setsPath = true;
    if (isLocal) this.scopes.at(-1)?.set(name, fixedCell(value));
    else {
      const scope = this.scopes.findLast((one) => one.has(name)) ?? this.scopes[0];
      const cell = scope?.get(name) ?? [];
      scope?.set(name, cell);
      this.state.flow.write(cell, value);
    }
  }

  /** The process of a command that this shell starts. */
  child(assigned: ReadonlyMap<string, Value>): Process {
    const { env } = this.process;
    const isPassed = (name: string): boolean => this.exported.has(name) || this.options.has('a') || Boolean(env(name));
    const cells = [...this.exported].flatMap((name) => this.scopes.flatMap((scope) => scope.get(name) ?? []));
    return {
      ...this.process,
      exported: [...assigned.values(), ...cells.map(({ value }) => value)],
      env: (name) => assigned.get(name) ?? (isPassed(name) ? this.own(name) : undefined) ?? env(name),
    };
  }
}
