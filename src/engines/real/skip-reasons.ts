// A run that differs from the scenario is reported as skipped, never as passed.

import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { switchesIn } from '../../claude/config/disabling-settings.ts';
import { isServerPolicy } from '../../claude/config/managed.ts';
import type { ConfiguredHandler } from '../../claude/config/model.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { essentials, firstMismatch } from './payload-match.ts';
import type { RunConfig } from './run-config.ts';
import type { SessionRun } from './session-run.ts';

const PAYLOAD_LIMIT = 1_000_000;

/** A plugin is loaded by its folder, and so without what its marketplace's listing adds. */
const isListed = ({ source: { file, pluginRoot }, state }: ConfiguredHandler): boolean =>
  state.is === 'active' && pluginRoot !== undefined && !file.startsWith(pluginRoot + sep);

/** Why Claude Code cannot run this scenario, if that is known before it starts. */
export function skipReasonBefore(config: RunConfig): string | undefined {
  const { configuration, scenario, wanted, handlers, skill, plan } = config;
  if (scenario.rawStdin !== undefined) return 'Claude Code cannot be made to send a malformed payload.';
  if (JSON.stringify(wanted).length > PAYLOAD_LIMIT) {
    return `The payload is over ${PAYLOAD_LIMIT.toLocaleString('en')} characters, the limit of --host.`;
  }
  if (!existsSync(String(wanted.cwd))) return `Claude cannot move to ${wanted.cwd}, which does not exist.`;
  if (wanted.permission_mode === 'bypassPermissions' && process.getuid?.() === 0) {
    return 'Claude Code does not bypass permissions for the root user.';
  }
  if (skill && plan.atStart) return `No skill can be invoked before ${scenario.event}.`;
  if (!scenario.contact && handlers.some(({ source, handler }) => source === skill && handler.type === 'http')) {
    return "An http handler in a skill's frontmatter cannot be pointed at a stand-in.";
  }
  const policy = [...switchesIn(configuration.sources), ...handlers].find(({ source }) => isServerPolicy(source));
  if (policy)
    return `The server policy in ${policy.source.file} changes which hooks run, and an offline session lacks it.`;
  const listed = handlers.find(isListed);
  return listed && `The hooks in ${listed.source.file} load only through their marketplace.`;
}

/** How the finished run differed from the scenario, if it did. */
export function skipReasonAfter(
  { scenario, wanted }: RunConfig,
  { firing, sent, seen }: SessionRun,
): string | undefined {
  const { event } = scenario;
  if (firing?.refusedOperation) {
    const { plugin, operation } = firing.refusedOperation;
    return `The plugin ${plugin} called $.${operation} while handling the tool call. That could carry the call out, so it was refused, and the verdict is unknown. Turn that plugin off, or use \`hookwright test --host\`, which leaves it out.`;
  }
  const isEndedByModule = firing?.callResult !== undefined && !firing.callResult.isError;
  if (!firing?.result && !isEndedByModule) {
    const refusal = seen.toolResults.at(-1)?.replace(/<\/?tool_use_error>/g, '');
    return `Claude Code did not fire ${event}${refusal ? `. It said: ${refusal}` : '.'}`;
  }
  const payload = sent ?? (hasTrait(event, 'beforeEveryCall') ? undefined : firing?.payload);
  if (!payload) return undefined;
  const essential = essentials(scenario, wanted);
  // A module may have rewritten the call on its way to the other hooks.
  if (hasTrait(event, 'beforeEveryCall') && firing.isRewritten) delete essential.tool_input;
  const isInOtherLoop = (wanted.agent_id === undefined) !== (payload.agent_id === undefined);
  const mismatch = isInOtherLoop ? 'agent_id' : firstMismatch(essential, payload);
  return mismatch && `Claude Code could not be made to send ${event} with this ${mismatch}.`;
}
