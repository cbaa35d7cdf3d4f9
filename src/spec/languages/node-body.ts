import { withFileArgument } from '../command-line.ts';
import {
  type Condition,
  hidesPrompt,
  MATCH,
  type ResolvedRule,
  type ScriptEntry,
  scriptEntries,
  usesAllow,
} from '../rules.ts';
import type { Spec } from '../schema.ts';
import { joinedBy, literal } from './javascript-literal.ts';
import { indented, scaffoldComment } from './language.ts';

export type Bundle = 'hook' | 'shell' | 'actions';

/** Notes that the script needs a function of the runtime, and gives its name back. */
type Use = (bundle: Bundle, name: string) => string;

interface Emitting {
  spec: Spec;
  entry: ScriptEntry;
  use: Use;
}

function job({ entry }: Emitting, command: string, more: object = {}): string {
  return literal({ command: withFileArgument(command), timeoutSeconds: entry.commandTimeout, ...more });
}

function conditionCode(emitting: Emitting, { name, argument }: Condition): string {
  const { use } = emitting;
  switch (name) {
    case 'projectHas':
      return `${use('actions', name)}(place, ${literal(argument)})`;
    case 'path':
      return `${use('hook', 'filePath')}(input, place, ${literal(argument)}, allow)`;
    case 'matches':
      return `${use('hook', name)}(input, ${literal(argument.field)}, ${new RegExp(argument.pattern, argument.ignoreCase ? 'i' : '')})`;
    case 'lacks':
      return `${use('hook', name)}(input, ${literal(argument.field)}, ${literal(argument.sections)})`;
    case 'secret':
      return `${use('hook', name)}(input, place, allow)`;
    case 'pipesDownload':
      return `${use('shell', name)}(input, place, allow)`;
    case 'readOnly':
      return `${use('shell', name)}(input, place, ${literal(argument)})`;
    case 'prints':
      return `(await ${use('actions', name)}(input, place, ${job(emitting, argument)}))`;
    case 'fails':
      return `(await ${use('actions', name)}(input, place, ${job(emitting, argument.command, { skipUnchanged: argument.skipUnchanged, exitCodes: argument.exitCodes })}))`;
    default:
      return `${use('shell', name)}(input, place, ${literal(argument)}, allow)`;
  }
}

function actionLines(emitting: Emitting, step: ResolvedRule): string[] {
  const { name, argument } = step.action;
  const { spec, use } = emitting;
  const logFile = literal(`${spec.name}.jsonl`);
  switch (name) {
    case 'useRunner':
      return [
        `const command = ${use('shell', 'withRunner')}(input, ${literal(argument.runner)}, ${literal(argument.programs)});`,
        `return command ? ${use('hook', 'rewrite')}({ command }) : undefined;`,
      ];
    case 'run':
      return [`return ${use('actions', name)}(input, place, ${job(emitting, argument)});`];
    case 'gitContext':
      return [
        `const status = await ${use('actions', 'gitStatus')}(place);`,
        `return status ? ${use('hook', 'context')}(status, 'git') : undefined;`,
      ];
    case 'setEnv':
      return [`return ${use('actions', name)}(place, ${literal(argument)});`];
    case 'saveContext':
      return [`return ${use('actions', name)}(input, place, ${literal(argument.files)});`];
    case 'restoreContext':
      return [
        `const saved = ${use('actions', 'savedContext')}(input, place);`,
        `return saved ? ${use('hook', 'context')}(saved, 'before compaction') : undefined;`,
      ];
    case 'log':
      return [`return ${use('actions', name)}(input, place, ${logFile}, ${argument.maxMegabytes});`];
    case 'summarise':
      return [`return ${use('actions', name)}(input, place, ${logFile});`];
    case 'notify':
      return [`return ${use('actions', name)}(input, place, ${literal(argument)});`];
    case 'scaffold': {
      const spelling = {
        field: (field: string) => `input.${field}`,
        decision: (kind: string) => `${use('hook', kind)}()`,
      };
      return scaffoldComment(step.event, argument, { ...spelling, verb: 'Return', nothing: 'nothing' }).map(
        (line) => `// ${line}`,
      );
    }
    default: {
      const decision = `${use('hook', name)}(${joinedBy('match', String(argument).split(MATCH))})`;
      return [
        hidesPrompt(step)
          ? `return [${decision}, ${use('hook', 'output')}({ suppressOriginalPrompt: true })];`
          : `return ${decision};`,
      ];
    }
  }
}

function methodLines(emitting: Emitting): string[] {
  const { event, steps } = emitting.entry;
  const usesMatch = ({ action }: ResolvedRule): boolean =>
    action.name !== 'run' && action.name !== 'scaffold' && String(action.argument).includes(MATCH);
  const [firstMatch, secondMatch] = steps.filter(usesMatch);
  const body = steps.flatMap((step, index) => {
    const action = actionLines(emitting, step);
    const test = step.conditions
      .map((condition) => conditionCode(emitting, condition))
      .join(' && ')
      .replace(/^\((await .*)\)$/s, (whole, inner) => (step.conditions.length === 1 ? inner : whole));
    const declaration = step !== firstMatch ? '' : secondMatch ? 'let ' : 'const ';
    const opening = usesMatch(step) ? [`${declaration}match = ${test};`, 'if (match) {'] : [`if (${test}) {`];
    return [...(index > 0 ? [''] : []), ...(test ? [...opening, ...indented(action), '}'] : action)];
  });
  const isAsync = steps.some(({ conditions, action }) =>
    [...conditions, action].some(({ name }) => ['prints', 'fails', 'gitContext', 'scaffold'].includes(name)),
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
  const methods = scriptEntries(spec).flatMap((entry) => methodLines({ spec, entry, use }));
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
