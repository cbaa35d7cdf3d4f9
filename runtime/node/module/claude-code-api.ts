// The part of Claude Code's module API used here. Claude Code reads a module's source before it loads it,
// so every call is spelled `$.noun.method(…)`, and every event and variable name is a literal.

export type Fields = Readonly<Record<string, unknown>>;

export interface Engine {
  session: { cwd(): Promise<string>; root(): Promise<string> };
  env: { get(name: string): Promise<string | undefined> };
  fs: {
    exists(path: string): Promise<boolean>;
    stat(path: string, options: { resolve: true }): Promise<{ realPath?: string; kind: string; size: number }>;
    list(folder: string): Promise<{ name: string; kind: string; isLink: boolean }[]>;
    read(file: string): Promise<string>;
  };
  process: { run(argv: string[], options: { timeoutMs: number }): Promise<{ stdout: string }> };
  tool: { check(call: { tool: unknown; input: unknown }): Promise<{ decision: string; rule?: string }> };
  ui: { log(text: string): void };
}

/** A module's answer to an event. PreToolUse takes `deny`, `ask` and `allow`; the others take `block`. */
export interface Result {
  deny?: string;
  ask?: string;
  allow?: true;
  block?: string;
  updatedInput?: Fields;
  additionalContext?: string[];
}

export interface Next {
  /** Runs the other modules and the hooks from settings. For PreToolUse, that does not run the tool. */
  (e: Fields): Promise<Result>;
  event: string;
  /** In a `.catch` handler: why the hook failed. */
  error?: { kind: string; message?: string };
}

type Handler = ($: Engine, e: Fields, next: Next) => Result | undefined | Promise<Result | undefined>;

export type On = (event: string, handler: Handler) => { catch(handler: Handler): void };
