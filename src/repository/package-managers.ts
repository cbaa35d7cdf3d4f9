import { posix } from 'node:path';
import { type Evidence, type RepositoryFiles, upwardsFrom } from './files.ts';

export interface Manager {
  name: string;
  /** Where its lockfile or setting lies. */
  folder: string;
  evidence: Evidence;
}

/** A file's name, and a line that it must hold. */
export type Clue = readonly [file: RegExp, line?: RegExp];

const NODE_MANAGERS: readonly (readonly [string, Clue])[] = [
  ...['pnpm', 'yarn', 'bun', 'npm'].map(
    (name) => [name, [/^package\.json$/, new RegExp(`"packageManager"\\s*:\\s*"${name}@`)]] as const,
  ),
  ['pnpm', [/^pnpm-(lock|workspace)\.yaml$/]],
  ['bun', [/^bun\.lockb?$/]],
  ['yarn', [/^yarn\.lock$/]],
  ['npm', [/^(package-lock|npm-shrinkwrap)\.json$/]],
];

const PYTHON_MANAGERS: readonly (readonly [string, Clue])[] = [
  ['uv', [/^uv\.lock$/]],
  ['poetry', [/^poetry\.lock$/]],
  ['pdm', [/^pdm\.lock$/]],
  ['pipenv', [/^Pipfile$/]],
  ['uv', [/^pyproject\.toml$/, /^\[+tool\.uv[\].]/]],
  ['poetry', [/^pyproject\.toml$/, /^\[tool\.poetry[\].]/]],
];

/** The evidence for a file whose presence is what counts: its first line, even if it is empty or binary. */
export function firstLineOf(files: RepositoryFiles, file: string): Evidence {
  if (file.endsWith('.lockb')) return { file, line: 1, text: files.quote(file, 1).text.replace(/[^ -~].*/s, '') };
  return files.find(file) ?? files.quote(file, 1);
}

export function evidenceFor(files: RepositoryFiles, folder: string, clues: readonly Clue[] = []): Evidence[] {
  return clues.flatMap(([name, line]) =>
    files.matching(folder, name).flatMap((file) => (line ? (files.find(file, line) ?? []) : firstLineOf(files, file))),
  );
}

function nearest(files: RepositoryFiles, start: string, known: typeof NODE_MANAGERS): Manager | undefined {
  for (const folder of upwardsFrom(start)) {
    for (const [name, clue] of known) {
      const [evidence] = evidenceFor(files, folder, [clue]);
      if (evidence) return { name, folder, evidence };
    }
  }
  return undefined;
}

export function packageManagerOf(files: RepositoryFiles, folder: string): Manager | undefined {
  return nearest(files, folder, NODE_MANAGERS);
}

export function pythonManagerOf(files: RepositoryFiles, folder: string): Manager | undefined {
  return nearest(files, folder, PYTHON_MANAGERS);
}

/** Yarn 2 and later keep no node_modules unless told to, so only `yarn` can start a package's program. */
export function usesPlugAndPlay(files: RepositoryFiles, folder: string): boolean {
  const manager = packageManagerOf(files, folder);
  if (manager?.name !== 'yarn') return false;
  const settings = posix.join(manager.folder, '.yarnrc.yml');
  const isModern = files.has(settings) || /yarn@(?!1\.)/.test(manager.evidence.text);
  return isModern && !files.find(settings, /^nodeLinker:\s*["']?(node-modules|pnpm)/);
}

/** The line that makes a package one of a project's dependencies. */
export function dependencyOn(files: RepositoryFiles, folder: string, name: string): Evidence | undefined {
  const inList = new RegExp(
    `(^|[[,])\\s*["']${name}(["'[<>=~!;@ ])(?!\\s*[:=]\\s)|^${name}\\s*=\\s*(["']|\\{.*version)`,
    'i',
  );
  return evidenceFor(files, folder, [
    [
      /^(package|composer)\.json$/,
      new RegExp(`"${name}"\\s*:\\s*"([\\^~<>=*\\d]|latest|next|catalog:|workspace:|npm:)`),
    ],
    [/^(pyproject\.toml|Pipfile|setup\.py)$/, inList],
    [/requirements.*\.(txt|in)$|^setup\.cfg$/, new RegExp(`^\\s*${name}\\s*($|[[<>=~!;#])`, 'i')],
    [/^Gemfile$|\.gemspec$/, new RegExp(`(gem|dependency)[ (]+["']${name}["']`)],
  ])[0];
}
