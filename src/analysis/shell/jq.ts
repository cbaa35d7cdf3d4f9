// Follows a jq command: its options here, its filter through the evaluator that Python and JavaScript share.
import { evaluate } from '../code/evaluate.ts';
import { JQ } from '../code/jq-library.ts';
import { parseJq } from '../code/parse-jq.ts';
import { startRun } from '../code/run-code.ts';
import { Scope } from '../code/scope.ts';
import type { Command } from '../facts.ts';
import { asLine, type InterpreterState, type Process } from '../interpreter-state.ts';
import { codeOfFile } from '../source-positions.ts';
import { fromJson, toJson } from '../value-operations.ts';
import { constant, derived, list, literal, mapOptions, NOTHING, type Value } from '../values.ts';
import { inputOf } from './external-programs.ts';
import { FILLED_IN, inlineCode, loadScript } from './follow-command.ts';

const LONG_FLAGS: Record<string, string> = {
  '--raw-output': 'r',
  '--join-output': 'j',
  '--null-input': 'n',
  '--exit-status': 'e',
  '--raw-input': 'R',
  '--slurp': 's',
  '--from-file': 'f',
};

function readOptions(args: Value[], scope: Scope): { flags: string; operands: Value[] } {
  const result = { flags: '', operands: [] as Value[] };
  for (let index = 0; index < args.length; index++) {
    const word = literal(args[index]) ?? '';
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(word)) {
      const [name, value = NOTHING] = [literal(args[++index]), args[++index]];
      scope.declare(`$${name}`, word === '--arg' ? value : word === '--argjson' ? fromJson(value) : derived([]));
    } else if (word === '--indent') index++;
    else if (word.startsWith('--')) result.flags += LONG_FLAGS[word] ?? '';
    else if (/^-[a-zA-Z]+$/.test(word)) result.flags += word;
    else result.operands.push(args[index] as Value);
  }
  return result;
}

export function runJq(state: InterpreterState, command: Command, process: Process): Value {
  const { at } = command;
  if (literal(command.args[0]) === '--version') return constant(0);
  const scope = new Scope();
  const { flags, operands } = readOptions(command.args, scope);
  const [filter = constant('.'), ...files] = operands;
  const file = flags.includes('f')
    ? loadScript(state, filter, { at, process }, { how: 'interpreted', interpreter: 'jq', args: [] })
    : undefined;
  const code = flags.includes('f') ? file?.script && codeOfFile(file.script) : inlineCode(filter, at);
  const text = flags.includes('n') ? constant('null') : inputOf(state, command, process, files);
  const input = flags.includes('R') ? text : flags.includes('s') ? list([fromJson(text)], true) : fromJson(text);
  scope.declare('.', input);
  const { tree, error } = code ? parseJq(code.text) : {};
  if (code && error && !code.text.includes(FILLED_IN))
    state.note('syntaxErrors', code.place(error.from, error.to), { ...error, language: 'jq' });
  return state.flow.within('process', () => {
    const run = code && startRun(state, JQ, { code, args: [], interpreter: 'jq', process });
    const result = run && tree ? evaluate(run, tree, scope) : derived([input, state.unknownCode()], 'other');
    const isRaw = /[rj]/.test(flags);
    const shown = mapOptions(result, (one) => {
      if (one === NOTHING) return constant('');
      const isWholePayload = one.kind === 'field' && one.path.length === 0;
      return asLine(isRaw && one.kind !== 'object' && !isWholePayload ? one : toJson(state, one));
    });
    state.print(process.stdout, shown, at, { sentTo: process.stdoutIsStderr ? 'stderr' : 'stdout' });
    return flags.includes('e') ? state.statusOf(result, at) : constant(0);
  });
}
