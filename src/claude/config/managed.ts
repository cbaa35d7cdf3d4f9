import { basename, join } from 'node:path';
import { pathsIn, readSource } from './files.ts';
import type { Source } from './model.ts';
import type { Site } from './site.ts';
import { entriesOf, valueAt } from './values.ts';

/** Claude Code's copy, in the user's folder, of the policy that an organisation's server last sent. */
export const SERVER_POLICY = 'remote-settings.json';

/** With one of these set, Claude Code asks no server for a policy and ignores its copy. */
const OTHER_PROVIDER =
  /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)=(1|true)$|^ANTHROPIC_BASE_URL=(?!https:\/\/api\.anthropic\.com\/?$)./;

export const isServerPolicy = ({ kind, file }: Source): boolean =>
  kind === 'managed' && basename(file) === SERVER_POLICY;

/** The managed settings files of this machine, weakest first. */
export function machinePolicy({ managedDir }: Site): Source[] {
  if (!managedDir) return [];
  const dropIns = pathsIn(join(managedDir, 'managed-settings.d')).filter((file) =>
    /^[^.].*\.json$/.test(basename(file)),
  );
  return [join(managedDir, 'managed-settings.json'), ...dropIns].flatMap((file) => readSource('managed', file));
}

/** The managed settings in force, weakest first. A server's policy replaces the machine's, unless it asks to merge. */
export function managedSources(site: Site): Source[] {
  const machine = machinePolicy(site);
  if (Object.entries(site.env).some(([name, value = '']) => OTHER_PROVIDER.test(`${name}=${value}`))) return machine;
  const [server] = readSource('managed', join(site.configDir, SERVER_POLICY));
  if (!server || entriesOf(server.value).every(([key]) => key === 'managedSourcesBehavior')) return machine;
  return valueAt(server.value, ['managedSourcesBehavior']) === 'merge' ? [...machine, server] : [server];
}
