import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { payloadOf } from '../../../src/claude/contract/samples.ts';
import { type Control, type ControlRequest, connect } from '../../../src/engines/real/control-protocol.ts';
import type { Host } from '../../../src/engines/real/find-host.ts';
import { startHost } from '../../../src/engines/real/host-process.ts';
import { type Route, withLoopback } from '../../../src/engines/real/loopback.ts';
import { offlineEnv, scriptedModelEnv } from '../../../src/engines/real/offline-env.ts';
import { hookResponses, STREAM_ARGS } from '../../../src/engines/real/output-stream.ts';
import {
  conversationOf,
  MODEL_PATH,
  type ModelReply,
  type ModelRequest,
  scriptedModel,
  textOf,
} from '../../../src/engines/real/scripted-model.ts';
import type { JsonObject } from '../../../src/support/json.ts';
import { writeTree } from '../../../src/support/scratch.ts';
import { marksIn, type Seen, type Trial, type TrialProject, withTrialProject } from '../trial.ts';
import type { Facts, Live, Trigger } from './trigger.ts';
import { TRIGGERS, wholeSession } from './triggers.ts';

const LIMIT_MS = 90_000;
const LATE_EVENT_MS = 6_000;
/** More requests than any trial needs, so that a loop of hooks ends. */
const MAX_REQUESTS = 20;
const HALTS = ['hook_stopped', 'stop_hook_prevented', 'aborted_tools'];

export interface LiveResult {
  seen: Seen;
  trigger: Trigger;
  payloads: JsonObject[];
  facts: Facts;
  stderr: string;
}

/** One session with no barrier, module or callback in it: Claude Code as users have it, behind a scripted model. */
class Session {
  readonly requests: ModelRequest[] = [];
  readonly questions: ControlRequest[] = [];
  steps: ModelReply[] = [];
  streamStart = 0;
  readonly project: TrialProject;
  readonly trigger: Trigger;

  constructor(project: TrialProject, { session }: Trial) {
    const { scenario, site } = project;
    const makeTrigger = session ? wholeSession(session.steps) : TRIGGERS[scenario.event];
    if (!makeTrigger) throw new Error(`The live engine has no trigger for ${scenario.event}.`);
    this.project = project;
    this.trigger = makeTrigger(project, payloadOf(scenario, { ...site, transcriptPath: '' }));
  }

  beside(name: string): string {
    return join(this.project.site.projectDir, '..', name);
  }

  reply(request: ModelRequest): ModelReply {
    const verdict = { reason: '', ...(this.project.scenario.replies?.model ?? { ok: true }) };
    const isAgent = request.tools?.some(({ name }) => name === 'StructuredOutput');
    if (isAgent || JSON.stringify(request.output_config?.format ?? '').includes('"ok"')) {
      appendFileSync(this.beside('started'), isAgent ? 'agent\n' : 'prompt\n');
      return isAgent ? { tool: 'StructuredOutput', input: verdict } : { text: JSON.stringify(verdict) };
    }
    if (this.requests.push(request) > MAX_REQUESTS) return { status: 400, message: 'Too many requests' };
    return (request.tools?.length ? this.steps.shift() : undefined) ?? { text: 'Done.' };
  }

  readonly http: Route = (_, response) => {
    const { status = 200, body = '' } = this.project.scenario.replies?.http ?? {};
    appendFileSync(this.beside('started'), 'http\n');
    response.writeHead(status, { 'content-type': 'application/json' }).end(body);
  };

  /** A user who says yes, except to a hook's question, which is refused in its own words as a `-p` run does. */
  async answer(question: ControlRequest): Promise<JsonObject> {
    this.questions.push(question);
    if (question.subtype === 'elicitation') return { action: 'accept', content: {} };
    if (this.trigger.keepsAsking) await new Promise(() => {});
    if (question.decision_reason_type !== 'hook') return { behavior: 'allow', updatedInput: question.input };
    return { behavior: 'deny', message: question.decision_reason || 'No.' };
  }

  args(): string[] {
    const { scenario, site } = this.project;
    const reply = JSON.stringify(scenario.replies?.mcp ?? {});
    const server = [join(import.meta.dirname, 'mcp-server.mjs'), reply, this.beside('started')];
    const mcpServers = { tracker: { command: process.execPath, args: server } };
    return [
      ...[...STREAM_ARGS, '--input-format', 'stream-json'],
      ...site.pluginDirs.flatMap((folder) => ['--plugin-dir', folder]),
      ...(this.trigger.usesMcp || scenario.replies?.mcp ? ['--mcp-config', JSON.stringify({ mcpServers })] : []),
      ...['--permission-mode', 'default'],
      ...(this.trigger.args ?? []),
    ];
  }

  live(control: Control): Live {
    return {
      control,
      turn: (prompt, ...steps) => {
        this.steps = steps;
        return control.say(prompt);
      },
      begin: () => {
        this.requests.length = 0;
        this.questions.length = 0;
        this.streamStart = control.stream.length;
      },
      fired: async (nudge) => {
        for (let waited = 0; waited < LATE_EVENT_MS && !this.project.recorded('started').length; waited += 100) {
          if (waited % 2000 === 0) nudge?.();
          await sleep(100);
        }
        await sleep(300);
      },
    };
  }

  async run(host: Host, url: string): Promise<LiveResult> {
    const { site } = this.project;
    writeTree(site.projectDir, this.trigger.files ?? {});
    writeTree(this.beside('tmp'), {});
    const env = { ...site.env, ...offlineEnv(this.beside('tmp')), ...scriptedModelEnv(url), ...this.trigger.env };
    const running = startHost(host, this.args(), { cwd: site.projectDir, env, limitMs: LIMIT_MS });
    const control = connect(running, (question) => this.answer(question));
    try {
      await this.trigger.run(this.live(control));
      // Claude Code would end an async hook that is still at work.
      const started = (): number => control.stream.filter(({ subtype }) => subtype === 'hook_started').length;
      await control.until(() => hookResponses(control.stream).length >= started());
    } finally {
      running.child.stdin.end();
    }
    const { stderr, timedOut } = await running.exit;
    if (timedOut || control.stream.length === 0) throw new Error(`Claude Code did not finish a session. ${stderr}`);
    return { ...this.observe(control), stderr };
  }

  observe(control: Control): Omit<LiveResult, 'stderr'> {
    const { requests, questions, project, trigger } = this;
    const stream = control.stream.slice(this.streamStart);
    const toolResults = stream
      .flatMap(({ message }) => (Array.isArray(message?.content) ? message.content : []))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content, is_error }) => ({ text: textOf(content), isError: is_error === true }));
    const ending = stream.find(({ type }) => type === 'result')?.terminal_reason;
    const showsHalt = ending !== undefined && !['SubagentStop', 'Interrupt'].includes(project.scenario.event);
    const facts = { requests, stream, questions, toolResults, ending };
    // A rewritten call makes a file that is named after its mark.
    const [rewrite] = marksIn(
      JSON.stringify(questions.map(({ input }) => input)),
      ...readdirSync(project.site.projectDir),
    );
    const seen = {
      verdict: trigger.verdict?.(facts) ?? 'none',
      reads: marksIn(...requests.map(conversationOf)).filter((mark) => !mark.endsWith('_input')),
      ran: project.recorded('started').sort(),
      ...(showsHalt && { halted: HALTS.includes(String(ending)) }),
      ...(rewrite && { rewrite }),
    };
    const payloads = project.recorded('payloads').map((line) => JSON.parse(line));
    return { seen, trigger, payloads, facts };
  }
}

export function runLive(trial: Trial, host: Host): Promise<LiveResult> {
  const routes = new Map<string, Route>();
  return withLoopback(routes, (url) =>
    withTrialProject(trial, `${url}/hook`, (project) => {
      const session = new Session(project, trial);
      routes.set('/hook', session.http).set(
        MODEL_PATH,
        scriptedModel((request) => session.reply(request)),
      );
      return session.run(host, url);
    }),
  );
}
