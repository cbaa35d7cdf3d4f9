// Times tool calls in the real Claude Code.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Site } from '../../src/claude/config/site.ts';
import { type ContentBlock, type ModelRequest, textOf } from '../../src/engines/real/scripted-model.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { packagePath } from '../../src/support/package-files.ts';
import { withScratch, writeTree } from '../../src/support/scratch.ts';

export interface SetUp {
  /** Puts the guard, rule or hook in place, in a scratch repository and home. */
  prepare(site: Site): void;
  /** **It really runs unless it is denied**, so it must be harmless in a scratch project. */
  command: string;
  /** The set-up's words when it denies, since Claude Code may object too. Without them the command must run. */
  refusal?: RegExp;
}

export interface Session {
  /** Milliseconds from each call to its result, by Claude Code's own time stamps. */
  calls: number[];
  /** The same, up to the request that carries the result to the model. */
  roundTrips: number[];
  /** Milliseconds from Claude Code's start to its first request. */
  start: number;
  /** Claude Code's own peak in megabytes, without its children. NaN except on Linux. */
  memory: number;
}

/** The first calls also pay for what Claude Code loads on first use. */
const WARM_UP_CALLS = 5;
const PEAK_MEMORY = 'grep VmHWM /proc/$PPID/status';

function lastResult({ messages }: ModelRequest): ContentBlock | undefined {
  const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  return blocks.findLast(({ type }) => type === 'tool_result');
}

/** One session with `calls` timed Bash calls. Throws if one of them ends otherwise than expected. */
export function callToDenial({ prepare, command, refusal }: SetUp, calls: number): Promise<Session> {
  return withScratch(async (root) => {
    const [projectDir, homeDir] = [join(root, 'project'), join(root, 'home')];
    writeTree(root, { 'project/src/index.ts': '', 'home/.keep': '' });
    execFileSync('git', ['init', '--quiet', projectDir]);
    prepare({
      projectDir,
      homeDir,
      configDir: join(homeDir, '.claude'),
      pluginDirs: [],
      env: { PATH: process.env.PATH },
    });
    const commands = [...Array.from({ length: WARM_UP_CALLS + calls }, () => command), PEAK_MEMORY];
    const arrivals: number[] = [];
    const began = performance.now();
    const { requests, stream, stderr } = await runSession(
      { path: packagePath('node_modules/.bin/claude') },
      {
        projectDir,
        homeDir,
        steps: commands.map((each) => ({ tool: 'Bash', input: { command: each } })),
        // With Bash allowed, only the set-up can refuse the call.
        args: ['--allowedTools', 'Bash', '--permission-mode', 'manual'],
        onRequest: ({ tools }) => void (tools?.length && arrivals.push(performance.now())),
      },
    );
    const [, ...results] = requests.filter(({ tools }) => tools?.length).map(lastResult);
    const peak = /VmHWM:\s*(\d+) kB/.exec(textOf(results.pop()?.content))?.[1];
    const isExpected = (result?: ContentBlock): boolean =>
      refusal ? result?.is_error === true && refusal.test(textOf(result.content)) : !result?.is_error;
    if (results.length !== commands.length - 1 || !results.every(isExpected))
      throw new Error(
        `Not every call of \`${command}\` was ${refusal ? 'denied' : 'run'}: ${textOf(results[0]?.content)} ${stderr}`,
      );
    const gaps = arrivals.slice(1, -1).map((time, at) => time - (arrivals[at] as number));
    const stamps = (type: string): number[] =>
      stream.filter((line) => line.type === type).map(({ timestamp }) => Date.parse(String(timestamp)));
    const called = stamps('assistant');
    const spans = stamps('user').map((time, at) => time - (called[at] as number));
    return {
      calls: spans.slice(WARM_UP_CALLS, -1),
      roundTrips: gaps.slice(WARM_UP_CALLS),
      start: (arrivals[0] as number) - began,
      memory: Number(peak) / 1024,
    };
  });
}
