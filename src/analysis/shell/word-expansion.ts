// Expands the shell's words into values.

import { dirname } from 'node:path';
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { isFile } from '../../claude/config/files.ts';
import type { FileSpan } from '../source-positions.ts';
import { codeInside } from '../source-positions.ts';
import { member } from '../value-operations.ts';
import type { Cell, Value } from '../values.ts';
import { anyOf, concat, constant, derived, list, literal, mapOptions, trimmed, unknown } from '../values.ts';
import { arithmetic } from './conditions.ts';
import { runList } from './run-shell.ts';
import type { Shell } from './shell-state.ts';

/** What a subshell prints, and its status. */
export function capture(shell: Shell, body: (subshell: Shell) => Value): { output: Value; status: Value } {
  const { flow } = shell.state;
  const stdout: Cell = [];
  const status = flow.within('process', () => body(shell.subshell({ stdout })));
  return { output: flow.read(stdout, constant('')), status };
}

function substitute(shell: Shell, script: ParsedScript | undefined, at: FileSpan): Value {
  if (!script) return unknown();
  const { output, status } = capture(shell, (subshell) => {
    if (script.source !== undefined) subshell.code = codeInside(at, script.source);
    subshell.options.delete('e');
    return runList(subshell, script.commands);
  });
  shell.substitutionStatus = status;
  return trimmed(output);
}

function parameter(shell: Shell, part: ParameterExpansionPart): Value {
  const { state } = shell;
  const { operation, index } = part;
  const at = shell.place(part);
  if (part.prefix === '!') return unknown();
  let value = shell.get(part.parameter, at, operation?.type === 'Default');
  if (index && !/^[@*]$/.test(index.text) && part.parameter !== 'BASH_SOURCE')
    value = value.kind === 'list' ? member(state, value, expand(shell, index), at) : derived([value]);
  if (part.prefix === '#') return derived([value]);
  if (!operation) return value;
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*' && literal(value))
    return constant(dirname(literal(value) ?? ''));
  if (operation.type !== 'Default') return derived([value]);
  if (operation.operator.endsWith('?')) return value;
  const operand = (): Value => expand(shell, operation.operand);
  if (operation.operator.endsWith('+')) return state.flow.branch(value, operand, () => constant(''));
  const result = value.kind === 'constant' && literal(value) ? value : state.flow.branch(value, () => value, operand);
  state.noteAlternatives(result);
  if (operation.operator.endsWith('=')) shell.set(part.parameter, result);
  return result;
}

export function expandPart(shell: Shell, part: WordPart, at: FileSpan): Value {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return constant(part.value, at);
    case 'DoubleQuoted':
    case 'LocaleString':
      return concat(part.parts.map((inner) => expandPart(shell, inner, at)));
    case 'SimpleExpansion':
      return /^\$[@*]$/.test(part.text)
        ? allArguments(shell, shell.place(part))
        : shell.get(part.text.slice(1), shell.place(part));
    case 'ParameterExpansion':
      return /^[@*]$/.test(part.parameter) ? allArguments(shell, shell.place(part)) : parameter(shell, part);
    case 'CommandExpansion':
      return substitute(shell, part.script, at);
    case 'ProcessSubstitution':
      return derived([substitute(shell, part.script, at)]);
    case 'ArithmeticExpansion':
      return arithmetic(shell, part.expression);
    case 'BraceExpansion':
      // JSON that lacks its outer quotes looks like this. It is no JSON afterwards, whether it expands or not.
      return /^\{"\w+":/.test(part.text) ? constant(part.text.replaceAll('"', ''), at) : unknown();
    default:
      return unknown();
  }
}

function allArguments({ args, atTopLevel, state }: Shell, at: FileSpan): Value {
  if (atTopLevel && args?.length === 0) state.missingArgument(at);
  return args ? list(args) : unknown();
}

export const joined = (values: Value[]): Value =>
  concat(values.flatMap((value, index) => (index > 0 ? [constant(' '), value] : [value])));

const flattened = (value: Value): Value =>
  mapOptions(value, (one) => (one.kind !== 'list' ? one : one.open ? derived([one]) : joined(one.items)));

function partsOf(shell: Shell, word: Word): Value[] {
  const at = shell.place(word);
  const parts = word.parts?.map((part) => expandPart(shell, part, at)) ?? [constant(word.value, at)];
  const home = shell.state.context.homeDir;
  if (/^~(\/|$)/.test(word.text)) parts[0] = constant(home + literal(parts[0])?.slice(1), at);
  return parts;
}

function assemble(parts: Value[], at: FileSpan): Value {
  const value = concat(parts.map(flattened));
  return value.kind === 'constant' && !value.exit ? { ...value, at: parts.length > 1 ? at : (value.at ?? at) } : value;
}

/** A word as one value, as on the right of an assignment. */
export function expand(shell: Shell, word: Word | undefined): Value {
  return word ? assemble(partsOf(shell, word), shell.place(word)) : constant('');
}

/** A word as the arguments that it becomes. A glob that a test compares with is meant for that text, not for files. */
export function expandFields(shell: Shell, word: Word, matters: boolean = true, isComparand: boolean = false): Value[] {
  const parts = partsOf(shell, word);
  const { context, facts } = shell.state;
  const splitsAtSpaces = literal(shell.own('IFS'))?.includes(' ') ?? true;
  let isSplit = false;
  for (const [index, part] of (word.parts ?? []).entries()) {
    if (!/^(Simple|Parameter|Command)Expansion$/.test(part.type)) continue;
    const folder = context.folders.find((one) => literal(parts[index])?.startsWith(one));
    if (!folder) isSplit = true;
    else if (matters && shell.process.configured && splitsAtSpaces)
      facts.unquoted.push({
        ...shell.state.fact(shell.place(part)),
        folder,
        isScript: isFile(literal(concat(parts)) ?? ''),
      });
  }
  const [only] = parts;
  if (parts.length === 1 && only?.kind === 'list')
    return only.open ? [anyOf([...only.items, derived([only])])] : only.items;
  if (matters && !isComparand && word.parts?.some((part) => part.type === 'Glob'))
    return [derived([...parts, unknown(['file'])])];
  const value = assemble(parts, shell.place(word));
  if (!isSplit || parts.length > 1 || value.kind !== 'constant' || value.exit) return [value];
  return (literal(value)?.match(/\S+/g) ?? []).map((field) => constant(field, value.at));
}
