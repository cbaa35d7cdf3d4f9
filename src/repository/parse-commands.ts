import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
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
const LAUNCHER =
  /^((uv|poetry|pdm|pipenv|hatch|rye|pixi|pipx|coverage) run|uv tool run|uvx|npx|bunx|pnpx|(npm|pnpm|yarn|bundle|composer|mise) exec|(pnpm|yarn) dlx|bun x|python[\d.]* -m|go (run|tool)|xargs|env|cross-env|time|exec|nice|xvfb-run|nyc|c8|timeout \S+|php|(ba)?sh(?= [^-]))(?= )/;
/** The options of launchers that take the next word. */
const VALUED =
  /^(--(with|with-requirements|with-editable|group|only-group|no-group|extra|no-extra|spec|environment|python|package|project|directory|from|env-file|source|exclude|reporter|rcfile)|-[pPnI])$/;

/** `./node_modules/.bin/eslint`, `prettier@3`, `${PREFIX}ruff` and `mvdan.cc/gofumpt@latest` by their plain names. */
const plainName = (program: string): string => posix.basename(program.replace(/(?<=.)@[^/]*$|^\$\{\w+\}(?=\w)/g, ''));

function unwrap(all: string[]): Pick<Invocation, 'launcher' | 'launcherOptions' | 'words' | 'program'> {
  let words = all;
  const launchers: string[] = [];
  const launcherOptions: string[][] = [];
  for (;;) {
    const [launcher] = LAUNCHER.exec([plainName(words[0] ?? ''), ...words.slice(1)].join(' ')) ?? [];
    if (!launcher) break;
    launchers.push(launcher);
    words = words.slice(launcher.split(' ').length);
    while (/^(-|\w+=)/.test(words[0] ?? '')) launcherOptions.push(words.splice(0, VALUED.test(words[0] ?? '') ? 2 : 1));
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
