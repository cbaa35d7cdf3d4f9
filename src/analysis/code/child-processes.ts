// The programs that Python and JavaScript start.

import { isAbsolute } from 'node:path';
import { isFile } from '../../claude/config/files.ts';
import { succeeded } from '../interpreter-state.ts';
import { launch } from '../shell/follow-command.ts';
import { interpreterCallOf, likelyName } from '../unwrap-command.ts';
import { type Call, constant, derived, literal, object, unknown, type Value } from '../values.ts';
import { raise } from './exceptions.ts';
import type { Run } from './run-state.ts';

function wordsOf({ args }: Call): Value[] {
  const [first] = args;
  const words = first?.kind === 'list' ? [first] : args.filter(({ kind }) => kind !== 'object');
  return words.flatMap((word) => (word.kind === 'list' ? word.items : [word]));
}

export const CHOSEN_AT_RUN_TIME = 'it starts code in a way that Hookwright does not follow';

/** A command line in one string, cut at its spaces. */
function splitLine(line: Value): Value[] {
  const pieces = line.kind === 'text' ? line.pieces : [line];
  return pieces.flatMap((piece): Value[] =>
    piece.kind === 'constant' ? (literal(piece)?.match(/\S+/g) ?? []).map((word) => constant(word)) : [piece],
  );
}

/** Another program. Its result counts as true when it has failed, as its exit code does. */
export function runsProgram(run: Run, call: Call, sharesOutput: boolean): Value {
  const [first = unknown(), ...rest] = wordsOf(call).filter(({ kind }) => kind !== 'function');
  const [program = unknown(), ...args] = [...splitLine(first), ...rest];
  const name = likelyName(program);
  const { state } = run;
  const options = call.args.find((arg) => arg.kind === 'object');
  const env = call.named.get('env') ?? options?.entries.get('env')?.cell[0]?.value;
  const exported = env?.kind === 'object' ? [...env.entries.values()].map(({ cell }) => state.flow.read(cell)) : [];
  state.note('commands', call.at, { name, args, input: [], tested: true, exported, sharesOutput });
  if (interpreterCallOf([program, ...args])?.script) state.unreadable(CHOSEN_AT_RUN_TIME);
  if (sharesOutput || interpreterCallOf([program])) state.unknownCode();
  return derived([unknown([`program.${name}`]), ...call.args], 'failure');
}

/** Whether an option leaves a child with this script's own environment and output. */
export const changesNothing = ([name, value]: [string, Value]): boolean =>
  /^(stdio|input|check|timeout|text|encoding|windowsHide)$/.test(name) ||
  (value.kind === 'external' && (name === 'env' || name === value.name));

/** Follows a script that is given this one's own streams, and gives its status. Undefined for any other program. */
export function runsScript(run: Run, call: Call, throwsOnFailure: boolean, input?: Value): Value | undefined {
  const { state } = run;
  const argv = wordsOf(call);
  const isScript = (path: string = ''): boolean => /\.(sh|py|[cm]?js)$/.test(path) && isAbsolute(path) && isFile(path);
  if (!literal(argv[0]) || !argv.slice(0, 2).some((word) => isScript(literal(word)))) return undefined;
  const stdin = input ? { value: input, reads: [] } : run.process.stdin;
  const status = launch(state, {
    argv,
    at: call.at,
    process: { ...run.process, stdin, configured: false },
    tested: true,
  });
  if (!throwsOnFailure) return status;
  const error = { ...endedWith(status), className: 'CalledProcessError' };
  return state.flow.branch(
    succeeded(status),
    () => status,
    () => raise(run, error, call.at),
  );
}

/** A finished program, as either language describes it. */
export const endedWith = (status: Value): ReturnType<typeof object> =>
  object(Object.entries({ status, returncode: status }), true);
