import { failsClosed } from '../../../runtime/node/hook.ts';
import { DECISIONS } from '../../claude/contract/decisions.ts';
import { fieldPath, messageParts, shellCommand } from '../placeholders.ts';
import { rulesOf, type ScriptEntry, type ScriptRule, scriptEntries, usesAllow } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { finderIn } from '../views.ts';
import { headerLines, indented, type Language } from './language.ts';
import { bracketed, escaped, joinedBy, literal } from './python-literal.ts';
import { pythonRunnerOf } from './python-runners.ts';
import { runtimeFor } from './vendored.ts';
import { codeOf, type PythonWriter } from './writer.ts';

type Use = PythonWriter['use'];

/** The default of Python's formatters. */
const LINE_WIDTH = 88;

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

const allOf = (tests: readonly string[]): string =>
  tests.length === 1 ? tests.join('') : ['(', ...indented([tests.join('\nand ')], 4), ')'].join('\n');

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
      call(name, 'payload', 'place', literal(shellCommand(command, spec)), `timeout=${entry.commandTimeout}`, ...code),
    message(text) {
      const { texts, names } = messageParts(text, spec);
      usesMatch ||= names.includes('match');
      const field = (name: string): string => `${use('field_text')}(payload, '${fieldPath(name)}')`;
      return joinedBy(
        names.map((name) => (name === 'match' ? name : field(name))),
        texts,
      );
    },
  };
  const action = [codeOf(rule.action, 'python', writer)].flat();
  const tests = rule.conditions.map(
    (each) => (each.definition.isNegated ? 'not ' : '') + codeOf(each, 'python', writer),
  );
  if (tests.length === 0) return action;
  const finding = usesMatch ? [`match = ${allOf(tests.splice(0, finderIn(rule) + 1, 'match'))}`] : [];
  return [...finding, `if ${allOf(tests)}:`, ...indented(action, 4)];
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
function pythonBody(spec: Spec): { lines: string[]; names: Set<string> } {
  const names = new Set<string>();
  const use: Use = (name) => {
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

/** Python looks in the script's folder first, so a hook with such a name would break every Python hook beside it. */
const LOADED_MODULES =
  `binascii importlib collections contextlib copyreg datetime enum fcntl fnmatch functools grp hashlib heapq json
  keyword locale math operator re reprlib select selectors signal sre_compile sre_constants sre_parse subprocess
  threading types warnings`.split(/\s+/);

function unsupported(spec: Spec): string[] {
  const hidesModule = scriptEntries(spec).length > 0 && LOADED_MODULES.includes(spec.name.toLowerCase());
  return hidesModule ? [`a hook named ${spec.name}, like one of its own modules (--name gives it another)`] : [];
}

/** What the script does when it cannot import the runtime, which otherwise handles its errors. */
function withoutRuntime(spec: Spec): string[] {
  const events = scriptEntries(spec).map(({ event }) => event);
  const report = [
    `message = f"Hook ${spec.name} failed: {error}."`,
    'print(message, "Run `hookwright update` to restore its runtime.", file=sys.stderr)',
  ].join('\n');
  if (!failsClosed(spec)) return [report, 'sys.exit(0)'];
  // Exit 2 has no effect on this event.
  const denial = {
    hookEventName: 'PermissionRequest',
    decision: { behavior: 'deny', message: 'Run: hookwright update' },
  };
  const answer = `os.write(ANSWER_TO, b'${JSON.stringify({ hookSpecificOutput: denial })}')`;
  if (events.every((event) => event === denial.hookEventName))
    return [report, 'if "--observe" not in sys.argv:', `    ${answer}  # fmt: skip`, 'sys.exit(0)'];
  // Where a block makes Claude go on, it would do so without end.
  const code = events.some((event) => DECISIONS[event].some((kind) => kind === 'blockOnce')) ? 1 : 2;
  return [report, `sys.exit(0 if "--observe" in sys.argv else ${code})`];
}

export const python: Language = {
  extension: '.py',
  launcher: ['python3'],
  completed: (launcher) => pythonRunnerOf(launcher)?.launcher ?? launcher,
  needs: [],
  startCost: 'one Python process (about 30 ms)',
  unsupported,
  emit(spec) {
    const isScaffold = rulesOf(spec).some(({ action }) => action.name === 'scaffold');
    const body = pythonBody(spec);
    const names = [...new Set([...body.names, 'run_hook'])].sort();
    const imported = isScaffold ? `(\n${names.map((name) => `    ${name},\n`).join('')})` : names.join(', ');
    // A docstring, because Python takes "coding: …" in an opening comment for the file's encoding.
    const docstring = `"""${headerLines(spec)
      .map((line) => escaped(line))
      .join('\n')}\n"""`;
    const ending = isScaffold
      ? ['    sys.exit(run_hook(HOOK, ANSWER_TO))']
      : [
          "    # This skips Python's clean-up, a tenth of the run. Use sys.exit if you leave files open.",
          '    os._exit(run_hook(HOOK, ANSWER_TO))',
        ];
    const script = [
      docstring,
      '',
      `# ruff: noqa: BLE001, E402, E501, ${isScaffold ? 'F401, ' : ''}I001, RUF100`,
      // A formatter would make the script look edited to `update`. A scaffold will be edited anyway.
      ...(isScaffold ? [] : ['# fmt: off']),
      'from __future__ import annotations',
      '',
      '# First of all: what the hook, its imports or its children print goes to stderr, where it cannot spoil the answer.',
      'ANSWER_TO = __import__("os").dup(1)',
      'if __name__ == "__main__":',
      '    __import__("os").dup2(2, 1)',
      '',
      ...(isScaffold ? ['json', 'os', 're', 'sys'] : ['os', 'sys']).map((name) => `import ${name}`),
      '',
      'try:',
      '    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))',
      '    sys.dont_write_bytecode = True  # The runtime keeps a checked cache.',
      ...indented([`from hookwright import ${imported}`], 4),
      'except Exception as error:',
      ...indented(withoutRuntime(spec), 4),
      ...body.lines,
      '',
      '',
      'if __name__ == "__main__":',
      ...ending,
      '',
    ];
    return { script: script.join('\n'), runtime: runtimeFor('hook.py', script.join('\n')) };
  },
};
