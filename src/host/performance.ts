import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Configuration } from '../config/model.ts';
import type { Scenario } from '../contract/scenario.ts';
import { writeTree } from '../support/scratch.ts';
import { UserError } from '../support/user-error.ts';
import { type Control, type ControlRequest, connect, type Fields } from './control.ts';
import { agentName, changeDirectory, type Live, type Plan } from './drivers/driver.ts';
import type { Host } from './find-host.ts';
import { HandlerStandIns, HTTP_PATH, type McpTool } from './handler-stand-ins.ts';
import { type HostExit, startHost } from './host-process.ts';
import { type Route, withLoopback } from './loopback.ts';
import { type Observation, readAll, readHookRecords } from './observe/observation.ts';
import { essentials } from './payload-fit.ts';
import { GATE_ARGS, GATE_REFUSAL, gateCallbacks, PROMPT_ANSWER, unattendedAnswer } from './permission-gate.ts';
import { type Firing, Referee } from './referee.ts';
import { MODEL_PATH, type ModelRequest, type Step, scriptedModel, textOf } from './scripted-model.ts';
import { refuseRiskyPolicy } from './stage/policy.ts';
import { hooksAreOff, stage } from './stage/stage.ts';
import { hookResponses, STREAM_ARGS, type StreamMessage } from './stream.ts';

/** The host sends its permission notification after 6 s; no other event is later. */
const LATE_EVENT_MS = 20_000;
const NUDGE_MS = 2_000;

export interface Production {
  host: Host;
  scenario: Scenario;
  configuration: Configuration;
  wanted: Fields;
  plan: Plan;
  scratch: string;
  mcpTools: readonly McpTool[];
  limitMs: number;
}

export interface Performed {
  firing?: Firing;
  /** The payload that reached the hooks, as a callback among them got it. */
  sent?: Fields;
  seen: Observation;
}

function launchArgs({ wanted, plan, scratch, configuration }: Production): string[] {
  const mode =
    wanted.permission_mode === undefined || wanted.permission_mode === 'default' ? 'manual' : wanted.permission_mode;
  // Defined here, an agent brings none of the servers, hooks or worktrees that the user's file may give it.
  const agents = { [agentName(wanted.agent_type)]: { description: 'A scenario', prompt: 'Follow the script.' } };
  return [
    ...[...STREAM_ARGS, '--input-format', 'stream-json', '--debug-file', join(scratch, 'debug.log'), ...GATE_ARGS],
    ...['--permission-mode', String(mode)],
    ...(wanted.agent_id === undefined ? [] : ['--agents', JSON.stringify(agents)]),
    ...(wanted.cwd === configuration.site.projectDir ? [] : ['--add-dir', String(wanted.cwd)]),
    ...(plan.usesCommands ? [] : ['--disable-slash-commands']),
    ...(plan.args ?? []),
  ];
}

const toolResultsIn = (stream: readonly StreamMessage[]): string[] =>
  stream
    .flatMap(({ message }) => (Array.isArray(message?.content) ? message.content : []))
    .flatMap(({ type, content }) => (type === 'tool_result' ? [textOf(content)] : []));

/** One run of the host through a plan, behind both barriers. */
class Performance {
  readonly #production: Production;
  readonly #referee: Referee;
  readonly #standIns: HandlerStandIns;
  readonly #requests: ModelRequest[] = [];
  #steps: Step[] = [];
  #control?: Control;
  #firedAt = { requests: 0, stream: 0 };
  #sent?: Fields;

  constructor(production: Production) {
    const { scenario, plan, wanted, configuration, mcpTools } = production;
    this.#production = production;
    this.#standIns = new HandlerStandIns(scenario.replies ?? {}, mcpTools);
    this.#referee = new Referee({
      event: scenario.event,
      plan,
      essential: essentials(scenario, wanted),
      hooksAreOff: hooksAreOff(configuration),
      onFiring: () => {
        this.#firedAt = { requests: this.#requests.length, stream: this.#control?.stream.length ?? 0 };
      },
    });
  }

  run(): Promise<Performed> {
    const { host, configuration, scenario, plan, scratch, limitMs } = this.#production;
    const refereePath = `/${randomUUID()}`;
    const routes = new Map<string, Route>([
      [MODEL_PATH, scriptedModel((request) => this.#reply(request))],
      [HTTP_PATH, this.#standIns.http],
      [refereePath, (body, response) => void response.end(JSON.stringify(this.#referee.rule(JSON.parse(body))))],
    ]);
    return withLoopback(routes, async (loopback) => {
      writeTree(scratch, plan.files ?? {});
      const { args, env } = stage(configuration, scenario.event, { scratch, loopback, refereePath }, plan.env);
      const cwd = configuration.site.projectDir;
      const running = startHost(host, [...args, ...launchArgs(this.#production)], { cwd, env, limitMs });
      const control = connect(running, (request) => this.#answer(request));
      this.#control = control;
      try {
        await this.#play(control);
        running.child.stdin.end();
        return this.#observe(control, await running.exit);
      } catch (error) {
        running.kill();
        const { stderr } = await running.exit;
        if (error instanceof UserError && stderr) error.message += `\nClaude Code said: ${stderr.trim()}`;
        throw error;
      }
    });
  }

  async #play(control: Control): Promise<void> {
    const { scenario, plan, wanted, configuration } = this.#production;
    const hooks = gateCallbacks(scenario.event);
    await control.request({ subtype: 'initialize', hooks, sdkMcpServers: this.#standIns.mcpServers });
    const { sources = [] } = await control.request({ subtype: 'get_settings' });
    for (const { source, settings } of sources as Fields[]) {
      if (source === 'policySettings') refuseRiskyPolicy(Object(settings), "This machine's managed policy");
    }
    if (!this.#referee.isProven) {
      throw new UserError(
        "Claude Code did not load Hookwright's stand-in for tool calls, so the scenario was not started. " +
          'It needs plugin modules: update Claude Code, check for a managed policy against them, or leave out --host.',
      );
    }
    const live = this.#live(control);
    if (wanted.cwd !== configuration.site.projectDir && !plan.atStart) await changeDirectory(live, wanted.cwd);
    this.#referee.isArmed = true;
    await plan.play(live);
    // The host would end an async hook that is still at work.
    const started = (): number => control.stream.filter(({ subtype }) => subtype === 'hook_started').length;
    await control.until(() => hookResponses(control.stream).length >= started());
  }

  #live(control: Control): Live {
    const { settled, ownCalls } = this.#referee;
    const over = Promise.race([settled, control.until(() => false)]).then(() => true);
    return {
      control,
      own: (call, fate) => ownCalls.add(call, fate),
      turn: (prompt, steps = [], extra) => {
        this.#steps = [...steps];
        return control.say(prompt, extra);
      },
      fired: async (nudge) => {
        for (let waited = 0; waited < LATE_EVENT_MS && !this.#referee.firing; waited += NUDGE_MS) {
          nudge?.();
          if (await Promise.race([over, sleep(NUDGE_MS, false, { ref: false })])) return;
        }
        if (this.#referee.firing) await over;
      },
    };
  }

  #reply(request: ModelRequest): Step {
    const verdict = this.#standIns.model(request, this.#referee.ownCalls);
    if (verdict) return verdict;
    this.#requests.push(request);
    return (request.tools?.length ? this.#steps.shift() : undefined) ?? { text: 'Done.' };
  }

  async #answer(request: ControlRequest): Promise<Fields> {
    const { firing, settled } = this.#referee;
    if (request.subtype === 'mcp_message') {
      return { mcp_response: this.#standIns.mcp(request.server_name, Object(request.message)) };
    }
    if (request.subtype === 'hook_callback') {
      const payload: Fields = Object(request.input);
      const isAttended =
        payload.hook_event_name === this.#production.scenario.event && firing?.payload && !firing.result;
      if (!isAttended) return unattendedAnswer(payload.hook_event_name);
      this.#sent = payload;
      return {};
    }
    if (request.subtype !== 'can_use_tool') return {};
    // The carrier's prompt stays open until the hooks have had their say and the host has acted on it.
    if (this.#referee.ownCalls.fateOf(request.tool_use_id, request.tool_name, {}) === 'ask') {
      await settled;
      if (this.#referee.firing?.result?.decision) await this.#control?.until(() => false);
    }
    return PROMPT_ANSWER;
  }

  #observe(control: Control, { stderr, timedOut }: HostExit): Performed {
    const { scratch, limitMs } = this.#production;
    if (timedOut) throw new UserError(`Claude Code did not finish in ${limitMs / 1000} s. Look for a hook that hangs.`);
    const { firing, reachedStandIn } = this.#referee;
    const stream = control.stream.slice(this.#firedAt.stream);
    const toolResults = toolResultsIn(stream);
    const log = join(scratch, 'debug.log');
    const seen = {
      ...firing,
      result: firing?.result ?? {},
      reachedStandIn,
      promptRefused: toolResults.includes(GATE_REFUSAL),
      requests: this.#requests.slice(this.#firedAt.requests),
      stream,
      toolResults,
      ending: stream.find(({ type }) => type === 'result')?.terminal_reason as string | undefined,
      records: readHookRecords(join(scratch, 'config')),
      deliveries: this.#standIns.deliveries,
      debugLog: existsSync(log) ? readFileSync(log, 'utf8') : '',
      stderr,
      envFile: readAll(join(scratch, 'config/session-env'), '.sh').join(''),
    };
    return { firing, sent: this.#sent, seen };
  }
}

export const perform = (production: Production): Promise<Performed> => new Performance(production).run();
