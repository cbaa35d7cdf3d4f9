import { type ChildProcess, fork } from 'node:child_process';
import type { ProcessOutput } from '../../../runtime/node/answer.ts';
import { scriptText } from '../../analysis/handler-scripts.ts';
import { statOf } from '../../cases/paths.ts';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import type { Ending } from '../../engines/simulator/effect.ts';
import {
  commandLine,
  cwdOf,
  environmentOf,
  type HandlerStart,
  stdinOf,
  timeoutOf,
} from '../../engines/simulator/launch.ts';
import { packagePath } from '../../support/package-files.ts';

/** Runs one of Hookwright's Node hooks on many payloads in a single process. */
export interface Collector {
  /** Undefined when the hook crashed, hung or printed by itself: only a process for each call can show what then happens. */
  ask(launches: readonly HandlerStart[]): Promise<Ending[] | undefined>;
  close(): void;
}

/** What a batch may take beyond one call's timeout. */
const SPARE_MS = 10_000;
const REQUIRES_RUNTIME = /\b(require\(|from )['"][^'"]*hookwright\//;

function answersOf(
  child: ChildProcess,
  launches: readonly HandlerStart[],
  timeoutMs: number,
): Promise<ProcessOutput[] | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill('SIGKILL'), timeoutMs + SPARE_MS);
    const finish = (answers?: ProcessOutput[]): void => {
      clearTimeout(timer);
      child.removeAllListeners('message').removeAllListeners('exit');
      resolve(answers);
    };
    child.once('message', (answers) => finish(answers as ProcessOutput[])).once('exit', () => finish());
    const calls = launches.map((launch) => ({ payload: stdinOf(launch), cwd: cwdOf(launch), timeoutMs }));
    child.send(calls, (error) => error && finish());
  });
}

/** A collector for a handler that is plainly `node HOOK.cjs` or `node HOOK.mts` on Hookwright's runtime. */
export function collectorFor(handler: CommandHandler, launch: HandlerStart): Collector | undefined {
  const env = environmentOf(launch);
  const [program, script = '', ...more] = commandLine(handler, env);
  const isOurs = /\.(cjs|mts)$/.test(script) && statOf(script)?.isFile() && REQUIRES_RUNTIME.test(scriptText(script));
  if (program !== 'node' || more.length > 0 || !isOurs) return undefined;
  const timeoutMs = timeoutOf(handler, 'PreToolUse', launch.source) * 1000;
  let child: ChildProcess | undefined;
  const end = (): void => void child?.kill('SIGKILL');
  process.once('exit', end);
  return {
    async ask(launches) {
      const options = { env, cwd: launch.configuration.site.projectDir, execArgv: [], stdio: 'ignore' as const };
      // The Node that runs Hookwright may be one that cannot run TypeScript.
      const execPath = script.endsWith('.mts') ? program : process.execPath;
      child ??= fork(packagePath('runtime/replay/collector.cjs'), [script], { ...options, execPath }).on(
        'error',
        () => {},
      );
      const answers = await answersOf(child, launches, timeoutMs);
      if (answers) return answers.map((answer) => ({ status: 'exited', ...answer }));
      end();
      child = undefined;
      return undefined;
    },
    close() {
      end();
      process.off('exit', end);
    },
  };
}
