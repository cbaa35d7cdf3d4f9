import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { loadedSettings, mergedList, switchesIn } from '../../../claude/config/disabling-settings.ts';
import type { Configuration, Source } from '../../../claude/config/model.ts';
import { isSettings } from '../../../claude/config/source.ts';
import { homeEnv } from '../../../support/environment.ts';
import type { JsonObject } from '../../../support/json.ts';
import { readPackageFile } from '../../../support/package-files.ts';
import { writeTree } from '../../../support/scratch.ts';
import { NOOP_TOOL, PLUGIN_NAME, SERVER_PATH } from '../drivers/driver.ts';
import { configuresClaude, offlineEnv, scriptedModelEnv } from '../offline-env.ts';
import { ASK_RULE } from '../permission-gate.ts';
import type { RunConfig } from '../run-config.ts';
import { allSet, fieldsOf, HELPERS, mockUrl, type Redirect, redirectTo, withoutClaudeVariables } from './settings.ts';
import { linkUserFiles, pluginFolders } from './user-folder.ts';

interface Endpoints {
  loopback: string;
  /** The secret URL path that the interceptor plugin posts to. Hooks do not get it. */
  interceptorPath: string;
}

interface Launch {
  args: string[];
  env: NodeJS.ProcessEnv;
  /** The hooks in the frontmatter of the scenario's agent. */
  agentHooks: unknown;
}

export const hooksAreOff = ({ sources }: Configuration): boolean =>
  switchesIn(sources).some(({ key }) => key === 'disableAllHooks');

function interceptorPlugin({ loopback, interceptorPath }: Endpoints): JsonObject {
  const option = (value: string): JsonObject => ({
    type: 'string',
    title: 'Internal',
    description: 'Internal',
    default: value,
  });
  const userConfig = { interceptor: option(loopback + interceptorPath), noopTool: option(NOOP_TOOL) };
  return {
    'plugin/.claude-plugin/plugin.json': { name: PLUGIN_NAME, userConfig },
    'plugin/hooks/hooks.json': { modules: ['./interceptor-plugin.js'] },
    'plugin/hooks/interceptor-plugin.js': readPackageFile('runtime/host/interceptor-plugin.js'),
  };
}

/** A copy of the user's settings without anything that could reach an account. */
function userSettings(source: Source | undefined, redirect: Redirect): JsonObject {
  const settings = source && !source.notLoaded ? { ...redirect(fieldsOf(source)) } : {};
  for (const key of [...HELPERS, 'enabledPlugins', 'extraKnownMarketplaces', 'additionalMarketplaces'])
    delete settings[key];
  return { ...settings, env: withoutClaudeVariables(Object(settings.env)), prependPlugins: [`${PLUGIN_NAME}@inline`] };
}

/** Hooks and permission rules of the project files that cannot be loaded in place. */
function movedSettings(moved: readonly JsonObject[]): JsonObject {
  const joined = (key: string): JsonObject => {
    const values = moved.map((value) => Object(value[key]));
    return Object.fromEntries(values.flatMap(Object.keys).map((name) => [name, allSet(values, name)]));
  };
  return {
    hooks: joined('hooks'),
    permissions: joined('permissions'),
    httpHookAllowedEnvVars: allSet(moved, 'httpHookAllowedEnvVars'),
  };
}

/** Settings for --settings. They override every file but the managed ones, even if a file changes during the run. */
function overrides(values: readonly JsonObject[], env: Record<string, string>): JsonObject {
  const keysOf = (key: string): string[] => values.flatMap((value) => Object.keys(Object(value[key])));
  const all = (names: string[], value: unknown): JsonObject => Object.fromEntries(names.map((name) => [name, value]));
  const pluginOptions = values.flatMap(({ pluginConfigs }) => Object.entries(Object(pluginConfigs)));
  return {
    ...all([...HELPERS, 'agent'], ''),
    disableAllHooks: false,
    autoMemoryEnabled: false,
    cleanupPeriodDays: 36_500,
    sandbox: { enabled: false },
    env: { ...all(keysOf('env').filter(configuresClaude), ''), ...env },
    enabledPlugins: all(keysOf('enabledPlugins'), false),
    pluginConfigs: Object.fromEntries(pluginOptions.map(([id, options]) => [id.replace(/@.*/, ''), options])),
  };
}

function pinnedEnv({ scenario, plan, scratch }: RunConfig, loopback: string): Record<string, string> {
  return {
    ...plan.env,
    ...offlineEnv(join(scratch, 'tmp')),
    ...scriptedModelEnv(loopback),
    CLAUDE_CONFIG_DIR: join(scratch, 'config'),
    // Claude Code then ignores a provider, a gateway or a key that any settings file names.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
    CLAUDE_CODE_SKIP_PLUGIN_MCP_SERVERS: '1',
    CLAUDE_CODE_DISABLE_CRON: '1',
    // These only save startup time, and make no difference to a hook.
    CLAUDE_CODE_CERT_STORE: scenario.contact ? 'bundled,system' : 'bundled',
    CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
    ENABLE_TOOL_SEARCH: 'false',
  };
}

/** The scopes that Claude Code can read in place: those with no http handler to redirect. */
function scopesInPlace({ sources, site }: Configuration, withHttp: ReadonlySet<Source>): string[] {
  const user = sources.find(({ kind }) => kind === 'user');
  // Started in the home folder, Claude Code would read the user's real file as the project's.
  const isHome = user !== undefined && realpathSync(site.configDir) === join(realpathSync(site.projectDir), '.claude');
  return [...(isHome ? [] : ['project']), 'local'].filter((kind) => ![...withHttp].some((file) => file.kind === kind));
}

/**
 * Writes a run's configuration into its scratch folder. Claude Code reads the project's real settings files, so that
 * its own parsing is tested; only a file with an http handler for the event is replaced by a redirected copy.
 */
export function prepareRun(config: RunConfig, endpoints: Endpoints): Launch {
  const { configuration, scenario, handlers, agent, plan, scratch } = config;
  const { site, sources } = configuration;
  const redirect: Redirect = scenario.contact ? (value) => value : redirectTo(endpoints.loopback);
  const user = sources.find(({ kind }) => kind === 'user');
  writeTree(scratch, {
    ...interceptorPlugin(endpoints),
    'config/settings.json': userSettings(user, redirect),
    'tmp/.keep': '',
  });
  linkUserFiles(configuration, join(scratch, 'config'));

  const calledOut = handlers.filter(({ handler }) => handler.type === 'http' && !scenario.contact);
  const withHttp = new Set(calledOut.map(({ source }) => source));
  const inPlace = ['user', ...scopesInPlace(configuration, withHttp)];
  const moved = loadedSettings(sources).filter(({ kind }) => kind !== 'managed' && !inPlace.includes(kind));
  const fromMoved = movedSettings(moved.map((source) => redirect(fieldsOf(source))));
  const permissions = Object(fromMoved.permissions);
  const pinned = pinnedEnv(config, endpoints.loopback);
  const allowedUrls = mergedList(sources, 'allowedHttpHookUrls') ?? ['*'];
  const settings = {
    ...fromMoved,
    ...overrides(sources.filter(isSettings).map(fieldsOf), {
      ...(moved.length > 0 && withoutClaudeVariables(configuration.env)),
      ...pinned,
    }),
    ...(!scenario.contact && { allowedHttpHookUrls: allowedUrls.map((url) => mockUrl(endpoints.loopback, url)) }),
    disableSkillShellExecution: plan.inlineCommand === undefined,
    permissions: { ...permissions, ask: [...(permissions.ask ?? []), ...(plan.withoutAskRule ? [] : [ASK_RULE])] },
  };
  const plugins = hooksAreOff(configuration) ? [] : pluginFolders(configuration, withHttp, scratch, redirect);
  const mcpServers = { scenario: { type: 'http', url: endpoints.loopback + SERVER_PATH, alwaysLoad: true } };
  return {
    args: [
      ...['--settings', JSON.stringify(settings), '--setting-sources', inPlace.join()],
      ...[join(scratch, 'plugin'), ...plugins].flatMap((folder) => ['--plugin-dir', folder]),
      ...(plan.server ? ['--mcp-config', JSON.stringify({ mcpServers })] : []),
      '--strict-mcp-config',
    ],
    env: { ...withoutClaudeVariables(site.env), ...homeEnv(site.homeDir), ...pinned },
    agentHooks: agent && redirect(fieldsOf(agent).hooks),
  };
}
