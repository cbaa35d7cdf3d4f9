import { createHash } from 'node:crypto';
import type { JsonObject } from '../../support/json.ts';
import { agentName } from './drivers/driver.ts';
import { STREAM_ARGS } from './output-stream.ts';
import { GATE_ARGS } from './permission-gate.ts';
import type { RunConfig } from './run-config.ts';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Scenarios with one `session_id` share one, for hooks that keep notes by session. Claude Code takes only a UUID. */
export function sessionIdOf({ session_id }: JsonObject): string {
  const id = String(session_id);
  if (UUID.test(id)) return id;
  const digest = createHash('sha256').update(id).digest('hex');
  return digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** The flags that give the session the scenario's base fields. `agentHooks` are those of the agent's frontmatter. */
export function launchArgs(config: RunConfig, debugFile: string, agentHooks: unknown): string[] {
  const { wanted, plan, configuration, scenario, skill } = config;
  const { permission_mode: mode = 'default', agent_id, agent_type } = wanted;
  const { model, effort } = scenario.fields;
  const own = plan.args ?? [];
  const flag = (name: string, value: unknown): string[] =>
    value === undefined || own.includes(name) ? [] : [`${name}=${value}`];
  // The agent is defined inline, so it has none of the servers, memory or worktrees that the user's file may give it.
  const agent = { description: 'A scenario', prompt: 'Follow the script.', hooks: agentHooks };
  const hasAgent = agent_id !== undefined || agent_type !== undefined;
  return [
    ...[...STREAM_ARGS, '--input-format', 'stream-json', '--debug-file', debugFile, ...GATE_ARGS],
    ...flag('--permission-mode', mode === 'default' ? 'manual' : mode),
    ...flag('--session-id', own.includes('--resume') ? undefined : sessionIdOf(wanted)),
    ...flag('--model', model),
    ...flag('--effort', Object(effort).level),
    ...flag('--agents', hasAgent ? JSON.stringify({ [agentName(agent_type)]: agent }) : undefined),
    ...flag('--agent', agent_id === undefined ? agent_type : undefined),
    ...(wanted.cwd === configuration.site.projectDir ? [] : [`--add-dir=${wanted.cwd}`]),
    ...(plan.usesCommands || skill ? [] : ['--disable-slash-commands']),
    ...own,
  ];
}
