// The shell's tests: `[ … ]`, `[[ … ]]`, `case` patterns and arithmetic.
import { isAbsolute } from 'node:path';
import type { ArithmeticExpression, TestExpression, Word } from 'unbash';
import { isFile } from '../../claude/config/files.ts';
import type { FileSpan } from '../source-positions.ts';
import { compareOrder, equals, isOrdering } from '../value-operations.ts';
import type { Value } from '../values.ts';
import { constant, derived, isPayloadTag, literal, mapOptions, not, optionsOf, tagsOf, unknown } from '../values.ts';
import type { Shell } from './shell-state.ts';
import { expand, expandPart } from './word-expansion.ts';

const NUMERIC: Record<string, string> = { '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' };

function unary({ state }: Shell, operator: string, operand: Value, at: FileSpan): Value {
  const filled = mapOptions(operand, (one) => (one.kind === 'constant' ? constant(Boolean(literal(one))) : one));
  if (operator === '-z') return not(filled);
  if (operator === '-n') return filled;
  // A hook has no terminal.
  if (operator === '-t') return constant(false);
  state.note('files', at, { path: operand, isWritten: false });
  const path = literal(operand) ?? '';
  const isScriptHere =
    /^-[efr]$/.test(operator) && /\.(sh|bash|py|[cm]?[jt]s)$/.test(path) && isAbsolute(path) && isFile(path);
  return isScriptHere ? constant(true) : unknown(['file', ...tagsOf(operand)], 'present');
}

function binary(shell: Shell, operator: string, left: Value, right: Value, at: FileSpan): Value {
  if (/^(==?|-eq)$/.test(operator)) return equals(shell.state, left, right, at);
  if (/^(!=|-ne)$/.test(operator)) return not(equals(shell.state, left, right, at));
  const order = NUMERIC[operator];
  return order ? compareOrder(order, left, right) : derived([left, right], 'match');
}

const both = (shell: Shell, first: Value, second: () => Value): Value =>
  shell.state.flow.branch(first, second, () => constant(false));
export const eitherOf = (shell: Shell, first: Value, second: () => Value): Value =>
  shell.state.flow.branch(first, () => constant(true), second);

export function noteBadTest({ state }: Shell, problem: string, at: FileSpan): void {
  state.note('syntaxErrors', at, { problem, language: 'bash', certain: false });
}

/** Marks a test that /bin/sh cannot make. */
export const onlyInBash = (shell: Shell, test: Value): Value =>
  shell.isBash ? test : derived([test, unknown(['bashism', ...shell.state.flow.tagsDeciding(test)])], 'match');

/** Records what looks like a pattern, where the shell compares plain text. */
function notePlain({ state }: Shell, value: Value, at: FileSpan): void {
  if (value.kind === 'constant' && /^\*[\w .-]|[\w-]\/?\*$/.test(String(value.value)))
    state.note('patterns', value.at ?? at, { text: String(value.value), dialect: 'plain' });
}

/** The arguments of `test` or `[`. */
export function plainTest(shell: Shell, args: Value[], at: FileSpan): Value {
  const [first = constant(''), second, third] = args;
  for (const [word, combine] of [['-o', eitherOf] as const, ['-a', both] as const]) {
    const split = args.findIndex((arg, index) => index > 0 && literal(arg) === word);
    if (split > 0)
      return combine(shell, plainTest(shell, args.slice(0, split), at), () =>
        plainTest(shell, args.slice(split + 1), at),
      );
  }
  if (second && literal(first) === '!') return not(plainTest(shell, args.slice(1), at));
  if (!second) return unary(shell, '-n', first, at);
  if (!third) return unary(shell, literal(first) ?? '', second, at);
  const operator = literal(second) ?? '';
  if (/^[=!]?=$/.test(operator) && tagsOf(first).some(isPayloadTag)) notePlain(shell, third, at);
  if (operator === '=~') noteBadTest(shell, 'only [[ … ]] has =~', at);
  const result = args.length === 3 ? binary(shell, operator, first, third, at) : derived(args, 'match');
  return operator === '==' ? onlyInBash(shell, result) : result;
}

/** Whether a value fits a glob pattern. */
export function fits(shell: Shell, value: Value, pattern: Word): Value {
  if (pattern.text === '*') return constant(true);
  const expanded = expand(shell, pattern);
  if (shell.options.has('nocasematch')) return derived([value, expanded], 'match');
  if (/^("[^"]*"|'[^']*')$/.test(pattern.text) && tagsOf(value).some(isPayloadTag))
    notePlain(shell, expanded, shell.place(pattern));
  const isPlain = !/[*?[(]/.test(pattern.text) && (expanded.kind === 'constant' || pattern.text.startsWith('"'));
  if (isPlain) return equals(shell.state, value, expanded, shell.place(pattern));
  const part = /^\*([^*]+)\*$/.exec(literal(expanded) ?? '')?.[1];
  if (part) shell.state.notePart(value, constant(part), shell.place(pattern));
  const prefix = /^([\w-]+)\*$/.exec(pattern.text)?.[1];
  const known = literal(value);
  if (value.kind === 'json' && /^["']?[\w.]|\w["']?$/.test(pattern.text))
    shell.state.noteComparison(value.of, expanded, shell.place(pattern), 'quoted');
  if (/^["']?[\w.]/.test(pattern.text) && value.kind === 'field' && !known)
    return shell.state.noteComparison(value, expanded, shell.place(pattern), 'prefix');
  return prefix && known !== undefined ? constant(known.startsWith(prefix)) : derived([value, expanded], 'match');
}

function matchesRegex(shell: Shell, value: Value, word: Word): Value {
  const { state } = shell;
  const at = shell.place(word);
  const pattern = expand(shell, word);
  if (!/^"?\$[{\w]/.test(word.text)) state.note('patterns', at, { text: word.text, dialect: 'bash' });
  for (const { value: one } of /^(\$[{\w]|"\$\{?\w+\}?"$)/.test(word.text) ? optionsOf(pattern) : []) {
    if (one.kind !== 'constant') continue;
    if (word.text.startsWith('"')) state.note('patterns', at, { text: `"${one.value}"`, dialect: 'bash' });
    else state.note('patterns', one.at ?? at, { text: String(one.value), dialect: 'posix' });
  }
  shell.set('BASH_REMATCH', derived([value]));
  return state.noteSearch(value, /^\^[^$]*\$?$/.test(word.text) ? constant(word.text) : pattern, at);
}

export function doubleBracketTest(shell: Shell, test: TestExpression): Value {
  switch (test.type) {
    case 'TestUnary':
      return unary(shell, test.operator, expand(shell, test.operand), shell.place(test));
    case 'TestNot': {
      const inner = doubleBracketTest(shell, test.operand);
      return test.negations.length % 2 ? not(inner) : inner;
    }
    case 'TestGroup':
      return doubleBracketTest(shell, test.expression);
    case 'TestLogical':
      return test.operands.reduce<Value>(
        (sofar, next) => (test.operator === '&&' ? both : eitherOf)(shell, sofar, () => doubleBracketTest(shell, next)),
        constant(test.operator === '&&'),
      );
    default: {
      const left = expand(shell, test.left);
      if (test.operator === '=~') return matchesRegex(shell, left, test.right);
      if (/^==?$/.test(test.operator)) return fits(shell, left, test.right);
      if (test.operator === '!=') return not(fits(shell, left, test.right));
      return binary(shell, test.operator, left, expand(shell, test.right), shell.place(test));
    }
  }
}

export function arithmetic(shell: Shell, node: ArithmeticExpression | undefined): Value {
  const change = (target: ArithmeticExpression, inputs: Value[]): Value => {
    if (target.type === 'ArithmeticWord') shell.set(target.value, derived(inputs));
    return derived(inputs);
  };
  switch (node?.type) {
    case 'ArithmeticWord':
      if (/^\d+$/.test(node.value)) return constant(Number(node.value));
      if (node.parts) return derived(node.parts.map((part) => expandPart(shell, part, shell.place(node))));
      return shell.own(node.value.replace('$', '')) ?? unknown();
    case 'ArithmeticGroup':
      return arithmetic(shell, node.expression);
    case 'ArithmeticUnary':
      return /\+\+|--/.test(node.operator) ? change(node.operand, []) : derived([arithmetic(shell, node.operand)]);
    case 'ArithmeticBinary': {
      const [left, right] = [arithmetic(shell, node.left), arithmetic(shell, node.right)];
      if (isOrdering(node.operator)) return compareOrder(node.operator, left, right);
      if (/^[=!]=$/.test(node.operator)) return binary(shell, node.operator, left, right, shell.place(node));
      return node.operator.endsWith('=') ? change(node.left, [left, right]) : derived([left, right]);
    }
    default:
      return unknown();
  }
}
