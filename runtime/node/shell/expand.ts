// Turns words into arguments: braces, tildes, variables, substitutions and word splitting. Globs stay as written.
import { baseName, joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { braceChoices } from './braces.ts';
import { lookUp, type Shell } from './model.ts';
import { among } from './options.ts';
import type { Part, SyntaxNode, Word } from './syntax.ts';
import { filled, SOMETHING, sealed, unknownVariable } from './values.ts';

/** What expansion needs from the walk. */
export interface Expander {
  shell: Shell;
  place: Place;
  /** Walks a substitution and gives what it prints. */
  substitute(script: readonly SyntaxNode[]): string;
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

function parameter(part: Part & { kind: 'variable' }, expander: Expander): string[] {
  const { name, operator } = part;
  const text = fieldsOf(part.operand, expander, false).join(' ');
  const operand = part.isQuoted || part.operand[0]?.isQuoted ? text : withTilde(text, expander);
  const values = variable(name, expander);
  const unknown = unknownValue(name, expander);
  if ((operator === '#' || operator === '!') && !operand) return [SOMETHING];
  if (operator.endsWith('?')) return (values ?? [unknown]).map(filled);
  if (operator.endsWith('+')) return [operand];
  if (operator.endsWith('-') || operator.endsWith('=')) return values?.some(Boolean) ? values : [operand || unknown];
  if (!values || operator + operand === '') return values ?? [unknown];
  if (operator[0] === '[') return values.slice(Number(operator.slice(1, -1))).slice(0, 1);
  const removal = REMOVALS.get(operator + operand);
  return removal ? values.map(removal) : [SOMETHING];
}

/** The values of one part: several only for `$@` and arrays. */
function valuesOf(part: Part, expander: Expander): string[] {
  switch (part.kind) {
    case 'text':
      return [part.text];
    case 'variable':
      return parameter(part, expander);
    case 'substitution':
      return [expander.substitute(part.script).trimEnd()];
    case 'process':
      return [expander.fileHolding(expander.substitute(part.script))];
    case 'arithmetic':
      // Only for the commands in its substitutions.
      fieldsOf(part.operand, expander, false);
      return [SOMETHING];
  }
}

function fieldsOf(parts: readonly Part[], expander: Expander, split: boolean): string[] {
  const fields = [''];
  for (const part of parts) {
    const values = valuesOf(part, expander);
    for (const value of values) expander.spend(value.length + 1);
    const splits = split && !part.isQuoted && (part.kind === 'variable' || part.kind === 'substitution');
    const pieces = splits ? values.join(' ').split(/\s+/) : values;
    for (const [index, piece] of pieces.entries()) {
      if (index === 0) fields[fields.length - 1] += piece;
      else fields.push(piece);
    }
  }
  const keepsEmpty = !split || parts.some((part) => part.isQuoted && !(part.kind === 'variable' && part.name === '@'));
  return keepsEmpty ? fields : fields.filter(Boolean);
}

function withTilde(value: string, expander: Expander): string {
  return value.replace(/^~([\w.+-]*)(?=\/|$)/, (_, user: string) => {
    const name = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined;
    if (name) return variable(name, expander)?.[0] ?? SOMETHING;
    return user === 'root' ? '/root' : `/home/${user}`;
  });
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, expander: Expander): string[] {
  return braceChoices(word.parts, expander.spend).flatMap((parts) => {
    const fields = fieldsOf(parts, expander, true);
    const [first] = parts;
    const hasTilde = first?.kind === 'text' && !first.isQuoted && first.text[0] === '~';
    return hasTilde ? fields.with(0, withTilde(fields[0] ?? '', expander)) : fields;
  });
}

/** A word or a here-document as one string. Of an assignment, the value. */
export function expandText({ parts, text, assigns = '' }: Word, expander: Expander): string {
  const value = fieldsOf(parts, expander, false).join(' ').slice(assigns.length);
  return text[assigns.length] === '~' ? withTilde(value, expander) : value;
}

/** Sets the variable, and gives the assignment as an argument of `export`, `local` and the like. */
export function assign(word: Word, expander: Expander): string {
  const { assigns = '', items } = word;
  const { variables } = expander.shell;
  const name = assigns.replace(/(\[\w*\])?\+?=$/, '');
  const before = (assigns.endsWith('+=') && lookUp(variables, name)) || [];
  expander.spend(before.length);
  const values = items
    ? [...before, ...items.flatMap((item) => expandWord(item, expander))]
    : [before.join(' ') + expandText(word, expander)];
  variables.own.set(name, values);
  return `${name}=${values[0] ?? ''}`;
}
