import { failsClosed } from '../../../runtime/node/hook.ts';
import { MATCH, withFileArgument } from '../placeholders.ts';
import { type ScriptEntry, type ScriptRule, scriptEntries, usesAllow } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { indented } from './language.ts';
import { bracketed, joinedBy, literal } from './python-literal.ts';
import { codeOf, type PythonWriter } from './writer.ts';

type Use = PythonWriter['use'];

/** The default of Python's formatters. */
const LINE_WIDTH = 88;

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

function ruleLines(spec: Spec, entry: ScriptEntry, rule: ScriptRule, use: Use): string[] {
  let usesMatch = false;
  const call = (name: string, ...code: string[]): string => bracketed(`${use(name)}(`, code, ')');
  const writer: PythonWriter = {
    spec,
    rule,
    use,
    call,
    literal,
    decision: (kind) => use(snakeCase(kind)),
    callWithCommand: (name, command, ...code) =>
      call(name, 'payload', 'place', literal(withFileArgument(command)), `timeout=${entry.commandTimeout}`, ...code),
    message(text) {
      usesMatch ||= text.includes(MATCH);
      return joinedBy('match', text.split(MATCH));
    },
  };
  const action = [codeOf(rule.action, 'python', writer)].flat();
  const tests = rule.conditions.map((condition) => codeOf(condition, 'python', writer));
  if (tests.length === 0) return action;
  const test = tests.length === 1 ? tests.join('') : ['(', ...indented([tests.join('\nand ')], 4), ')'].join('\n');
  const opening = usesMatch ? [`match = ${test}`, 'if match:'] : [`if ${test}:`];
  return [...opening, ...indented(action, 4)];
}

function functionLines(spec: Spec, entry: ScriptEntry, use: Use): string[] {
  const { event, rules } = entry;
  const body = rules.flatMap((rule) => ['', ...ruleLines(spec, entry, rule, use)]).slice(1);
  const isScaffold = rules.some(({ action }) => action.name === 'scaffold');
  const parameters = `payload: ${use(isScaffold ? event : 'Payload')}, place: ${use('Place')}`;
  const several = isScaffold || body.some((line) => /^ *return \[/.test(line)) ? ' | list[Decision]' : '';
  const name = `on_${snakeCase(event)}`;
  const returns = `${use('Decision')}${several} | None`;
  const signature = `def ${name}(${parameters}) -> ${returns}:`;
  return [
    signature.length > LINE_WIDTH ? `def ${name}(\n    ${parameters}\n) -> ${returns}:` : signature,
    ...indented([...body, ...(rules.at(-1)?.conditions.length ? ['', 'return None'] : [])], 4),
  ];
}

/** The hook's own part of the script, and the names that it needs from the runtime. */
export function pythonBody(spec: Spec): { lines: string[]; names: Set<string> } {
  const names = new Set<string>();
  const use = (name: string): string => {
    names.add(name);
    return name;
  };
  const entries = scriptEntries(spec);
  const functions = entries.flatMap((entry) => ['', '', ...functionLines(spec, entry, use)]);
  const handlers = entries.map(({ event }) => `"${event}": on_${snakeCase(event)}`);
  const settings = [
    `"name": ${literal(spec.name)},`,
    `"purpose": "${spec.purpose}",`,
    `"fail": "${failsClosed(spec) ? 'closed' : 'open'}",`,
    `"on": ${bracketed('{', handlers, '}')},`,
  ];
  const allow = usesAllow(spec)
    ? ['', '# Exceptions, for a false stop.', `ALLOW: list[str] = ${literal(spec.allow ?? [])}`]
    : [];
  return { lines: [...allow, ...functions, '', '', `HOOK: ${use('Hook')} = {`, ...indented(settings, 4), '}'], names };
}
