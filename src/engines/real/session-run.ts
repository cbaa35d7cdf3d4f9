import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { HANDLERS } from '../../claude/contract/handlers.ts';
import type { JsonObject } from '../../support/json.ts';
import { writeTree } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import { awaitBackground } from './background-hooks.ts';
import { CallInterceptor, type Firing } from './call-interceptor.ts';
import { type Control, type ControlRequest, connect } from './control-protocol.ts';
import { changeDirectory, type DriverSession, NOOP_TOOL, PLUGIN_NAME, PROMPT, SERVER_PATH } from './drivers/driver.ts';
import { invokeSkill } from './frontmatter-hooks.ts';
import { HandlerMocks, HTTP_PATH } from './handler-mocks.ts';
import { type HostExit, startHost } from './host-process.ts';
import { launchArgs } from './launch-args.ts';
import { type Route, withLoopback } from './loopback.ts';
import { BACKGROUND, logEntries } from './observe/debug-log.ts';
import { type Observation, readEnvFiles, readHookRecords, toolResultsIn } from './observe/observation.ts';
import { hookResponses } from './output-stream.ts';
import { essentials } from './payload-match.ts';
import { fallbackAnswer, GATE_REFUSAL, gateCallbacks, PROMPT_ANSWER } from './permission-gate.ts';
import type { RunConfig } from './run-config.ts';
import { pluginNotLoaded, refuseRiskyPolicy } from './scratch-config/policy.ts';
import { hooksAreOff, prepareRun } from './scratch-config/prepare.ts';
import { MODEL_PATH, type ModelReply, type ModelRequest, scriptedModel } from './scripted-model.ts';

/** How long to wait for Claude Code itself, on a busy machine. */
const WAIT_MS = 20_000;
/** Claude Code reports a changed file only after it has been still for a second. */
const NUDGE_MS = 2_500;
/** Time allowed on top of the slowest handler's timeout. Also the limit for an async hook that has no timeout. */
const SPARE_SECONDS = 60;
const LIMIT_SECONDS = 3_600;

export interface SessionRun {
  firing?: Firing;
  /** The payload that the hooks really got, as recorded by Hookwright's own callback hook. */
  sent?: JsonObject;
  seen: Observation;
}

const after = <Value>(ms: number, value: Value): Promise<Value> => sleep(ms, value, { ref: false });

/** One Claude Code session that triggers the scenario's event, with the call interceptor and permission gate on. */
class ScriptedSession {
  readonly #config: RunConfig;
  readonly #interceptor: CallInterceptor;
  readonly #mocks: HandlerMocks;
  readonly #debugFile: string;
  readonly #requests: ModelRequest[] = [];
  #steps: ModelReply[] = [];
  #control!: Control;
  #firedAt = { requests: 0, stream: 0 };
  /** The number of requests when the plan ended. */
  #requestsAtEnd?: number;
  #sent?: JsonObject;
  #lostPlugin = false;
  #endedBackground = false;

  constructor(config: RunConfig) {
    const { scenario, plan, wanted, configuration, scratch } = config;
    this.#config = config;
    this.#debugFile = join(scratch, 'debug.log');
    this.#mocks = new HandlerMocks(config);
    this.#interceptor = new CallInterceptor({
      event: scenario.event,
      plan,
      essential: essentials(scenario, wanted),
      hooksAreOff: hooksAreOff(configuration),
      onFiring: () => {
        this.#firedAt = { requests: this.#requests.length, stream: this.#control.stream.length };
      },
    });
  }

  run(): Promise<SessionRun> {
    const { host, configuration, handlers, plan, scratch } = this.#config;
    const timeouts = handlers.map(({ handler }) => handler.timeout ?? HANDLERS[handler.type].defaultTimeout);
    const limitMs = Math.min(Math.max(0, ...timeouts) + 2 * SPARE_SECONDS, LIMIT_SECONDS) * 1000;
    const interceptorPath = `/${randomUUID()}`;
    const routes = new Map<string, Route>([
      [MODEL_PATH, scriptedModel((request) => this.#reply(request))],
      [HTTP_PATH, this.#mocks.http],
      [
        interceptorPath,
        (body, response) => void response.end(JSON.stringify(this.#interceptor.handle(JSON.parse(body)))),
      ],
    ]);
    if (plan.server) routes.set(SERVER_PATH, plan.server);
    return withLoopback(routes, async (loopback) => {
      writeTree(scratch, plan.files ?? {});
      const { args, env, agentHooks } = prepareRun(this.#config, { loopback, interceptorPath });
      args.push(...launchArgs(this.#config, this.#debugFile, agentHooks));
      const running = startHost(host, args, { cwd: configuration.site.projectDir, env, limitMs });
      this.#control = connect(running, (request) => this.#answer(request));
      try {
        await this.#open();
        await this.#trigger();
        running.child.stdin.end();
        const exit = await running.exit;
        if (exit.timedOut)
          throw new UserError(`Claude Code did not finish in ${limitMs / 1000} s. Look for a hook that hangs.`);
        // Async SessionEnd hooks keep running after Claude Code exits.
        if (hasTrait(this.#config.scenario.event, 'endsSession')) await this.#awaitBackground();
        return this.#observe(exit);
      } catch (error) {
        running.kill();
        const { stderr } = await running.exit;
        if (error instanceof UserError && stderr) error.message += `\nClaude Code said: ${stderr.trim()}`;
        throw error;
      }
    });
  }

  /** No prompt is sent until the permission gate is registered and the interceptor has answered its test call. */
  async #open(): Promise<void> {
    const control = this.#control;
    const hooks = gateCallbacks(this.#config.scenario.event);
    await control.request({ subtype: 'initialize', hooks, sdkMcpServers: this.#mocks.mcpServers });
    const { sources = [] } = await control.request({ subtype: 'get_settings' });
    const policy = (sources as JsonObject[]).find(({ source }) => source === 'policySettings');
    if (policy) refuseRiskyPolicy(Object(policy.settings), "This machine's managed policy");
    // The test call may have to wait for the mock MCP servers, or for a slow SessionStart hook.
    const isLoaded = this.#interceptor.hasReported || this.#debugLog().includes(`${PLUGIN_NAME}@inline loaded`);
    const gone = control.until(() => false).then(() => false);
    const timeout = this.#interceptor.firing ? gone : after(isLoaded ? WAIT_MS : 0, false);
    if (!(await Promise.race([this.#interceptor.proven, gone, timeout]))) throw pluginNotLoaded(policy !== undefined);
  }

  async #trigger(): Promise<void> {
    const { plan, wanted, configuration, skill } = this.#config;
    const session = this.#session();
    if (skill) await invokeSkill(session, skill);
    if (wanted.cwd !== configuration.site.projectDir && !plan.atStart) await changeDirectory(session, wanted.cwd);
    this.#interceptor.isArmed = true;
    await (plan.trigger ? plan.trigger(session) : session.turn(PROMPT));
    if (plan.firesLate) await session.fired();
    if (this.#lostPlugin) throw pluginNotLoaded(false);
    if (!this.#interceptor.firing) return;
    this.#requestsAtEnd = this.#requests.length;
    await this.#awaitBackground();
    // An async hook's output reaches the model only with the next request.
    const hasOutput = hookResponses(this.#control.stream).some(({ stdout, stderr }) => stdout || stderr);
    if (hasOutput && this.#debugLog().includes(BACKGROUND)) await session.turn(PROMPT);
  }

  async #awaitBackground(): Promise<void> {
    const timeouts = this.#config.handlers.map(({ handler }) => handler.timeout ?? SPARE_SECONDS);
    const limitMs = (Math.max(0, ...timeouts) || SPARE_SECONDS) * 1000;
    if (!(await awaitBackground(this.#control, this.#debugLog(), limitMs))) this.#endedBackground = true;
  }

  #session(): DriverSession {
    return {
      control: this.#control,
      setupCall: (call, handling) => this.#interceptor.setupCalls.add(call, handling),
      turn: (prompt, steps = [], extra) => {
        this.#steps = [...steps];
        return this.#control.say(prompt, extra);
      },
      fired: (nudge) => this.#fired(nudge),
    };
  }

  async #fired(nudge?: () => void): Promise<void> {
    const over = Promise.race([this.#interceptor.settled, this.#control.until(() => false)]).then(() => true);
    for (let waited = 0; waited < WAIT_MS && !this.#interceptor.firing; waited += NUDGE_MS) {
      nudge?.();
      if (await Promise.race([over, after(NUDGE_MS, false)])) return;
    }
    if (this.#interceptor.firing) await over;
  }

  #reply(request: ModelRequest): ModelReply {
    const verdict = this.#mocks.model(request, this.#interceptor.setupCalls);
    if (verdict) return verdict;
    this.#requests.push(request);
    if (!request.tools?.length) return { text: this.#config.plan.toollessReply ?? 'Done.' };
    const step = this.#steps.shift();
    // The no-op tool is offered only while the interceptor plugin is loaded.
    this.#lostPlugin ||= step !== undefined && !request.tools.some(({ name }) => name === NOOP_TOOL);
    return step && !this.#lostPlugin ? step : { text: 'Done.' };
  }

  async #answer(request: ControlRequest): Promise<JsonObject> {
    const { scenario, plan } = this.#config;
    if (request.subtype === 'mcp_message') {
      return { mcp_response: this.#mocks.mcp(request.server_name, Object(request.message)) };
    }
    if (request.subtype === 'hook_callback') {
      const { firing } = this.#interceptor;
      const payload: JsonObject = Object(request.input);
      const isScenarioEvent = payload.hook_event_name === scenario.event && firing?.payload && !firing.result;
      if (!isScenarioEvent) return fallbackAnswer(payload.hook_event_name);
      this.#sent = payload;
      return {};
    }
    if (request.subtype !== 'can_use_tool') return plan.userAnswer ?? {};
    // The no-op tool's permission prompt stays open until the hooks have answered and Claude Code has acted on that.
    if (this.#interceptor.setupCalls.handlingOf(request.tool_use_id, request.tool_name, {}) === 'ask') {
      await this.#fired();
      if (this.#interceptor.firing?.result?.decision) await after(WAIT_MS, undefined);
    }
    return PROMPT_ANSWER;
  }

  #debugLog(): string {
    return existsSync(this.#debugFile) ? readFileSync(this.#debugFile, 'utf8') : '';
  }

  #observe({ stderr }: HostExit): SessionRun {
    const { scratch } = this.#config;
    const { firing, noopToolRan } = this.#interceptor;
    const stream = this.#control.stream.slice(this.#firedAt.stream);
    const toolResults = toolResultsIn(stream);
    const seen = {
      ...firing,
      result: firing?.result ?? {},
      noopToolRan,
      promptRefused: toolResults.includes(GATE_REFUSAL),
      requests: this.#requests.slice(this.#firedAt.requests, this.#requestsAtEnd),
      laterRequests: this.#requests.slice(this.#requestsAtEnd ?? this.#requests.length),
      stream,
      toolResults,
      ending: stream.find(({ type }) => type === 'result')?.terminal_reason as string | undefined,
      records: readHookRecords(join(scratch, 'config')),
      deliveries: this.#mocks.deliveries,
      endedBackground: this.#endedBackground,
      log: logEntries(this.#debugLog()),
      stderr,
      envFile: readEnvFiles(join(scratch, 'config')),
    };
    return { firing, sent: this.#sent, seen };
  }
}

export const runScriptedSession = (config: RunConfig): Promise<SessionRun> => new ScriptedSession(config).run();
