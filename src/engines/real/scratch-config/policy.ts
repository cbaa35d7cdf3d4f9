import { HOST_RUNS_SINCE } from '../../../claude/contract/limits.ts';
import type { JsonObject } from '../../../support/json.ts';
import { UserError } from '../../../support/user-error.ts';
import { configuresClaude } from '../offline-env.ts';
import { HELPERS } from './settings.ts';

export function pluginNotLoaded(isManaged: boolean): UserError {
  const advice = isManaged
    ? 'This machine has managed settings, and so only its administrator may put a plugin ahead of your hooks. ' +
      'Run --host on another machine, such as in CI, or leave it out.'
    : `It needs Claude Code ${HOST_RUNS_SINCE} or later, with plugin modules: run \`claude update\`, or leave out --host.`;
  return new UserError(
    `Hookwright's plugin that intercepts tool calls did not load in this Claude Code, so the scenario was not started. ${advice}`,
  );
}

/** Managed settings override Hookwright's, so a run stops if they could make it reach a real service. */
export function refuseRiskyPolicy(policy: JsonObject, origin: string, advice: string = 'Leave out --host.'): void {
  const hasHttpHandler = JSON.stringify(policy.hooks ?? {}).includes('"type":"http"');
  const [risk] = [
    ...Object.keys(Object(policy.env))
      .filter(configuresClaude)
      .map((name) => `env.${name}`),
    ...[...HELPERS, 'policyHelper', 'managedMcpServers', 'forceLoginGatewayUrl'].filter((key) => policy[key]),
    ...(hasHttpHandler ? ['an http handler'] : []),
  ];
  if (risk === undefined) return;
  throw new UserError(
    `${origin} sets ${risk}, which Hookwright cannot override, so a run might reach a real service. ${advice}`,
  );
}
