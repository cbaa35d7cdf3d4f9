// Times tool calls in the real Claude Code: from the scripted model's call to the request that carries its result.
import { join } from 'node:path';
import type { Site } from '../src/config/site.ts';
import type { ModelRequest } from '../src/host/scripted-model.ts';
import { runSession } from '../src/host/session.ts';
import { packagePath } from '../src/support/package-files.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';

export interface SetUp {
  /** Puts the guard, rule or hook in place, in an empty scratch project and home. */
  prepare(site: Site): void | Promise<void>;
  /** **It really runs unless it is denied**, so it must be harmless in a scratch project. */
  command: string;
  /** Default: true. With false, the time includes the command's own. */
  isDenied?: boolean;
}

/** The first calls also pay for what the host loads on first use. */
const WARM_UP_CALLS = 5;

function wasRefused({ messages }: ModelRequest): boolean {
  const results = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  return results.findLast(({ type }) => type === 'tool_result')?.is_error === true;
}

/** The milliseconds of each of `calls` Bash calls in one session. Throws if a call ends otherwise than expected. */
export function callToDenial({ prepare, command, isDenied = true }: SetUp, calls: number = 60): Promise<number[]> {
  return withScratch(async (root) => {
    const [projectDir, homeDir] = [join(root, 'project'), join(root, 'home')];
    writeTree(projectDir, {});
    writeTree(homeDir, {});
    const env = { PATH: process.env.PATH };
    await prepare({ projectDir, homeDir, configDir: join(homeDir, '.claude'), pluginDirs: [], env });
    const arrivals: number[] = [];
    const steps = Array.from({ length: WARM_UP_CALLS + calls }, () => ({ tool: 'Bash', input: { command } }));
    const { requests, stderr } = await runSession(
      { path: packagePath('node_modules/.bin/claude') },
      {
        projectDir,
        homeDir,
        steps,
        // With Bash allowed, only the set-up can refuse the call.
        args: ['--allowedTools', 'Bash'],
        onRequest: ({ tools }) => void (tools?.length && arrivals.push(performance.now())),
      },
    );
    const results = requests.filter(({ tools }) => tools?.length).slice(1);
    if (results.length !== steps.length || results.some((request) => wasRefused(request) !== isDenied))
      throw new Error(`Not every call of \`${command}\` was ${isDenied ? 'denied' : 'run'}. ${stderr}`);
    return arrivals.slice(WARM_UP_CALLS + 1).map((time, at) => time - (arrivals[WARM_UP_CALLS + at] as number));
  });
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
