// Reads a failed hook's stderr, for scripts and failures that the rules of `validate` cannot see into.
import { type Ending, type Firing, nonEmpty, unlessReported } from './effect.ts';

const SCRIPT_NOT_FOUND =
  /(?:can't open file|cannot open|can't open|Cannot find module|Module not found|Failed to spawn:?) ['"`]?([^'"`\n]+?)['"`]?(?:: |$)|^(?:\S*\/)?(?:ba|z|da)?sh: (?:line \d+: |\d+: )?([^:\n]*\/[^:\n]*|[^:\n]+(?=: No such)): (?:No such file|not found)/m;

export const NOT_FOUND_RULES = [
  'script-not-found',
  'relative-script-path',
  'unquoted-placeholder',
  'placeholder-not-expanded',
  'unusable-shebang',
  'crlf-line-ends',
];

/** What is printed when a hook cannot run at all, the rules that find the same fault, and its fix. The first match wins. */
const SIGNS: readonly [sign: RegExp, rules: string | string[], explain: (match: string) => string][] = [
  [
    /\\r['’]|[^\n]\r['’:]|\^M/,
    'crlf-line-ends',
    () => 'Its script has CRLF line ends, which the system cannot run. Save it with LF line ends.',
  ],
  [
    /(\[\[: not found|Bad substitution|Syntax error: (?:"\("|redirection) unexpected|Illegal option -o pipefail|source: not found)/,
    'bash-syntax-in-sh',
    (sign) => `It uses bash syntax under /bin/sh (${sign}). Put it in a script that starts with #!/usr/bin/env bash.`,
  ],
  [
    /require is not defined in ES module/,
    'module-type-mismatch',
    () => 'It uses require in a .js file of a package whose type is "module". Name the file .cjs.',
  ],
  [
    /Unknown file extension "\.[cm]?ts"|ERR_NO_TYPESCRIPT/,
    [],
    () => 'This Node does not run TypeScript. Use Node 22.18 or later, or Bun, or write the hook as a .cjs file.',
  ],
  [
    /ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX\]: (.*?) (?:is|are) not supported/,
    [],
    (syntax) => `Node only strips types, so it cannot run a ${syntax}. Write that part as plain JavaScript.`,
  ],
  [
    /(\/dev\/std\w+): No such device or address|no such device or address(?:, open|:) '(\/dev\/std\w+)'/i,
    'stream-opened-by-name',
    (name) =>
      `It opens ${name}, which Linux cannot do for the sockets that Claude Code gives a hook. Use the open descriptor.`,
  ],
  [
    SCRIPT_NOT_FOUND,
    NOT_FOUND_RULES,
    (path) =>
      `${path} was not found. Check the path, and start it with "$CLAUDE_PROJECT_DIR", in double quotes, so that it works in any folder.`,
  ],
  [
    /['‘]?([^\s:'‘’]+)['’]?: (?:command )?not found|env: ['‘]?([^\s:'‘’]+)['’]?: No such file/,
    'program-not-found',
    (program) => `The program ${program} is not on PATH. Install it, or use one that everyone has.`,
  ],
  [
    /^\S*sh: (?:line \d+: |\d+: )?([^:\n]+): Permission denied/m,
    'script-not-executable',
    (path) => `${path} has no executable bit. Use chmod +x, or name its interpreter in the command.`,
  ],
  [
    /^(\w+): (?:illegal|invalid|unrecognized|unknown) option/m,
    'platform-specific-flag',
    (program) => `This system's ${program} lacks a flag that it uses. Keep to flags that GNU and BSD share.`,
  ],
  [
    /^\S+: (?:line )?\d+: (syntax error.*)/im,
    'syntax-error',
    (error) => `Its script does not parse: ${error}. Fix the script.`,
  ],
];

/** Why a hook could not do its work, and the fix. Empty if a rule says so already, undefined if stderr does not tell. */
export function failureCause({ stderr }: Ending, firing: Firing): string | undefined {
  const start = stderr.slice(0, 2000);
  for (const [sign, rules, explain] of SIGNS) {
    const match = sign.exec(start);
    if (match) return unlessReported(firing, rules, explain(match.slice(1).find(Boolean) ?? ''));
  }
  return undefined;
}

/** Signs that a hook failed or tried to block, although it printed nothing on stdout and ended with exit 0. */
export function hiddenFailures(stderr: string, firing: Firing): string[] {
  const { handler } = firing;
  if (handler?.type !== 'command' || !stderr.trim()) return [];
  const tail =
    !handler.args && /(?:\|\||;)\s*(?:true|:|exit 0)\s*$|\|\s*(?:tee|cat|head|tail)\b.*$/.exec(handler.command)?.[0];
  const missing = /([^\s:]+): (?:command )?not found$/m.exec(stderr.slice(0, 2000))?.[1];
  const unnoticed = `The program ${missing} is not on PATH, yet the hook exits 0 as if all were well. Install it, or check for it.`;
  const hidden = `The "${tail}" on its command line hides the script's exit code, so it cannot block. Remove it if it should.`;
  return nonEmpty(
    missing && unlessReported(firing, 'program-not-found', unnoticed),
    tail && !missing && unlessReported(firing, 'exit-code-hidden', hidden),
  );
}

/** Whether an exit 2 is the interpreter's own complaint, made before the script could decide anything. */
export function neverStarted({ stdout, stderr }: Ending): boolean {
  const complaint =
    /^\S*(?:python[\d.]*|sh): (?:\d+: )?(?:can't open|cannot open)|^\S[^:\n]*: (?:line )?\d+: (?:syntax error|set: Illegal option|Bad substitution)/i;
  return stdout.trim() === '' && complaint.test(stderr.slice(0, 2000));
}

/** Whether stderr holds a traceback, a stack trace, or a shell's complaint about a variable. */
export const hasCrashed = ({ stderr }: Ending): boolean =>
  /^Traceback \(most recent call|^ +at .*:\d+:\d+\)?$|^\w+Error: |: (unbound variable|parameter not set)$/m.test(
    stderr.slice(0, 2000),
  );
