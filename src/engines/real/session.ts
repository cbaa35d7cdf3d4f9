import { homeEnv } from '../../support/environment.ts';
import { parseObject } from '../../support/json.ts';
import { withScratch } from '../../support/scratch.ts';
import type { Host } from './find-host.ts';
import { type HostExit, startHost } from './host-process.ts';
import { withLoopback } from './loopback.ts';
import { offlineEnv, scriptedModelEnv } from './offline-env.ts';
import { type HookResponse, hookResponses, STREAM_ARGS, type StreamMessage } from './output-stream.ts';
import { conversationOf, MODEL_PATH, type ModelReply, type ModelRequest, scriptedModel } from './scripted-model.ts';

const LIMIT_MS = 120_000;

export interface SessionScript {
  projectDir: string;
  /** Claude Code writes here, so it must be a scratch one. */
  homeDir: string;
  prompt?: string;
  /** The model's replies, in order. After the last it says "done". */
  steps?: readonly ModelReply[];
  /** Answers the requests that offer no tools, such as a prompt handler's. */
  aside?: (request: ModelRequest) => ModelReply;
  /** Hears each request as it arrives. */
  onRequest?: (request: ModelRequest) => void;
  args?: readonly string[];
  /** Added to an environment that inherits only PATH. */
  env?: NodeJS.ProcessEnv;
}

export interface SessionResult extends HostExit {
  stream: StreamMessage[];
  hooks: HookResponse[];
  requests: ModelRequest[];
  modelSaw(text: string): boolean;
}

/**
 * One session of the real Claude Code behind a scripted model. It has no barriers: **the steps really run**, and the
 * project's settings apply in full. It is for this project's tests and benchmarks; users get `runOnHost`.
 */
export function runSession(host: Host, script: SessionScript): Promise<SessionResult> {
  const { projectDir, homeDir, prompt = 'go', steps = [], aside, args = [] } = script;
  const pending = [...steps];
  const requests: ModelRequest[] = [];
  const model = scriptedModel((request) => {
    requests.push(request);
    script.onRequest?.(request);
    return (request.tools?.length ? pending.shift() : aside?.(request)) ?? { text: 'done' };
  });
  return withScratch((temp) =>
    withLoopback(new Map([[MODEL_PATH, model]]), async (url) => {
      const env = {
        PATH: process.env.PATH,
        ...homeEnv(homeDir),
        ...offlineEnv(temp),
        ...scriptedModelEnv(url),
        ...script.env,
      };
      const { child, exit } = startHost(host, [...STREAM_ARGS, ...args], { cwd: projectDir, env, limitMs: LIMIT_MS });
      child.stdin.end(prompt);
      const ended = await exit;
      const stream = ended.stdout.split('\n').flatMap((line) => parseObject(line) ?? []) as StreamMessage[];
      const modelSaw = (text: string): boolean => requests.some((request) => conversationOf(request).includes(text));
      return { ...ended, stream, hooks: hookResponses(stream), requests, modelSaw };
    }),
  );
}
