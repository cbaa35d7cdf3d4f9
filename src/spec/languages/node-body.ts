import { MATCH, withFileArgument } from '../placeholders.ts';
import { type ScriptEntry, type ScriptRule, scriptEntries, usesAllow } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { joinedBy, literal } from './javascript-literal.ts';
import { indented } from './language.ts';
import { type Bundle, bundleOf } from './node-bundles.ts';
import type { NodeWriter, ScriptCode } from './writer.ts';

/** Notes that the script needs a function of the runtime, and gives its name back. */
type Use = (bundle: Bundle, name: string) => string;

type RuleCode = { test: string; action: string[]; usesMatch: boolean };

function ruleCode(spec: Spec, entry: ScriptEntry, rule: ScriptRule, use: Use): RuleCode {
  let usesMatch = false;
  const writerFor = ({ nodeFunction }: ScriptCode<unknown, unknown>): NodeWriter => {
    const call = (...code: string[]): string => {
      if (!nodeFunction) throw new Error('A definition that uses `call` must name its nodeFunction.');
      return `${use(bundleOf(nodeFunction.module), nodeFunction.name)}(${code.join(', ')})`;
    };
    return {
      spec,
      rule,
      call,
      literal,
      decision: (kind) => use('hook', kind),
      callWithCommand(command, options) {
        const run = { command: withFileArgument(command), timeoutSeconds: entry.commandTimeout, ...options };
        return call('input', 'place', literal(run));
      },
      message(text) {
        usesMatch ||= text.includes(MATCH);
        return joinedBy('match', text.split(MATCH));
      },
    };
  };
  const action = [rule.action.definition.node(rule.action.argument, writerFor(rule.action.definition))].flat();
  const tests = rule.conditions.map(({ definition, argument }) => {
    const code = definition.node(argument, writerFor(definition));
    if (!definition.isAsync) return code;
    return rule.conditions.length === 1 ? `await ${code}` : `(await ${code})`;
  });
  return { test: tests.join(' && '), action, usesMatch };
}

function methodLines(spec: Spec, entry: ScriptEntry, use: Use): string[] {
  const { event, rules } = entry;
  const codes = rules.map((rule) => ruleCode(spec, entry, rule, use));
  const [firstMatch, secondMatch] = codes.filter(({ usesMatch }) => usesMatch);
  const body = codes.flatMap((code, index) => {
    const { test, action, usesMatch } = code;
    const declaration = code !== firstMatch ? '' : secondMatch ? 'let ' : 'const ';
    const opening = usesMatch ? [`${declaration}match = ${test};`, 'if (match) {'] : [`if (${test}) {`];
    return [...(index > 0 ? [''] : []), ...(test ? [...opening, ...indented(action), '}'] : action)];
  });
  const isAsync = rules.some(({ conditions, action }) =>
    [...conditions, action].some(({ definition }) => definition.isAsync),
  );
  return [`${isAsync ? 'async ' : ''}${event}(input, place) {`, ...indented(body), '},'];
}

/** A hook's source below its imports, and the names that it needs from each bundle. */
export function nodeBody(
  spec: Spec,
  adapter: { name: string; prefix: string } = { name: 'runHook', prefix: '' },
): { lines: string[]; imports: Map<Bundle, string[]> } {
  const imports = new Map<Bundle, string[]>();
  const use: Use = (bundle, name) => {
    imports.set(bundle, [...new Set(imports.get(bundle)).add(name)].sort());
    return name;
  };
  const call = adapter.prefix + use('hook', adapter.name);
  const methods = scriptEntries(spec).flatMap((entry) => methodLines(spec, entry, use));
  const settings = (['name', 'purpose', 'fail'] as const)
    .filter((key) => spec[key])
    .map((key) => `${key}: ${literal(spec[key])},`);
  const allow = usesAllow(spec)
    ? ['/** Exceptions, for a false stop. @type {string[]} */', `const allow = ${literal(spec.allow ?? [])};`, '']
    : [];
  return {
    lines: [...allow, `${call}({`, ...indented([...settings, 'on: {', ...indented(methods), '},']), '});'],
    imports,
  };
}
