import { join } from 'node:path';
import type { Configuration, Source } from '../../config/model.ts';
import type { EventName } from '../../contract/payloads.ts';
import { readPackageFile } from '../../support/package-files.ts';
import { writeTree } from '../../support/scratch.ts';
import type { Fields } from '../control.ts';
import { CARRIER, PLUGIN_NAME } from '../drivers/driver.ts';
import { ASK_RULE } from '../permission-gate.ts';
import { offlineEnv, scriptedModelEnv, steersHost } from '../sealed-env.ts';
import { allSet, fieldsOf, HELPERS, isSettings, lastSet, redirected, standInUrl, withoutSteering } from './settings.ts';
import { linkUserFiles, pluginFolders } from './user-folder.ts';

export interface Place {
  scratch: string;
  loopback: string;
  /** Where the stand-in reports. Hooks are not told. */
  refereePath: string;
}

const loadedSettings = ({ sources }: Configuration): Source[] =>
  sources.filter((source) => isSettings(source) && source.kind !== 'managed' && !source.notLoaded);

export const hooksAreOff = (configuration: Configuration): boolean =>
  lastSet(loadedSettings(configuration), 'disableAllHooks') === true;

function standInPlugin({ loopback, refereePath }: Place): Fields {
  const option = (value: string): Fields => ({
    type: 'string',
    title: 'Internal',
    description: 'Internal',
    default: value,
  });
  const userConfig = { referee: option(loopback + refereePath), carrier: option(CARRIER) };
  return {
    'plugin/.claude-plugin/plugin.json': { name: PLUGIN_NAME, userConfig },
    'plugin/hooks/hooks.json': { modules: ['./stand-in.js'] },
    'plugin/hooks/stand-in.js': readPackageFile('runtime/host/stand-in.js'),
  };
}

/** The user's settings, for the host to judge as it would the original, less what could reach an account. */
function userSettings(source: Source | undefined, loopback: string): Fields {
  const settings = source && !source.notLoaded ? redirected(fieldsOf(source), loopback) : {};
  for (const key of [...HELPERS, 'enabledPlugins', 'extraKnownMarketplaces', 'additionalMarketplaces'])
    delete settings[key];
  return { ...settings, env: withoutSteering(Object(settings.env)), prependPlugins: [`${PLUGIN_NAME}@inline`] };
}

/** Hooks and permission rules of the project files that cannot be loaded in place. */
function movedSettings(moved: readonly Fields[]): Fields {
  const joined = (key: string): Fields => {
    const values = moved.map((value) => Object(value[key]));
    return Object.fromEntries(values.flatMap(Object.keys).map((name) => [name, allSet(values, name)]));
  };
  return {
    hooks: joined('hooks'),
    permissions: joined('permissions'),
    httpHookAllowedEnvVars: allSet(moved, 'httpHookAllowedEnvVars'),
  };
}

/** Settings given on the command line. They beat every file but the managed ones, however it changes in the run. */
function overrides(values: readonly Fields[], pinnedEnv: Record<string, string>, loopback: string): Fields {
  const keysOf = (key: string): string[] => values.flatMap((value) => Object.keys(Object(value[key])));
  const all = (names: string[], value: unknown): Fields => Object.fromEntries(names.map((name) => [name, value]));
  const pluginOptions = values.flatMap(({ pluginConfigs }) => Object.entries(Object(pluginConfigs)));
  return {
    ...all([...HELPERS, 'agent'], ''),
    disableAllHooks: false,
    autoMemoryEnabled: false,
    sandbox: { enabled: false },
    env: { ...all(keysOf('env').filter(steersHost), ''), ...pinnedEnv },
    enabledPlugins: all(keysOf('enabledPlugins'), false),
    pluginConfigs: Object.fromEntries(pluginOptions.map(([id, options]) => [id.replace(/@.*/, ''), options])),
    allowedHttpHookUrls: (allSet(values, 'allowedHttpHookUrls') ?? ['*']).map((url) =>
      standInUrl(loopback, String(url)),
    ),
  };
}

/**
 * Lays out a run of the host in `scratch`. It reads the project's settings in place, so its own reading of them is
 * what gets tested; only a file with an http handler for the event is replaced by a redirected copy.
 */
export function stage(
  configuration: Configuration,
  event: EventName,
  place: Place,
  planEnv: Record<string, string> = {},
): { args: string[]; env: NodeJS.ProcessEnv } {
  const { site, handlers, sources } = configuration;
  const { scratch, loopback } = place;
  const configDir = join(scratch, 'config');
  const user = sources.find(({ kind }) => kind === 'user');
  writeTree(scratch, {
    ...standInPlugin(place),
    'config/settings.json': userSettings(user, loopback),
    'tmp/.keep': '',
  });
  linkUserFiles(configuration, configDir);

  const calledOut = handlers.filter((entry) => entry.event === event && entry.handler.type === 'http');
  const withHttp = new Set(calledOut.map(({ source }) => source));
  const isMoved = (kind: string): boolean => [...withHttp].some((source) => source.kind === kind);
  const inPlace = ['project', 'local'].filter((kind) => !isMoved(kind));
  const moved = loadedSettings(configuration).filter(({ kind }) => kind !== 'user' && isMoved(kind));
  const fromMoved = movedSettings(moved.map((source) => redirected(fieldsOf(source), loopback)));
  const permissions = Object(fromMoved.permissions);

  const pinnedEnv = {
    ...planEnv,
    ...offlineEnv(join(scratch, 'tmp')),
    ...scriptedModelEnv(loopback),
    CLAUDE_CONFIG_DIR: configDir,
    // The host then ignores a provider, a gateway or a key that any settings file names.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
    CLAUDE_CODE_SKIP_PLUGIN_MCP_SERVERS: '1',
    ENABLE_TOOL_SEARCH: 'false',
  };
  const readable = sources.filter((source) => isSettings(source) && !(source.notLoaded && source.kind === 'user'));
  const settings = {
    ...fromMoved,
    ...overrides(readable.map(fieldsOf), pinnedEnv, loopback),
    disableSkillShellExecution: event !== 'PreSkillShellCommand',
    permissions: { ...permissions, ask: [ASK_RULE, ...(permissions.ask ?? [])] },
  };
  const plugins = hooksAreOff(configuration) ? [] : pluginFolders(configuration, withHttp, place);
  return {
    args: [
      ...['--settings', JSON.stringify(settings), '--setting-sources', ['user', ...inPlace].join()],
      ...[join(scratch, 'plugin'), ...plugins].flatMap((folder) => ['--plugin-dir', folder]),
      '--strict-mcp-config',
    ],
    env: {
      ...withoutSteering(Object.assign({}, site.env, ...moved.map((source) => fieldsOf(source).env))),
      HOME: site.homeDir,
      ...pinnedEnv,
    },
  };
}
