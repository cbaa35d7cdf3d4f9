import { machinePolicy } from '../../claude/config/managed.ts';
import type { Configuration } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { outsideEnv } from '../../claude/config/trusted-path.ts';
import { entriesOf } from '../../claude/config/values.ts';
import { CONTRACT_VERSION, HOST_RUNS_SINCE } from '../../claude/contract/limits.ts';
import { findHost, hostVersion } from '../../engines/real/find-host.ts';
import { featuresAfter, isOlder } from '../../validate/rules/config/needs-newer-host.ts';
import { type Check, orFine, problem, shown } from './check.ts';

/** What keeps `--host`, and so the real session that `add` runs, from working here. */
function hostRunChecks(version: string, site: Site): Check[] {
  const warning = (cause: string, fix: string): Check[] => [
    { status: 'warning', message: `${cause}, so hooks can be tested only on the simulator.`, fix },
  ];
  if (isOlder(version, HOST_RUNS_SINCE))
    return warning(
      `--host needs Claude Code ${HOST_RUNS_SINCE} or later, and this is ${version}`,
      'Run `claude update`.',
    );
  const policy = machinePolicy(site).find(({ value }) => entriesOf(value).length > 0);
  const elsewhere = 'Run `hookwright test --host` on another machine, such as in CI.';
  return policy ? warning(`--host does not work under the managed settings in ${policy.file}`, elsewhere) : [];
}

/** Whether Claude Code is here, and new enough for these hooks. */
export async function hostChecks(configuration: Configuration): Promise<Check[]> {
  const { site } = configuration;
  const host = findHost(outsideEnv(site));
  const version = host && (await hostVersion(host));
  if (!version) {
    const cause = host ? `${host.path} did not tell its version` : 'Claude Code was not found outside this repository';
    const message = `${cause}, so nothing was checked against its version.`;
    return [{ status: 'warning', message, fix: 'Install Claude Code, or set HOOKWRIGHT_CLAUDE to its path.' }];
  }
  const features = new Map(featuresAfter(version, configuration).map((feature) => [feature.name, feature]));
  const lacking = [...features.values()].map(({ name, since, at }) => {
    const message = `Claude Code ${version} lacks ${name}, which ${shown(site, at.in.file)} uses.`;
    return problem(message, `Run \`claude update\`, for ${since} or later.`, at.in.file);
  });
  const isNewer = isOlder(CONTRACT_VERSION, version);
  const caveat =
    isNewer && machinePolicy(site).length === 0
      ? ` Hookwright knows up to ${CONTRACT_VERSION}; \`hookwright test --host\` asks this one.`
      : '';
  const fine = `Claude Code ${version} is at ${host.path}.${caveat}`;
  return [...orFine(lacking, fine), ...hostRunChecks(version, site)];
}
