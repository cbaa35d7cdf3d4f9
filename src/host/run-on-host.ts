import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { loadConfiguration } from '../config/load.ts';
import type { ConfiguredHandler } from '../config/model.ts';
import type { Site } from '../config/site.ts';
import { describeHandler, HANDLERS } from '../contract/handlers.ts';
import type { Outcome, Skipped } from '../contract/outcome.ts';
import { payloadOf } from '../contract/samples.ts';
import type { Scenario } from '../contract/scenario.ts';
import { withScratch } from '../support/scratch.ts';
import type { Fields } from './control.ts';
import { DRIVERS } from './drivers/index.ts';
import type { Host } from './find-host.ts';
import type { McpTool } from './handler-stand-ins.ts';
import { commandEndings, handlerReports } from './observe/handler-reports.ts';
import { wordsOf } from './observe/words.ts';
import { essentials, firstMisfit } from './payload-fit.ts';
import { type Performed, type Production, perform } from './performance.ts';
import { refuseRiskyPolicy } from './stage/policy.ts';
import { hooksAreOff } from './stage/stage.ts';

/** What a run may take beyond its slowest handler's timeout. */
const SPARE_SECONDS = 60;

function obstacle(scenario: Scenario, wanted: Fields): string | undefined {
  if (scenario.rawStdin !== undefined) return 'Claude Code cannot be made to send a malformed payload.';
  if (!existsSync(String(wanted.cwd))) return `Claude cannot move to ${wanted.cwd}, which does not exist.`;
  if (wanted.permission_mode === 'bypassPermissions' && process.getuid?.() === 0) {
    return 'Claude Code does not bypass permissions for the root user.';
  }
  return undefined;
}

function mcpTools(handlers: readonly ConfiguredHandler[], { tool_name }: Fields): McpTool[] {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(String(tool_name)) ?? [];
  const called = handlers.flatMap(({ handler }) => (handler.type === 'mcp_tool' ? [handler] : []));
  return server && tool ? [...called, { server, tool }] : called;
}

/** Why what happened is not the scenario, if it is not. */
function unfaithful({ scenario, wanted }: Production, { firing, sent, seen }: Performed): string | undefined {
  const refusal = seen.toolResults.at(-1)?.replace(/<\/?tool_use_error>/g, '');
  const isEndedByModule = firing?.callResult !== undefined && !firing.callResult.isError;
  if (!firing?.result && !isEndedByModule) {
    return `Claude Code did not fire ${scenario.event}${refusal ? `. It said: ${refusal}` : '.'}`;
  }
  const payload = sent ?? (scenario.event === 'PreToolUse' ? undefined : firing?.payload);
  const misfit = payload && firstMisfit(essentials(scenario, wanted), payload);
  return misfit && `Claude Code could not be made to send ${scenario.event} with this ${misfit}.`;
}

function notesOn({ configuration }: Production, { firing, seen }: Performed): string[] {
  const laid = Object.keys(firing?.laid ?? {});
  const types = new Set(seen.deliveries.map(({ to }) => to));
  const { check } = seen;
  return [
    ...configuration.sources.flatMap(({ file, notLoaded }) =>
      notLoaded ? [`Skipped ${file}: ${notLoaded.reason}`] : [],
    ),
    hooksAreOff(configuration) && 'disableAllHooks is set, so no hook ran.',
    laid.length > 0 && `Claude Code fired the event, with these fields from the scenario: ${laid.join(', ')}.`,
    check?.decision === 'deny' && check.rule !== undefined && `The permission rule ${check.rule} denies this call.`,
    (types.has('prompt') || types.has('agent')) &&
      "The model's verdict was scripted: this tests the wiring, not its judgement.",
  ].filter((note) => typeof note === 'string');
}

function outcomeOf(production: Production, performed: Performed, handlers: readonly ConfiguredHandler[]): Outcome {
  const { scenario, plan } = production;
  const { seen, sent } = performed;
  const labels = [
    ...handlers.map(({ handler }) => describeHandler(handler)),
    ...commandEndings(seen.debugLog).map(({ command }) => command),
  ];
  const judged = seen.check?.input;
  const isRewritten =
    seen.result.updatedInput !== undefined || (sent && judged && !isDeepStrictEqual(judged, sent.tool_input));
  const updatedInput = isRewritten ? (seen.result.updatedInput ?? judged) : Object(seen.result.decision).updatedInput;
  return {
    verdict: plan.verdict?.(seen) ?? 'none',
    ...wordsOf(scenario.event, seen, labels),
    ...(updatedInput && { updatedInput }),
    halted: seen.ending === 'hook_stopped' || seen.result.preventContinuation === true,
    ...(seen.envFile && { envFile: seen.envFile }),
    handlers: handlerReports(handlers, seen),
    notes: notesOn(production, performed),
  };
}

/**
 * Fires a scenario in the real Claude Code, with the hooks of `site`. It never runs the scenario's tool call and
 * reaches no model or service; where it cannot be sure of that, it throws a UserError. See docs/real-host.md.
 */
export async function runOnHost(scenario: Scenario, site: Site, host: Host): Promise<Outcome | Skipped> {
  const wanted = payloadOf(scenario, { projectDir: site.projectDir, transcriptPath: '' });
  const blocked = obstacle(scenario, wanted);
  if (blocked) return { skipped: blocked };
  const configuration = loadConfiguration(site);
  for (const { kind, value, file } of configuration.sources)
    if (kind === 'managed') refuseRiskyPolicy(Object(value), file);
  const handlers = configuration.handlers.filter(({ event }) => event === scenario.event);
  const slowest = Math.max(
    0,
    ...handlers.map(({ handler }) => handler.timeout ?? HANDLERS[handler.type].defaultTimeout),
  );
  const limitMs = Math.min((slowest + SPARE_SECONDS) * 1000, 3_600_000);
  return withScratch(async (scratch) => {
    const plan = DRIVERS[scenario.event]({ wanted, scratch });
    if ('skipped' in plan) return plan;
    const production = {
      host,
      scenario,
      configuration,
      wanted,
      plan,
      scratch,
      limitMs,
      mcpTools: mcpTools(handlers, wanted),
    };
    const performed = await perform(production);
    const skipped = unfaithful(production, performed);
    return skipped ? { skipped } : outcomeOf(production, performed, handlers);
  });
}
