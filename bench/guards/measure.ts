import { execFileSync, spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';

/** A version manager's shim takes longer than any hook, and would flatter every ratio. */
const PATH = [
  process.execPath,
  execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim(),
]
  .map(dirname)
  .concat(process.env.PATH ?? [])
  .join(delimiter);

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The mean of the middle half, which is finer than the median where the values are whole numbers. */
export function midmean(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice(values.length / 4, (values.length * 3) / 4);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

/** A scratch project with a scratch home beside it. */
export interface Folders {
  projectDir: string;
  homeDir: string;
}

export interface Run {
  /** The program and its arguments. */
  line: readonly string[];
  input: string;
}

export function start({ projectDir, homeDir }: Folders, { line: [program = '', ...args], input }: Run) {
  const env = { PATH, HOME: homeDir, CLAUDE_PROJECT_DIR: projectDir };
  const result = spawnSync(program, args, { cwd: projectDir, env, input, encoding: 'utf8' });
  if (result.status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  return result;
}

/**
 * The wall time of each run in milliseconds. They take turns, and each is scaled by its median ratio to the first run of
 * the same round, so that a busy moment hits all alike.
 */
export function timeInTurns(arena: Folders, runs: readonly Run[], rounds: number): number[] {
  const times = runs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runs.entries()) {
      const began = performance.now();
      start(arena, run);
      times[index]?.push(performance.now() - began);
    }
  }
  const [first = []] = times;
  return times.map((own) => median(first) * median(own.map((time, round) => time / (first[round] as number))));
}

/** The peak resident memory in megabytes, as the system reports it to a parent. */
export function peakMemory(arena: Folders, { line, input }: Run): number {
  const { stdout } = start(arena, { line: ['python3', join(import.meta.dirname, 'peak_memory.py'), ...line], input });
  return Number(stdout) / 1024 / 1024;
}
