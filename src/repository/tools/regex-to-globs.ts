// The Python regular expressions with which black and pre-commit leave files out.
import { shellWord } from '../../support/shell-quote.ts';

const MOST_GLOBS = 60;
const TOKEN = /\(\?:|\\.|\[\^?\]?(?:\\.|[^\]])*\]|\.[*+]\??|./gs;

/** A pattern as one line that can stand inside another: without the spaces and comments of verbose mode. */
export function onOneLine(pattern: string, isVerbose: boolean = false): string {
  const [opening = '', flags = ''] = /^\s*\(\?([a-z]+)\)/.exec(pattern) ?? [];
  const body = pattern.slice(opening.length);
  const plain =
    isVerbose || flags.includes('x')
      ? body.replace(/(\\.|\[(?:\\.|[^\]])*\])|\s+|#.*/g, (_, kept) => kept ?? '')
      : body.replaceAll('\n', '\\n');
  return flags.includes('i') ? `(?i:${plain})` : plain;
}

/** Expands a pattern's alternatives into texts, with `*` for `.*`. Undefined if it uses any other regex feature. */
function choicesIn(tokens: string[]): string[] | undefined {
  const done: string[] = [];
  let open = [''];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '|') {
      done.push(...open);
      open = [''];
      continue;
    }
    let next: string[] | undefined;
    if (token === '(' || token === '(?:') next = choicesIn(tokens);
    else if (/^\.[*+]/.test(token)) next = ['*'];
    else if (/^\\?[./-]$|^[\w@^$]$/.test(token)) next = [token.slice(-1)];
    if (!next || open.length * next.length > MOST_GLOBS) return undefined;
    const endings = tokens[0] === '?' && tokens.shift() ? ['', ...next] : next;
    open = open.flatMap((start) => endings.map((end) => start + end));
  }
  return [...done, ...open];
}

function globsOfChoice(choice: string, root: string): string[] | undefined {
  const whole = `*${choice}*`.replace(/^\*\^/, '').replace(/\$\*$/, '').replace(/\*+/g, '*');
  if (whole === '' || (root === '' && whole.startsWith('/'))) return [];
  // A path that is known to start with a slash, as the globs below do.
  const path = whole.startsWith('*') || root === '/' ? whole : `/${whole}`;
  const [, folder, name = '', rest] = /^(\*\/?|\/[^*]*\/\*|\/)([^*^$]*)(\*?)$/.exec(path) ?? [];
  if (folder === undefined || (folder === '*/' && root !== '/')) return undefined;
  const start = folder === '/' ? '/' : folder === '*/' ? '**/' : `${folder.slice(0, -1)}**/*`;
  if (name.endsWith('/')) return rest ? [`${start}${name}**`] : undefined;
  if (name === '') return [start.replace(/\/\*$/, '')];
  return rest ? [`${start}${name}*`, `${start}${name}*/**`] : [start + name];
}

/** Globs for the files in whose path a pattern is found. `root` is what a path starts with: black's has a slash. */
export function globsOfPattern(pattern: string, root: '' | '/'): string[] | undefined {
  const globs = choicesIn(pattern.match(TOKEN) ?? [])?.map((choice) => globsOfChoice(choice, root));
  return globs?.every((each) => each !== undefined) ? [...new Set(globs.flat())] : undefined;
}

/** Shell text that ends a command early for such a file. It is for the patterns that no glob can spell. */
export function exitOnMatch(pattern: string, root: '' | '/', folder: string): string {
  const path = `"${root}" + os.path.relpath(os.path.realpath(file), folder).replace(os.sep, "/")`;
  const program = `import os, re, sys; _, pattern, folder, file = sys.argv; print(bool(re.search(pattern, ${path})))`;
  const words = [program, pattern, folder].map(shellWord).join(' ');
  return `excluded=$(python3 -I -c ${words} {file}) || exit 127; [ "$excluded" = False ] || exit 0; `;
}
