import { UserError } from '../../support/user-error.ts';
import type { Fields } from '../control.ts';
import { steersHost } from '../sealed-env.ts';
import { HELPERS } from './settings.ts';

/** Managed settings beat Hookwright's, so a run stops where they could lead it to a real service. */
export function refuseRiskyPolicy(policy: Fields, origin: string): void {
  const hasHttpHandler = JSON.stringify(policy.hooks ?? {}).includes('"type":"http"');
  const [risk] = [
    ...Object.keys(Object(policy.env))
      .filter(steersHost)
      .map((name) => `env.${name}`),
    ...[...HELPERS, 'policyHelper', 'managedMcpServers', 'forceLoginGatewayUrl'].filter((key) => policy[key]),
    ...(hasHttpHandler ? ['an http handler'] : []),
  ];
  if (risk === undefined) return;
  throw new UserError(
    `${origin} sets ${risk}, which Hookwright cannot override, so a run might reach a real service. Leave out --host.`,
  );
}
