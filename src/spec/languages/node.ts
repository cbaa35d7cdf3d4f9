import { isToolEvent } from '../../claude/contract/events.ts';
import { fieldPath, messageParts, shellCommand } from '../placeholders.ts';
import { rulesOf, type ScriptEntry, type ScriptRule, scriptEntries, usesAllow } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { finderIn } from '../views.ts';
import { joinedBy, literal } from './javascript-literal.ts';
import { headerLines, indented, type Language } from './language.ts';
import { type Bundle, bundleOf } from './node-bundles.ts';
import { RUNTIME_FOLDER, runtimeFor } from './vendored.ts';
import type { NodeWriter, ScriptCode } from './writer.ts';

/** Notes that the script needs a function of the runtime, and gives its name back. */
type Use = (bundle: Bundle, name: string) => string;

/** `finding` gives `{match}`, for a rule that uses it. */
type RuleCode = { finding?: string; test: string; action: string[] };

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
        const run = { command: shellCommand(command, spec), timeoutSeconds: entry.commandTimeout, ...options };
        return call('input', 'place', literal(run));
      },
      message(text) {
        const { texts, names } = messageParts(text, spec);
        usesMatch ||= names.includes('match');
        const field = (name: string): string => `${use('hook', 'fieldText')}(input, ${literal(fieldPath(name))})`;
        return joinedBy(
          names.map((name) => (name === 'match' ? name : field(name))),
          texts,
        );
      },
    };
  };
  const action = [rule.action.definition.node(rule.action.argument, writerFor(rule.action.definition))].flat();
  const tests = rule.conditions.map(({ definition, argument }) => {
    const code = definition.node(argument, writerFor(definition));
    if (definition.isNegated) return definition.isAsync ? `!(await ${code})` : `!${code}`;
    if (!definition.isAsync) return code;
    return rule.conditions.length === 1 ? `await ${code}` : `(await ${code})`;
  });
  const finding = usesMatch ? tests.splice(0, finderIn(rule) + 1, 'match').join(' && ') : undefined;
  return { finding, test: tests.join(' && '), action };
}

function methodLines(spec: Spec, entry: ScriptEntry, use: Use): string[] {
  const { event, rules } = entry;
  const codes = rules.map((rule) => ruleCode(spec, entry, rule, use));
  const [firstMatch, secondMatch] = codes.filter(({ finding }) => finding);
  const body = codes.flatMap((code, index) => {
    const { finding, test, action } = code;
    const declaration = code !== firstMatch ? '' : secondMatch ? 'let ' : 'const ';
    const opening = [...(finding ? [`${declaration}match = ${finding};`] : []), `if (${test}) {`];
    return [...(index > 0 ? [''] : []), ...(test ? [...opening, ...indented(action), '}'] : action)];
  });
  const isAsync = rules.some(({ conditions, action }) =>
    [...conditions, action].some(({ definition }) => definition.isAsync),
  );
  return [`${isAsync ? 'async ' : ''}${event}(input, place) {`, ...indented(body), '},'];
}

/** What differs between JavaScript and TypeScript. */
interface Dialect {
  /** The comments above the header. */
  opening: string[];
  importLine(names: string, file: string): string;
  allowLines(list: string): string[];
}

const JAVASCRIPT: Dialect = {
  opening: ['@ts-check'],
  importLine: (names, file) => `const { ${names} } = require('${file}');`,
  allowLines: (list) => ['/** Exceptions, for a false stop. @type {string[]} */', `const allow = ${list};`],
};

/** A hook's source below its imports, and the names that it needs from each bundle. */
export function nodeBody(
  spec: Spec,
  adapter: { name: string; prefix: string } = { name: 'runHook', prefix: '' },
  dialect: Dialect = JAVASCRIPT,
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
  const allow = usesAllow(spec) ? [...dialect.allowLines(literal(spec.allow ?? [])), ''] : [];
  return {
    lines: [...allow, `${call}({`, ...indented([...settings, 'on: {', ...indented(methods), '},']), '});'],
    imports,
  };
}

/** The other two files each export all of hook.cjs too, so that most scripts require only one. */
function withFewestFiles(imports: ReadonlyMap<Bundle, string[]>): Map<Bundle, string[]> {
  const larger = (['shell', 'actions'] as const).find((bundle) => imports.has(bundle));
  const merged = new Map(imports);
  if (!larger) return merged;
  merged.delete('hook');
  return merged.set(larger, [...(imports.get('hook') ?? []), ...(imports.get(larger) ?? [])].sort());
}

export function nodeScript(spec: Spec, dialect: Dialect): ReturnType<Language['emit']> {
  const { lines, imports: wanted } = nodeBody(spec, undefined, dialect);
  const imports = withFewestFiles(wanted);
  const requires = [...imports].map(([bundle, names]) =>
    dialect.importLine(names.join(', '), `./${RUNTIME_FOLDER}/${bundle}.cjs`),
  );
  const mayParse =
    !imports.has('shell') &&
    rulesOf(spec).some(({ event, action }) => action.name === 'scaffold' && isToolEvent(event));
  if (mayParse)
    requires.push(`// To see through chains and wrappers, take commandsIn from ./${RUNTIME_FOLDER}/shell.cjs.`);
  const header = [...dialect.opening, ...headerLines(spec)].map((line) => `// ${line}`);
  const script = [...header, ...requires, '', ...lines, ''].join('\n');
  const isScaffold = spec.rules.some((rule) => rule.do.scaffold);
  return { script, runtime: runtimeFor('hook.cjs', script, isScaffold) };
}

export const node: Language = {
  extension: '.cjs',
  launcher: ['node'],
  needs: [],
  startCost: 'one Node process (about 50 ms)',
  emit: (spec) => nodeScript(spec, JAVASCRIPT),
};
