import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { among, entryFor } from '../../runtime/node/shell/options.ts';
import { WRAPPERS } from '../../runtime/node/shell/wrappers.ts';
import { shellWord } from '../support/shell-quote.ts';
import { type Evidence, folderAt, type RepositoryFiles } from './files.ts';
import type { Script } from './script.ts';

/** One simple command of a script. */
export interface Invocation {
  /** As written. */
  text: string;
  /** What starts the program, such as `uv run`. Empty for a bare command. */
  launcher: string;
  /** The launcher's options, each with its value. */
  launcherOptions: string[][];
  /** The program's own name, and its arguments. */
  words: string[];
  /** The program as written, which may be a path. */
  program: string;
  folder: string;
  /** It means the same outside its script: it has no variable or template, and its failure counts. */
  isSelfContained: boolean;
  evidence: Evidence;
  script: Script;
}

/** The templates of GitHub, CircleCI, just and Task. */
const TEMPLATE = /\$?\{\{.*?\}\}|<< *(parameters|pipeline)\..*?>>/g;
/** The wrappers that a check is looked for behind. Others, such as sudo, start setup steps. */
const CHECK_WRAPPERS =
  'uv poetry pdm pipenv hatch rye pixi pipx uvx npx bunx pnpx npm pnpm yarn bun bundle composer mise ' +
  'env cross-env time exec nice xvfb-run timeout';
/** Interpreters and coverage tools, which the table of wrappers lacks. */
const OTHER_LAUNCHER =
  /^(coverage run|uv tool run|python[\d.]* -m|go (run|tool)|xargs|nyc|c8|php|(ba)?sh(?= [^-]))(?= )/;
const OTHER_VALUED = `--source --exclude --reporter --rcfile -P -n -I ${WRAPPERS.uvx?.valued}`;

/** `./node_modules/.bin/eslint`, `prettier@3`, `${PREFIX}ruff` and `mvdan.cc/gofumpt@latest` by their plain names. */
const plainName = (program: string): string => posix.basename(program.replace(/(?<=.)@[^/]*$|^\$\{\w+\}(?=\w)/g, ''));

/** The launcher that a command starts with, and those of its options that take a value. */
function launcherIn([program = '', ...args]: string[]): { launcher?: string; valued?: string } {
  const words = [plainName(program), ...args];
  const [other] = OTHER_LAUNCHER.exec(words.join(' ')) ?? [];
  if (other) return { launcher: other, valued: OTHER_VALUED };
  const wrapper = among(words[0], CHECK_WRAPPERS) && entryFor(WRAPPERS, plainName(program));
  if (!wrapper || (wrapper.subcommands && !among(args[0], wrapper.subcommands))) return {};
  const length = wrapper.subcommands || wrapper.skip ? 2 : 1;
  return words.length > length ? { launcher: words.slice(0, length).join(' '), valued: wrapper.valued } : {};
}

function unwrap(all: string[]): Pick<Invocation, 'launcher' | 'launcherOptions' | 'words' | 'program'> {
  let words = all;
  const launchers: string[] = [];
  const launcherOptions: string[][] = [];
  for (;;) {
    const { launcher, valued = '' } = launcherIn(words);
    if (!launcher) break;
    launchers.push(launcher);
    words = words.slice(launcher.split(' ').length);
    while (/^(-|\w+=)/.test(words[0] ?? '')) launcherOptions.push(words.splice(0, among(words[0], valued) ? 2 : 1));
  }
  const [program = '', ...args] = words;
  return { launcher: launchers.join(' '), launcherOptions, program, words: [plainName(program), ...args] };
}

/** Folded YAML and escaped JSON move a command off its counted line, so the line is checked for its first words. */
function lineOf(files: RepositoryFiles, { file, lines: [first, last], text }: Script, { pos, end }: Command): number {
  const counted = Math.min(last, first + text.slice(0, pos).split('\n').length - 1);
  const opening = text.slice(pos, end).split(/\s/, 2).join(' ');
  const lines = files.lines(file);
  if (lines[counted - 1]?.includes(opening)) return counted;
  const found = lines.slice(first - 1, last).findIndex((line) => line.includes(opening));
  return found < 0 ? counted : first + found;
}

/** The simple commands of a script, in order, each with the folder that it runs in. */
export function invocationsIn(files: RepositoryFiles, script: Script): Invocation[] {
  // A variable of the same length, so that positions still hold.
  const source = script.text.replace(TEMPLATE, (template) => '$'.padEnd(template.length, 'T'));
  const found: Invocation[] = [];
  let folder = script.folder;

  function take(command: Command, isOptional: boolean): void {
    const words = command.name ? [command.name, ...command.args] : [];
    const values = words.map((word) => (word.type === 'Word' ? word.value : word.text));
    const [name, first = '', second] = values;
    if (name === 'cd' || name === 'pushd') folder = first === '-' ? script.folder : folderAt(folder, first);
    else if (name === 'popd') folder = script.folder;
    else if (/^(ba)?sh$/.test(name ?? '') && /^-\w*c$/.test(first) && second) {
      found.push(...invocationsIn(files, { ...script, text: second, folder }));
    } else if (name) {
      const text = source.slice(command.pos, words.at(-1)?.end).replace(/\s*\\\n\s*/g, ' ');
      const isSelfContained =
        !isOptional && !script.getsFileNames && !/[$`]/.test(text.replace(/'[^']*'/g, '')) && !/\$T/.test(text);
      const evidence = files.quote(script.file, lineOf(files, script, command));
      found.push({ ...unwrap(values), text, folder, isSelfContained, evidence, script });
    }
  }

  function visit(node: SyntaxNode, isOptional: boolean): void {
    const before = folder;
    if (node.type === 'Command') take(node, isOptional);
    const mayFail = node.type === 'AndOr' && /\|\|\s*(true|:|exit 0)$/.test(source.slice(node.pos, node.end));
    forEachChild(node, (child) => visit(child, isOptional || mayFail || node.type === 'CommandExpansion'));
    if (node.type === 'Subshell' || node.type === 'CommandExpansion') folder = before;
  }

  visit(parse(source), false);
  return found;
}

/** A command that starts at the root and runs in a folder. */
export function inFolder(folder: string, command: string): string {
  return folder === '.' ? command : `cd ${shellWord(folder.replace(/^-/, './-'))} && ${command}`;
}
