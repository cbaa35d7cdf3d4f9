import { closeSync, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ignore from 'ignore';
import { MEGABYTE } from '../support/read-text.ts';

/** A line of the repository that justifies a conclusion. The path is from the root, with forward slashes. */
export interface Evidence {
  file: string;
  line: number;
  text: string;
}

const DEEPEST_PROJECT = 3;
const MOST_FOLDERS = 2000;
const LONGEST_QUOTE = 200;
const MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements.*\.txt|Cargo\.toml|go\.mod|Gemfile|composer\.json|mix\.exs|pubspec\.yaml|pom\.xml|Package\.swift)$/;
/** Folders whose manifests describe something other than the repository's own code. */
const SKIPPED_FOLDERS =
  /^(\..*|_.*|node_modules|vendor|third[-_]?party|external|deps|target|dist|build|out|venv|tmp|(test-?)?(fixtures?|data)|tests?|e2e|examples?|samples?|demos?|templates?|playgrounds?|bench(es|marks?)?|fuzz|docs?)$/i;

/** Reads a repository's files, and never runs any. What cannot be read counts as absent. */
export class RepositoryFiles {
  /** The files that a reader gave up on, each with its cause. */
  readonly unread = new Map<string, string>();
  readonly #texts = new Map<string, string>();
  readonly #lines = new Map<string, string[]>();
  readonly #names = new Map<string, string[]>();
  readonly #matches = new Map<string, string[]>();
  readonly #stats = new Map<string, Stats | undefined>();
  #projects?: string[];

  constructor(
    readonly root: string,
    readonly rootOnly: boolean = false,
  ) {}

  /** The names in a folder, sorted. The root is `.`. */
  names(folder: string): string[] {
    const names = this.#names.get(folder) ?? (this.isFolder(folder) ? this.#list(folder) : []);
    this.#names.set(folder, names);
    return names;
  }

  /** The paths of a folder's files whose names match. */
  matching(folder: string, name: RegExp): string[] {
    const key = `${folder}\0${name}`;
    const paths =
      this.#matches.get(key) ??
      this.names(folder)
        .filter((each) => name.test(each))
        .map((each) => posix.join(folder, each))
        .filter((path) => this.has(path));
    this.#matches.set(key, paths);
    return [...paths];
  }

  has(file: string): boolean {
    return this.#stat(file)?.isFile() ?? false;
  }

  isFolder(path: string): boolean {
    return this.#stat(path)?.isDirectory() ?? false;
  }

  /** The first megabyte of a file, with plain line ends. */
  text(file: string): string {
    const text = this.#texts.get(file) ?? this.#read(file);
    this.#texts.set(file, text);
    return text;
  }

  lines(file: string): string[] {
    const lines = this.#lines.get(file) ?? this.text(file).split('\n');
    this.#lines.set(file, lines);
    return lines;
  }

  quote(file: string, line: number): Evidence {
    return { file, line, text: (this.lines(file)[line - 1] ?? '').trim().slice(0, LONGEST_QUOTE) };
  }

  /** The first line that matches and is no comment. By default, the first with a word in it. */
  find(file: string, pattern: RegExp = /\w/): Evidence | undefined {
    const index = this.lines(file).findIndex((line) => !/^\s*(#|\/\/)/.test(line) && pattern.test(line.slice(0, 5000)));
    return index < 0 ? undefined : this.quote(file, index + 1);
  }

  /** The root, and the folders below it that have a manifest of their own, such as a monorepo's workspaces. */
  get projects(): string[] {
    this.#projects ??= this.rootOnly ? ['.'] : this.#findProjects();
    return this.#projects;
  }

  #findProjects(): string[] {
    const ignored = ignore().add(this.text('.gitignore'));
    const folders = ['.'];
    for (const folder of folders) {
      if (folder !== '.' && folder.split('/').length >= DEEPEST_PROJECT) break;
      for (const name of this.names(folder)) {
        const path = posix.join(folder, name);
        if (folders.length >= MOST_FOLDERS || SKIPPED_FOLDERS.test(name) || !this.isFolder(path)) continue;
        if (!ignored.ignores(`${path}/`) && !this.names(path).includes('.git')) folders.push(path);
      }
    }
    return folders.filter((folder) => folder === '.' || this.names(folder).some((name) => MANIFEST.test(name)));
  }

  #stat(path: string): Stats | undefined {
    if (!this.#stats.has(path)) this.#stats.set(path, this.#statInside(path));
    return this.#stats.get(path);
  }

  /** A link that leaves the repository is not followed, as its lines would be quoted. */
  #statInside(path: string): Stats | undefined {
    try {
      const real = realpathSync.native(join(this.root, path));
      return `${real}${sep}`.startsWith(join(realpathSync.native(this.root), sep)) ? statSync(real) : undefined;
    } catch {
      return undefined;
    }
  }

  #list(folder: string): string[] {
    try {
      return readdirSync(join(this.root, folder)).sort();
    } catch {
      return [];
    }
  }

  #read(file: string): string {
    if (!this.has(file)) return '';
    try {
      const descriptor = openSync(join(this.root, file), 'r');
      const bytes = Buffer.allocUnsafe(MEGABYTE);
      const length = readSync(descriptor, bytes);
      closeSync(descriptor);
      return new TextDecoder().decode(bytes.subarray(0, length)).replace(/\r\n?/g, '\n');
    } catch (error) {
      this.unread.set(file, (error as Error).message);
      return '';
    }
  }
}

/** A folder and those above it, up to the root. */
export function upwardsFrom(folder: string): string[] {
  return folder === '.' || folder.startsWith('/') ? ['.'] : [folder, ...upwardsFrom(posix.dirname(folder))];
}

/** Where a path leads from a folder, without a closing slash. */
export function folderAt(from: string, path: string = '.'): string {
  return path.startsWith('/') ? path : posix.join(from, path).replace(/\/$/, '');
}

export function distinctEvidence(evidence: readonly (Evidence | undefined)[]): Evidence[] {
  const present = evidence.filter((each) => each !== undefined);
  return [...new Map(present.map((each) => [`${each.file}:${each.line}`, each])).values()];
}
