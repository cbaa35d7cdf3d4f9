import type { HandlerReport, Outcome } from '../claude/contract/outcome.ts';

/** How Hookwright's runtimes report an error of their own, whether they then allow or block. */
const OWN_ERROR = /^Hook \S+ failed: .*/m;

/** What shells and interpreters say when a script breaks. They often exit 2, which Claude Code takes for a block. */
const BROKEN = [
  /^\S.{0,300}?: (?:line )?\d+: .{0,300}?(?:not found|No such file or directory|syntax error|cannot open|unbound variable|Bad substitution|Illegal option|Argument list too long).*/im,
  /^\S+: can't open file .*/m,
  /^jq: (?:parse )?error.*|^parse error: .*/m,
  /^Traceback \(most recent call last\):\n(?: .*\n)*(.*)/m,
];

export function isOwnError({ stderr = '' }: HandlerReport): boolean {
  return OWN_ERROR.test(stderr);
}

/** The line of a hook's stderr which shows that it broke. */
export function crashIn(stderr: string): string | undefined {
  const start = stderr.slice(0, 10_000).trim();
  // Only a match at the very start counts: a hook that blocks may quote the errors of a program that it ran.
  const found = BROKEN.map((pattern) => pattern.exec(start)).find((match) => match?.index === 0);
  return OWN_ERROR.exec(start)?.[0] ?? found?.[1] ?? found?.[0];
}

/** Why a handler is broken, whatever Claude Code made of its exit code. */
function crashOf({ stderr = '', failed, problems, why }: HandlerReport): string | undefined {
  const said = crashIn(stderr);
  if (said !== undefined || !failed) return said;
  const line = (/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim().split('\n')[0] ?? '').slice(0, 300);
  return `${problems[0] ?? why}${line && ` It said: ${line}`}`;
}

export function crashesOf(outcome: Outcome): string[] {
  return outcome.handlers.flatMap((report) => crashOf(report) ?? []);
}

const NO_FILE = /No such file|ENOENT|Cannot find module|No module named|No rule to make target|no justfile/i;

/** Hints for a hook that failed because the scratch project lacks something that the real one has. */
export function missingFileHints({ handlers }: Outcome): string[] {
  const said = handlers.map(({ stderr = '' }) => stderr.slice(0, 10_000)).join('\n');
  if (/not a git repository/.test(said)) return ['The scratch project is no repository. Give the case `git: true`.'];
  return NO_FILE.test(said)
    ? ['If the missing file is in your project, list it under `copy` in the case file, for the scratch project.']
    : [];
}
