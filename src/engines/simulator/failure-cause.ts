import type { Ending } from './effect.ts';

const SCRIPT_NOT_FOUND =
  /(?:can't open file|cannot open|can't open|Cannot find module|Module not found|Failed to spawn:?) ['"`]?([^'"`\n]+?)['"`]?(?:: |$)|^(?:\S*\/)?(?:ba|z|da)?sh: (?:line \d+: |\d+: )?([^:\n]*\/[^:\n]*): (?:No such file|not found)/m;

/** What interpreters and shells print when a hook cannot run at all, and what that means. The first match wins. */
const CAUSES: readonly [RegExp, (match: string) => string][] = [
  [
    /\\r['’]|[^\n]\r['’:]|\^M/,
    () => 'Its script has CRLF line ends, which the system cannot run. Save it with LF line ends.',
  ],
  [
    /(\[\[: not found|Bad substitution|Syntax error: (?:"\("|redirection) unexpected|Illegal option -o pipefail|source: not found)/,
    (sign) => `It uses bash syntax under /bin/sh (${sign}). Put it in a script that starts with #!/usr/bin/env bash.`,
  ],
  [
    /require is not defined in ES module/,
    () => 'It uses require in a .js file of a package whose type is "module". Name the file .cjs.',
  ],
  [
    /(\/dev\/std\w+): No such device or address|no such device or address(?:, open|:) '(\/dev\/std\w+)'/i,
    (name) =>
      `It opens ${name}, which Linux cannot do for the sockets that Claude Code gives a hook. Use the open descriptor.`,
  ],
  [
    SCRIPT_NOT_FOUND,
    (path) =>
      `${path} was not found. Check the path, and start it with "$CLAUDE_PROJECT_DIR", in double quotes, so that it holds in any folder.`,
  ],
  [
    /['‘]?([^\s:'‘’]+)['’]?: (?:command )?not found|env: ['‘]?([^\s:'‘’]+)['’]?: No such file/,
    (program) => `The program ${program} is not on PATH. Install it, or use one that everyone has.`,
  ],
  [
    /^\S*sh: (?:line \d+: |\d+: )?([^:\n]+): Permission denied/m,
    (path) => `${path} has no run bit. Use chmod +x, or name its interpreter in the command.`,
  ],
  [
    /^(\w+): (?:illegal|invalid|unrecognized|unknown) option/m,
    (program) => `This system's ${program} lacks a flag that it uses. Keep to flags that GNU and BSD share.`,
  ],
  [/^\S+: (?:line )?\d+: (syntax error.*)/im, (error) => `Its script does not parse: ${error}. Mend the script.`],
];

/** Why a hook could not do its work, and the fix, where its stderr tells. */
export function failureCause({ stderr }: Ending): string | undefined {
  const start = stderr.slice(0, 2000);
  for (const [sign, explain] of CAUSES) {
    const match = sign.exec(start);
    if (match) return explain(match.slice(1).find(Boolean) ?? '');
  }
  return undefined;
}

/** Whether an exit 2 is the interpreter's own complaint, made before the script could decide anything. */
export function neverStarted({ stdout, stderr }: Ending): boolean {
  const complaint =
    /^\S*(?:python[\d.]*|sh): (?:\d+: )?(?:can't open|cannot open)|^\S[^:\n]*: (?:line )?\d+: (?:syntax error|set: Illegal option|Bad substitution)/i;
  return stdout.trim() === '' && complaint.test(stderr.slice(0, 2000));
}
