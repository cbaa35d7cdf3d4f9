// This condition approves without asking, so it accepts a small grammar and does not use the lenient shell analysis.
import { baseName, joinPath, pathBelow, spellingsOf } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { commandLineOf } from '../shell/analyse.ts';
import { commandOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { matchesExactly, parsePatterns } from '../shell/patterns.ts';
import { type PlainCommand, plainCommands } from '../shell/plain-commands.ts';
import { hasWildcard } from '../shell/wildcards.ts';
import { readingOf } from './read-only-programs.ts';
import { secretFileMatcher, showsSecrets } from './secret-files.ts';

const LONGEST_LINE = 10_000;
/** A file named like a flag can come out of a glob, so only programs with no flag that writes or runs may get one. */
const TAKES_GLOBS = 'ls wc du stat cat head tail grep';

class Reviewer {
  private readonly place: Place;
  private readonly extra: readonly string[];
  private readonly root: string;
  private readonly secret: (path: string, isFolder?: boolean) => string | undefined;
  /** Every folder that the shell may be in, since a `cd` can fail or stand in a subshell. */
  private folders: string[];

  constructor(place: Place, extra: readonly string[]) {
    this.place = place;
    this.extra = extra;
    this.root = spellingsOf(place.projectDir, place).at(-1) ?? '';
    this.secret = secretFileMatcher(place);
    this.folders = [joinPath(place.cwd || place.projectDir)];
  }

  /** Where an argument may lie below the project's root, links followed; undefined for a place outside. */
  private placesOf(arg: string): (string | undefined)[] {
    return this.folders.map((folder) =>
      pathBelow(spellingsOf(joinPath(folder, arg), this.place).at(-1) ?? '', this.root),
    );
  }

  private isInProject(arg: string): boolean {
    const names = arg.split('/');
    // `link/..` is the parent of the link's target, and `.*` can expand to `..`.
    const unclear = names.some(
      (name, at) => (name === '..' && at > 0 && names[at - 1] !== '..') || (name[0] === '.' && hasWildcard(name)),
    );
    return !unclear && !arg.includes('\\') && !this.placesOf(arg).includes(undefined);
  }

  private mayShow(arg: string): boolean {
    // A glob must end in a fixed extension, or it might reach a key.
    if (hasWildcard(arg) && !/\*\.\w+$/.test(baseName(arg))) return false;
    return this.isInProject(arg) && !this.folders.some((folder) => this.secret(joinPath(folder, arg)));
  }

  private showsNoSecrets(program: string, args: string[], isPiped = false): boolean {
    const stdin = isPiped ? 'piped' : undefined;
    return !this.folders.some((folder) => showsSecrets({ ...commandOf(program, args, folder), stdin }, this.place));
  }

  private acceptsRedirect({ operator, target }: PlainCommand['redirects'][number]): boolean {
    if (target.isGlob) return false;
    if (operator === '<') return this.mayShow(target.value) && this.showsNoSecrets('cat', ['--', target.value]);
    return operator === '>&' ? among(target.value, '1 2') : target.value === '/dev/null';
  }

  accepts({ words: [name, ...words], redirects, isPiped }: PlainCommand): boolean {
    if (!name || !redirects.every((redirect) => this.acceptsRedirect(redirect))) return false;
    const program = name.value;
    const args = words.map(({ value }) => value);
    const globs = words.flatMap(({ value, isGlob }) => (isGlob ? value : []));
    if ((globs.length > 0 && !among(program, TAKES_GLOBS)) || !this.isInProject('.')) return false;
    if (program === 'cd') {
      const [target = '-'] = args;
      if (args.length !== 1 || target[0] === '-' || !this.mayShow(target) || this.folders.length > 8) return false;
      this.folders = [...new Set(this.folders.flatMap((folder) => [folder, joinPath(folder, target)]))];
      return true;
    }
    // The configuration of a repository in a subfolder can name programs for git to run.
    if (program === 'git' && this.folders.length > 1) return false;
    // A glob in the place of a pattern or an option's value can spill over into the files.
    if (among(program, 'grep head tail') && !globs.every((arg) => this.mayShow(arg.replace(/^--\w[\w-]*=/, ''))))
      return false;
    const reading = readingOf(program, args);
    if (!reading) return this.isExtra(program, args);
    const { contents = [], names = [], trees = [] } = reading;
    // The root is where .env lies, so without a look at the disk a search of every file there is not approved.
    return (
      contents.every((arg) => this.mayShow(arg)) &&
      names.every((arg) => this.isInProject(arg)) &&
      (this.place.list !== undefined || trees.every((arg) => !this.placesOf(arg).includes(''))) &&
      this.showsNoSecrets(program, args, isPiped)
    );
  }

  private isExtra(program: string, args: string[]): boolean {
    const command = { program, args, cwd: this.folders.at(-1) ?? '', stdin: undefined };
    const listed = parsePatterns(this.extra, this.place).some((pattern) =>
      matchesExactly({ ...pattern, program: pattern.name }, command, this.place),
    );
    const files = args.map((arg) => arg.replace(/^-[\w-]*=?/, ''));
    return (
      listed &&
      files.every((arg) => this.mayShow(arg)) &&
      this.showsNoSecrets('cat', files) &&
      this.showsNoSecrets(program, args)
    );
  }
}

/** The command line, if every part of it provably only reads inside the project. `extraPatterns` adds commands. */
export function readOnly(call: ToolCall, place: Place, extraPatterns: readonly string[] = []): string | undefined {
  const line = commandLineOf(call);
  // The grammar is bash's, and leaving the sandbox is more than reading.
  if (!among(call.tool_name, 'Bash Monitor Shell') || call.tool_input.dangerouslyDisableSandbox) return undefined;
  // Control characters and unusual spaces can make a shell split the line differently from the parser.
  if (line.length > LONGEST_LINE || /[^\P{Cc}\n\t]|[^\S \n\t]|\\\n/u.test(line)) return undefined;
  const reviewer = new Reviewer(place, extraPatterns);
  return plainCommands(line)?.every((command) => reviewer.accepts(command)) ? line : undefined;
}
