import { failsClosed } from '../../../runtime/node/hook.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import { withFileArgument } from '../command-line.ts';
import { CONDITIONS } from '../conditions.ts';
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
import { indented, scaffoldComment } from './language.ts';
import { bracketed, joinedBy, literal } from './python-literal.ts';
import { pythonPattern } from './python-pattern.ts';

interface Emitting {
  spec: Spec;
  entry: ScriptEntry;
  /** Notes that the script needs a definition of the runtime, and gives its name back. */
  use(name: string): string;
  call(name: string, ...args: string[]): string;
}

/** The default of Python's formatters. */
const LINE_WIDTH = 88;
const IN_PLACE = ['payload', 'place'];

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

function job({ entry, call }: Emitting, name: string, command: string, ...more: string[]): string {
  return call(name, ...IN_PLACE, literal(withFileArgument(command)), `timeout=${entry.commandTimeout}`, ...more);
}

function conditionCode(emitting: Emitting, { name, argument }: Condition): string {
  const { entry, call } = emitting;
  switch (name) {
    case 'projectHas':
      return call('project_has', 'place', literal(argument));
    case 'path':
      return call('file_path', ...IN_PLACE, literal(argument), 'ALLOW');
    case 'matches': {
      const pattern = pythonPattern(argument.pattern, argument.ignoreCase);
      if (pattern === undefined) throw new Error(`/${argument.pattern}/ is not supported in Python`);
      return call(name, 'payload', literal(argument.field), literal(pattern));
    }
    case 'lacks':
      return call(name, 'payload', literal(argument.field), literal(argument.sections));
    case 'secret':
      return isToolEvent(entry.event)
        ? call('secret_in_call', ...IN_PLACE, 'ALLOW')
        : call('secret_in_prompt', 'payload', 'ALLOW');
    case 'pipesDownload':
      return call('pipes_download', ...IN_PLACE, 'ALLOW');
    case 'prints':
      return job(emitting, name, argument);
    case 'fails': {
      const codes = argument.exitCodes ? [`exit_codes=[${argument.exitCodes.join(', ')}]`] : [];
      return job(emitting, argument.skipUnchanged ? 'fails_after_changes' : name, argument.command, ...codes);
    }
    case 'dangerous':
    case 'readOnly':
      throw new Error(`${name} is not supported in Python`);
    default:
      return call(snakeCase(name), ...IN_PLACE, literal(argument), 'ALLOW');
  }
}

function scaffoldLines({ use }: Emitting, { event, conditions }: ResolvedRule, purpose: string): string[] {
  const spelling = {
    field: (name: string) => `payload["${name}"]`,
    decision: (kind: string) => `${use(snakeCase(kind))}()`,
  };
  const parsesShell = conditions.some(({ name }) => CONDITIONS[name].parsesShell);
  const helpers = ['run_command', 'output', ...(parsesShell ? ['commands_in'] : [])];
  return [
    ...scaffoldComment(event, purpose, { ...spelling, verb: 'Return', nothing: 'None' }).map((line) => `# ${line}`),
    `# Also defined below: ${helpers.map((name) => `${use(name)}()`).join(', ')}.`,
    'return None',
  ];
}

function actionLines(emitting: Emitting, step: ResolvedRule): string[] {
  const { name, argument } = step.action;
  const { spec, call } = emitting;
  const logFile = literal(`${spec.name}.jsonl`);
  switch (name) {
    case 'useRunner':
      return [
        `command = ${call('with_runner', 'payload', literal(argument.runner), literal(argument.programs))}`,
        `return ${call('rewrite', '{"command": command}')} if command else None`,
      ];
    case 'run':
      return [`return ${job(emitting, name, argument)}`];
    case 'gitContext':
      return [
        `status = ${call('git_status', 'place')}`,
        `return ${call('context', 'status', '"git"')} if status else None`,
      ];
    case 'setEnv':
      return [
        `return ${call('set_env', 'place', literal(argument.variables ?? {}), `path=${literal(argument.path ?? [])}`)}`,
      ];
    case 'saveContext':
      return [`return ${call('save_context', ...IN_PLACE, literal(argument.files))}`];
    case 'restoreContext':
      return [
        `saved = ${call('saved_context', ...IN_PLACE)}`,
        `return ${call('context', 'saved', '"before compaction"')} if saved else None`,
      ];
    case 'log':
      return [`return ${call(name, ...IN_PLACE, logFile, `max_megabytes=${argument.maxMegabytes}`)}`];
    case 'summarise':
      return [`return ${call(name, ...IN_PLACE, logFile)}`];
    case 'notify':
      return [`return ${call(argument === 'desktop' ? 'notify_on_desktop' : 'notify_in_terminal', ...IN_PLACE)}`];
    case 'scaffold':
      return scaffoldLines(emitting, step, argument);
    default: {
      const decision = call(snakeCase(name), joinedBy('match', String(argument).split(MATCH)));
      if (!hidesPrompt(step)) return [`return ${decision}`];
      return [`return ${bracketed('[', [decision, call('output', '{"suppressOriginalPrompt": True}')], ']')}`];
    }
  }
}

function stepLines(emitting: Emitting, step: ResolvedRule): string[] {
  const action = actionLines(emitting, step);
  const tests = step.conditions.map((condition) => conditionCode(emitting, condition));
  if (tests.length === 0) return action;
  const test = tests.length === 1 ? tests.join('') : ['(', ...indented([tests.join('\nand ')], 4), ')'].join('\n');
  const { name, argument } = step.action;
  const usesMatch = name !== 'run' && name !== 'scaffold' && String(argument).includes(MATCH);
  const opening = usesMatch ? [`match = ${test}`, 'if match:'] : [`if ${test}:`];
  return [...opening, ...indented(action, 4)];
}

function functionLines(emitting: Emitting): string[] {
  const { entry, use } = emitting;
  const { event, steps } = entry;
  const body = steps.flatMap((step) => ['', ...stepLines(emitting, step)]).slice(1);
  const isScaffold = steps.some(({ action }) => action.name === 'scaffold');
  const parameters = `payload: ${use(isScaffold ? event : 'Payload')}, place: ${use('Place')}`;
  const several = isScaffold || steps.some(hidesPrompt) ? ' | list[Decision]' : '';
  const name = `on_${snakeCase(event)}`;
  const returns = `${use('Decision')}${several} | None`;
  const signature = `def ${name}(${parameters}) -> ${returns}:`;
  return [
    signature.length > LINE_WIDTH ? `def ${name}(\n    ${parameters}\n) -> ${returns}:` : signature,
    ...indented([...body, ...(steps.at(-1)?.conditions.length ? ['', 'return None'] : [])], 4),
  ];
}

/** The hook's own part of the script, and the names that it needs from the runtime. */
export function pythonBody(spec: Spec): { lines: string[]; names: Set<string> } {
  const names = new Set<string>();
  const use = (name: string): string => {
    names.add(name);
    return name;
  };
  const call = (name: string, ...args: string[]): string => bracketed(`${use(name)}(`, args, ')');
  const entries = scriptEntries(spec);
  const functions = entries.flatMap((entry) => ['', '', ...functionLines({ spec, entry, use, call })]);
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
