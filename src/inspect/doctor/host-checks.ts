import type { Configuration } from '../../config/model.ts';
import { outsideEnv } from '../../config/outside-path.ts';
import { CONTRACT_VERSION } from '../../contract/limits.ts';
import { findHost, hostVersion } from '../../host/find-host.ts';
import { featuresAfter, isOlder } from '../../validate/rules/config/needs-newer-host.ts';
import { type Check, orFine, shown } from './check.ts';

/** Whether Claude Code is here, and new enough for these hooks. */
export async function hostChecks(configuration: Configuration): Promise<Check[]> {
  const { site } = configuration;
  const host = findHost(outsideEnv(site));
  const version = host && (await hostVersion(host));
  if (!version) {
    const cause = host ? `${host.path} did not tell its version` : 'Claude Code was not found outside this repository';
    const message = `${cause}, so nothing was checked against its version.`;
    return [
      { check: 'host', status: 'warning', message, fix: 'Install Claude Code, or set HOOKWRIGHT_CLAUDE to its path.' },
    ];
  }
  const features = new Map(featuresAfter(version, configuration).map((feature) => [feature.name, feature]));
  const lacking = [...features.values()].map(
    ({ name, since, at }): Check => ({
      check: 'host',
      status: 'problem',
      message: `Claude Code ${version} lacks ${name}, which ${shown(site, at.in.file)} uses.`,
      fix: `Run \`claude update\`, for ${since} or later.`,
      file: at.in.file,
    }),
  );
  const isNewer = isOlder(CONTRACT_VERSION, version);
  const caveat = isNewer
    ? ` Hookwright knows up to ${CONTRACT_VERSION}; \`hookwright test --host\` asks this one.`
    : '';
  return orFine(lacking, 'host', `Claude Code ${version} is at ${host.path}.${caveat}`);
}
