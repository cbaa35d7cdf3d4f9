// The files that a repository's check leaves out, and that its tool would still take when given one by name.
import { posix } from 'node:path';
import type { RepositoryFiles } from '../files.ts';
import { readDocument } from '../yaml-value.ts';
import { exitOnMatch, globsOfPattern, onOneLine } from './regex-to-globs.ts';
import type { Tool } from './tool.ts';

export interface Exclusion {
  /** In .gitignore's style, from the root. */
  globs: string[];
  /** Shell text to put before the command. */
  guard?: string;
}

/** What one use of a tool says: the values of its options, and its operands. */
export interface Arguments {
  values: [option: string, value: string][];
  operands: string[];
}

const BLACK_SKIPS = '/(_?build|buck-out|dist|\\.?venv)/';

/** A glob in .gitignore's style that starts in a folder, as globs from the root for it and all below it. */
function fromFolder(folder: string, glob: string): string[] {
  const plain = glob.replace(/^\.\//, '/');
  const path = posix.join('/', folder, /\/./.test(plain) ? '' : '**', plain).replace(/^\/(?=\*\*\/|[^/]+\/.)/, '');
  if (path.endsWith('/**')) return [path];
  if (path.endsWith('/')) return [`${path}**`];
  return /[^/]\.\w+$/.test(path) ? [path] : [path, `${path}/**`];
}

const byGlobs = (folder: string, globs: readonly string[]): Exclusion => ({
  globs: globs.filter((glob) => /^[^!#$]/.test(glob)).flatMap((glob) => fromFolder(folder, glob)),
});

export function byPattern(pattern: string, root: '' | '/' = '', folder: string = '.'): Exclusion {
  const globs = globsOfPattern(pattern, root);
  return globs ? byGlobs(folder, globs) : { globs: [], guard: exitOnMatch(pattern, root, folder) };
}

function sectionOf(text: string, name: string): string {
  return new RegExp(`^\\[${name}\\].*\\n([^]*?)(?=^\\[[[\\w]|$(?![^]))`, 'm').exec(text)?.[1] ?? '';
}

function tomlText(section: string, key: string): string | undefined {
  const value = `(?:'''\\n?([^]*?)'''|'(.*?)'|"""\\n?([^]*?)"""|"((?:\\\\.|[^"])*)")`;
  const [, long, short, ...escaped] = new RegExp(`^\\s*${key}\\s*=\\s*${value}`, 'm').exec(section) ?? [];
  return long ?? short ?? (escaped[0] ?? escaped[1])?.replace(/\\\n\s*|\\(["\\])/g, '$1');
}

const iniText = (section: string, key: string): string | undefined =>
  new RegExp(`^${key}\\s*[=:](.*(?:\\n(?:[ \\t#].*)?$)*)`, 'm').exec(section)?.[1]?.replace(/#.*/g, '');

const listed = (text: string = ''): string[] => text.split(/[,\s]+/).filter(Boolean);

type Reader = (files: RepositoryFiles, folder: string, given: (option: string) => string[]) => Exclusion[];

const ignoreOptions: Reader = (_, folder, given) => [byGlobs(folder, given('--ignore-pattern'))];

/** An option on the command line replaces the setting of the same name. */
const READERS: Readonly<Record<string, Reader>> = {
  black(files, folder, given) {
    const section = sectionOf(files.text(posix.join(folder, given('--config')[0] ?? 'pyproject.toml')), 'tool\\.black');
    const setting = (key: string): string | undefined =>
      given(`--${key}`)[0] ?? tomlText(section, key.replace('-', '[-_]'));
    return [setting('exclude') ?? BLACK_SKIPS, setting('extend-exclude'), given('--force-exclude')[0]].flatMap(
      (pattern) => (pattern ? byPattern(onOneLine(pattern, pattern.includes('\n')), '/', folder) : []),
    );
  },
  flake8(files, folder, given) {
    const section = [...given('--config'), 'setup.cfg', 'tox.ini', '.flake8']
      .map((file) => sectionOf(files.text(posix.join(folder, file)), 'flake8'))
      .find(Boolean);
    const patterns = ['exclude', 'extend-exclude'].flatMap((key) =>
      listed(given(`--${key}`)[0] ?? iniText(section ?? '', key.replace('-', '[-_]'))),
    );
    // Its `*` also matches slashes, and a pattern with any slash starts at the folder.
    const asGlob = (pattern: string): string =>
      pattern.includes('/')
        ? posix.join(
            '/',
            pattern.replace(/(?<=^|\/)\*+(?!$)(\/?)/g, (_, slash) => (slash ? '**/' : '**/*')),
          )
        : pattern;
    return [byGlobs(folder, patterns.map(asGlob))];
  },
  ruff: (_, folder, given) => [byGlobs(folder, [...given('--exclude'), ...given('--extend-exclude')].flatMap(listed))],
  eslint(files, folder, given) {
    // With an eslintrc, an ignored file is a warning, which `--max-warnings` counts and no option silences.
    if (given('--max-warnings').length === 0 || hasFlatConfig(files, folder))
      return ignoreOptions(files, folder, given);
    const inConfig = files.matching(folder, /^\.eslintrc(\.(json|ya?ml))?$/).flatMap((file) =>
      readDocument(files, file)
        .get('ignorePatterns')
        .list.map(({ text }) => text),
    );
    const inFile = files.lines(posix.join(folder, given('--ignore-path')[0] ?? '.eslintignore'));
    return [byGlobs(folder, ['.*', ...inConfig, ...inFile.map((line) => line.trim()), ...given('--ignore-pattern')])];
  },
  oxlint: ignoreOptions,
};

export function hasFlatConfig(files: RepositoryFiles, folder: string): boolean {
  return files.matching(folder, /^eslint\.config\./).length > 0;
}

/** What a tool's settings and arguments leave out only while it walks a folder. */
export function exclusionsOf(files: RepositoryFiles, tool: Tool, folder: string, used?: Arguments): Exclusion[] {
  const given = (option: string): string[] =>
    used?.values.flatMap(([name, value]) => (name === option ? value : [])) ?? [];
  const negated = used?.operands.filter((each) => each.startsWith('!')).map((each) => posix.join('/', each.slice(1)));
  return [byGlobs(folder, negated ?? []), ...(READERS[tool.name]?.(files, folder, given) ?? [])];
}

/** A list of globs without some files. A folder that `*` matches would bring all its files back, so folders are negated. */
export function without(globs: readonly string[], excluded: readonly string[]): string[] {
  if (excluded.length === 0) return [...globs];
  const folders = globs.some((glob) => /^[^!].*\/\*$|^\*$/.test(glob)) ? ['!*/'] : [];
  return [...new Set([...globs, ...folders, ...excluded.map((glob) => `!${glob}`)])];
}
