// Edits to single statements, in shell, Python and JavaScript. A statement of any other form gets none.
import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import type { Exit, Print } from '../../../../analysis/facts.ts';
import { type FileSpan, textAt } from '../../../../analysis/source-positions.ts';
import type { Edit } from '../../../rule.ts';

type Form = readonly [written: RegExp, replacement: string];

/** Rewrites a span by the first form that fits it. */
export function rewritten(at: FileSpan, ...forms: Form[]): Edit[] | undefined {
  const form = forms.find(([written]) => written.test(textAt(at)));
  return form && [{ ...at, replacement: textAt(at).replace(...form) }];
}

export const isSamePlace = (one: FileSpan, other: FileSpan): boolean =>
  one.in === other.in && one.offset === other.offset;

const lineBefore = ({ in: { text }, offset }: FileSpan): string =>
  text.slice(text.lastIndexOf('\n', offset) + 1, offset);

/** Whether a command has a line of a script, or a whole command line, to itself. */
export function standsAlone(at: FileSpan): boolean {
  const after = at.in.text.slice(at.offset + at.length);
  return /^\s*$|"command": *"$/.test(lineBefore(at)) && /^([ \t]*(\r?\n|$)|")/.test(after);
}

export function toExitTwo({ at, codeAt, how, command }: Exit): Edit[] | undefined {
  if (how === 'status')
    return command && standsAlone(at) ? rewritten(at, [/^[^"|>][^|>]*$/, '$& >&2 || exit 2']) : undefined;
  const startsStatement = /^\s*$|^\s*(if|elif|else)\b.*:\s*$/.test(lineBefore(at));
  const withMessage: Form = [/^sys\.exit\((\s*f?["'].*?),?\s*\)$/s, 'print($1, file=sys.stderr); sys.exit(2)'];
  return (
    rewritten(at, [/^((?:exit|return) +)\d+$/, '$12'], [/^((?:raise )?[\w.]*[eE]xit\(\s*)-?\d+(?=\s*\)$)/, '$12']) ??
    (codeAt && rewritten(codeAt, [/^\d+$/, '2'])) ??
    (startsStatement ? rewritten(at, withMessage) : undefined)
  );
}

export const toStderr = ({ at }: Print): Edit[] | undefined =>
  rewritten(
    at,
    [/^cat(?= +<<)/, 'cat >&2'],
    [/^(echo|printf) .*/s, '$& >&2'],
    [/^(print\(.*file *= *sys\.)stdout/s, '$1stderr'],
    [/^(print\(.*?)(,?\s*\))$/s, '$1, file=sys.stderr$2'],
    [/^console\.(log|info)(?=\()/, 'console.error'],
    [/^(sys|process)\.stdout(?=\.write)/, '$1.stderr'],
  );

export const toStdout = ({ at }: Print): Edit[] | undefined =>
  rewritten(
    at,
    [/^((?:echo|printf|jq|cat)\b.*?) *1?>&2/s, '$1'],
    [/^(print\(.*?),\s*file *= *sys\.stderr/s, '$1'],
    [/^(json\.dump\(.*sys\.)stderr/s, '$1stdout'],
    [/^console\.(error|warn)(?=\()/, 'console.log'],
    [/^(sys|process)\.stderr(?=\.write)/, '$1.stdout'],
  );

/** A quoted word for a handler's command line, escaped as its file needs. None in frontmatter. */
export function asCommandWord({ configured, handler }: AnalysedHook, at: FileSpan, word: string): Edit[] | undefined {
  if (at.in !== configured.source || !at.in.file.endsWith('.json') || !/^[\w./${}-]+$/.test(word)) return undefined;
  if (handler.args) return rewritten(at, [/^"[\w./-]+"$/, `"${word.replaceAll('$', '$$$$')}"`]);
  if (/\bcd\b|\s-c\s/.test(handler.command)) return undefined;
  return rewritten(at, [/^(\\"|'|)[\w./-]+\1$/, `\\"${word.replaceAll('$', '$$$$')}\\"`]);
}

/** Starts a relative path, written as one word or string in a script, with the project's folder. */
export function fromProject(at: FileSpan, path: string): Edit[] | undefined {
  const word = new RegExp(`(["'])${path.replaceAll('.', '\\.')}\\1|(?<![^\\s<])${path.replaceAll('.', '\\.')}(?!\\S)`);
  const rest = path.replace(/^\.\//, '');
  const { file, text } = at.in;
  if (!/^[\w./-]+$/.test(path)) return undefined;
  if (/\.(ba)?sh$/.test(file))
    return /\bcd\b/.test(text) ? undefined : rewritten(at, [word, `"$\${CLAUDE_PROJECT_DIR}/${rest}"`]);
  if (/\.[cm]?[jt]s$/.test(file)) return rewritten(at, [word, `process.env.CLAUDE_PROJECT_DIR + $1/${rest}$1`]);
  const os = /^import (\w+, *)*os\b(?! +as)/m.test(text) ? 'os' : '__import__($1os$1)';
  return file.endsWith('.py')
    ? rewritten(at, [word, `${os}.environ[$1CLAUDE_PROJECT_DIR$1] + $1/${rest}$1`])
    : undefined;
}
