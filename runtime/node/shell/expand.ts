// Turns words into arguments: braces, tildes, variables, substitutions and word splitting. Globs stay as written.
import {
  type Assignment,
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  parse,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { baseName, joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { lookUp, type Shell } from './model.ts';
import { among } from './options.ts';
import { filled, isKnown, SOMETHING, sealed, unknownVariable } from './values.ts';

/** What expansion needs from the walk. */
export interface Expander {
  shell: Shell;
  place: Place;
  /** Walks a substitution and gives what it prints. */
  substitute(script: ParsedScript | undefined): string;
  /** Gives the name of a file with this content. */
  fileHolding(content: string): string;
  /** Counts work against the walk's limit. */
  spend(characters: number): void;
}

function variable(name: string, { shell, place }: Expander): string[] | undefined {
  if (name === '@' || name === '*') return shell.positional;
  if (name === 'SHELL' || name === 'BASH') return ['/bin/bash'];
  if (/^[1-9]\d*$/.test(name)) return shell.positional[Number(name) - 1]?.split('\0');
  const assigned = lookUp(shell.variables, name);
  if (assigned) return assigned;
  if (name === 'PWD') return [sealed(shell.cwd)];
  if (among(name, 'HOME USERPROFILE')) return [sealed(joinPath(place.homeDir))];
  if (among(name, 'TMPDIR TMP TEMP RUNNER_TEMP')) return [sealed(joinPath(place.tempDir))];
  if (name === 'CLAUDE_PROJECT_DIR') return [sealed(joinPath(place.projectDir))];
  if (among(name, 'USER LOGNAME USERNAME')) return [sealed(baseName(joinPath(place.homeDir)))];
  return among(name, '$ ! ? # 0 RANDOM UID PPID') ? [SOMETHING] : undefined;
}

function unknownValue(name: string, { shell }: Expander): string {
  return shell.strict || shell.checked.has(name) ? filled(unknownVariable(name)) : unknownVariable(name);
}

/** The few `${NAME%pattern}` forms that take a path apart. */
const REMOVALS = new Map<string, (path: string) => string>([
  ['%/', (path) => path.replace(/\/$/, '')],
  ['%/*', (path) => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : path)],
  ['##*/', baseName],
]);

/** Walks the substitutions in a node whose value we do not work out. */
function skim(node: SyntaxNode, expander: Expander): void {
  forEachChild(node, (child) => (child.type === 'Script' ? expander.substitute(child) : skim(child, expander)));
}

function parameter(part: ParameterExpansionPart, expander: Expander): string[] {
  const { operation, index, prefix } = part;
  const all = variable(part.parameter, expander);
  const unknown = [unknownValue(part.parameter, expander)];
  const values = index && /^\d+$/.test(index.text) ? all?.slice(Number(index.text), Number(index.text) + 1) : all;
  if (!prefix && operation?.type === 'Default') {
    const operand = expandText(operation.operand, expander);
    if (operation.operator.endsWith('?')) return (values ?? unknown).map(filled);
    if (operation.operator.endsWith('+')) return [operand];
    return values?.some(Boolean) ? values : [operand || (unknown[0] ?? '')];
  }
  skim(part, expander);
  if (prefix) return [SOMETHING];
  if (!operation || !values) return values ?? unknown;
  const removal = operation.type === 'Remove' && REMOVALS.get(operation.operator + operation.operand.text);
  return removal ? values.map(removal) : [SOMETHING];
}

/** The values of one part: several only for `$@` and arrays. */
function valuesOf(part: WordPart, expander: Expander): string[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString':
      return fieldsOf(part.parts, expander, false);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), expander) ?? [unknownValue(part.text.slice(1), expander)];
    case 'ParameterExpansion':
      return parameter(part, expander);
    case 'CommandExpansion':
      return [expander.substitute(part.script).trimEnd()];
    case 'ProcessSubstitution':
      return [expander.fileHolding(expander.substitute(part.script))];
    default:
      skim(part, expander);
      if (part.type === 'ArithmeticExpansion') return [SOMETHING];
      // `!(keep)` is everything but a few names.
      return [part.type === 'ExtendedGlob' && part.operator === '!' ? '*' : part.text];
  }
}

function fieldsOf(parts: readonly WordPart[], expander: Expander, split: boolean): string[] {
  const fields = [''];
  for (const part of parts) {
    const values = valuesOf(part, expander);
    for (const value of values) expander.spend(value.length + 1);
    const splits = split && among(part.type, 'SimpleExpansion ParameterExpansion CommandExpansion');
    const pieces = splits ? values.join(' ').split(/\s+/) : values;
    for (const [index, piece] of pieces.entries()) {
      if (index === 0) fields[fields.length - 1] += piece;
      else fields.push(piece);
    }
  }
  return split && !parts.some((part) => part.type.endsWith('Quoted')) ? fields.filter(Boolean) : fields;
}

function withTilde(value: string, expander: Expander): string {
  return value.replace(/^~([\w.+-]*)(?=\/|$)/, (_, user: string) => {
    const name = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined;
    if (name) return variable(name, expander)?.[0] ?? SOMETHING;
    return user === 'root' ? '/root' : `/home/${user}`;
  });
}

/** The texts that the outermost braces stand for. A sequence gives only its ends. */
function alternatives(braces: string): string[] {
  const inner = braces.slice(1, -1);
  const found = [''];
  let depth = 0;
  for (const [token] of inner.matchAll(/\\.|'[^']*'|"[^"]*"|./gs)) {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found.length > 1 ? found : inner.split('..').slice(0, 2);
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, expander: Expander): string[] {
  const braces = word.parts?.find((part) => part.type === 'BraceExpansion');
  if (braces) {
    const [before, after] = [word.text.slice(0, braces.pos - word.pos), word.text.slice(braces.end - word.pos)];
    return alternatives(braces.text).flatMap((choice) => {
      expander.spend(word.text.length - braces.text.length + choice.length + 50);
      const command = parse(`: ${before}${choice}${after}`).commands[0]?.command;
      const [arg] = command?.type === 'Command' ? command.args : [];
      return arg?.type === 'Word' ? expandWord(arg, expander) : [];
    });
  }
  const fields = word.parts ? fieldsOf(word.parts, expander, true) : [word.value];
  return word.text[0] === '~' && isKnown(word.text.slice(0, 2))
    ? fields.map((field) => withTilde(field, expander))
    : fields;
}

/** A word or a here-document as one string, as an assignment reads it. */
export function expandText(word: Pick<Word, 'text' | 'value' | 'parts'>, expander: Expander): string {
  const text = word.parts ? fieldsOf(word.parts, expander, false).join(' ') : word.value;
  return word.text[0] === '~' ? withTilde(text, expander) : text;
}

/** Sets the variable, and gives the assignment as an argument of `export` and its kin. */
export function assign({ name, value, append }: Assignment, expander: Expander): string {
  const { variables } = expander.shell;
  const before = (append && lookUp(variables, name)) || [];
  expander.spend(before.length);
  const values =
    value.type === 'Word'
      ? [before.join(' ') + expandText(value, expander)]
      : [...before, ...value.elements.flatMap((word) => expandWord(word, expander))];
  variables.own.set(name, values);
  return `${name}=${values[0] ?? ''}`;
}
