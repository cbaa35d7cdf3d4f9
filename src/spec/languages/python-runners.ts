/** A tool that starts a hook in the project's own Python environment. */
interface PythonRunner {
  /** It names the project, because a hook starts in Claude's current folder, which `cd` changes. */
  launcher: readonly string[];
  /** The command that creates that environment. */
  setUp: string;
}

const PROJECT = '${CLAUDE_PROJECT_DIR}';

const RUNNERS: readonly PythonRunner[] = [
  // Syncing would install packages within the hook's timeout, and fail without a network.
  { launcher: ['uv', 'run', '--quiet', '--no-sync', '--project', PROJECT, 'python'], setUp: 'uv sync' },
  { launcher: ['poetry', '-C', PROJECT, 'run', 'python'], setUp: 'poetry install' },
  { launcher: ['pdm', '--quiet', 'run', '--project', PROJECT, 'python'], setUp: 'pdm install' },
];

/** The runner that a launcher such as [uv, run] or [uv, run, python] means. A launcher with flags is left as written. */
export function pythonRunnerOf([program, ...rest]: readonly string[]): PythonRunner | undefined {
  return /^run( python3?)?$/.test(rest.join(' ')) ? RUNNERS.find(({ launcher }) => launcher[0] === program) : undefined;
}
