import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { runCommand } from '../../../runtime/node/run-command.ts';
import { findGitShell, isBatchFile } from '../../../runtime/node/windows.ts';
import type { Configuration, Source } from '../../claude/config/model.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { type CommandHandler, HANDLERS, type Handler } from '../../claude/contract/handlers.ts';
import { SESSION_END_MAX_TIMEOUT } from '../../claude/contract/limits.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { withUsualPath } from '../../support/environment.ts';
import { findProgram } from '../../support/find-program.ts';
import { writeTree } from '../../support/scratch.ts';
import { type Ending, type Firing, unlessReported } from './effect.ts';
import { launchInModule, moduleHookOf } from './in-process.ts';

/** All that one handler is started with. */
export interface HandlerStart {
  scenario: Scenario;
  payload: Readonly<Record<string, unknown>>;
  configuration: Configuration;
  source: Source;
  /** A scratch folder of the handler's own. */
  scratch: string;
}

export function firingOf(handler: Handler, { scenario, payload, source }: HandlerStart): Firing {
  const { event, isReported } = scenario;
  return { event, handler, payload, inPlugin: source.kind === 'plugin', isReported };
}

export const ENV_FILE = 'env.sh';
const PLACEHOLDER = /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA)\}/g;

export function timeoutOf(handler: Handler, event: EventName, source: Source): number {
  const isModel = handler.type === 'prompt' || handler.type === 'agent';
  const fallback = (!isModel && EVENTS[event].defaultTimeout) || HANDLERS[handler.type].defaultTimeout;
  if (!hasTrait(event, 'endsSession')) return handler.timeout ?? fallback;
  return Math.min(handler.timeout ?? fallback, source.kind === 'plugin' ? fallback : SESSION_END_MAX_TIMEOUT);
}

/** Where Claude is. Claude Code falls back on the project when that folder has gone. */
export function cwdOf({ payload, configuration: { site } }: HandlerStart): string {
  const cwd = resolve(site.projectDir, String(payload.cwd ?? ''));
  return existsSync(cwd) ? cwd : site.projectDir;
}

export function stdinOf({ scenario, payload }: HandlerStart): string {
  return scenario.rawStdin ?? `${JSON.stringify(payload)}\n`;
}

export function environmentOf({ scenario, payload, configuration, source, scratch }: HandlerStart): NodeJS.ProcessEnv {
  const { site, env } = configuration;
  // Hookwright may itself run inside Claude Code, whose variables for its own hooks must not pass for ours.
  const inherited = Object.entries(withUsualPath({ ...site.env, ...env })).filter(
    ([name]) => !/^(OTEL_|CLAUDE_PLUGIN_|CLAUDE_CODE_MESSAGING_|CLAUDE_(ENV_FILE|EFFORT|PID)$)/.test(name),
  );
  const skillRoot = source.kind === 'skill' && basename(source.file) === 'SKILL.md' ? resolve(source.file, '..') : '';
  const root = source.pluginRoot ?? skillRoot;
  const { level } = Object(payload.effort);
  return {
    ...Object.fromEntries(inherited),
    CLAUDECODE: '1',
    CLAUDE_PROJECT_DIR: site.projectDir,
    CLAUDE_CODE_SESSION_ID: String(payload.session_id),
    ...(level && { CLAUDE_EFFORT: level }),
    ...(root && { CLAUDE_PLUGIN_ROOT: root }),
    ...(source.pluginRoot && { CLAUDE_PLUGIN_DATA: join(scratch, 'data') }),
    ...(EVENTS[scenario.event].envFile && { CLAUDE_ENV_FILE: join(scratch, ENV_FILE) }),
  };
}

function shellFor(handler: CommandHandler, env: NodeJS.ProcessEnv): string[] {
  const isOldPowerShell = process.platform === 'win32' && !findProgram('pwsh', env);
  const powerShell = [isOldPowerShell ? 'powershell' : 'pwsh', '-NoProfile', '-NonInteractive', '-Command'];
  if (handler.shell === 'powershell') return powerShell;
  if (process.platform !== 'win32') return ['/bin/sh', '-c'];
  const bash = findGitShell('bash', env);
  return bash ? [bash, '-c'] : powerShell;
}

/** The program and its arguments. In exec form Claude Code fills in the placeholders; otherwise the shell does. */
export function commandLine(handler: CommandHandler, env: NodeJS.ProcessEnv): string[] {
  if (!handler.args) return [...shellFor(handler, env), handler.command];
  return [handler.command, ...handler.args].map((word) => word.replace(PLACEHOLDER, (all, name) => env[name] ?? all));
}

/** Why Claude Code would not even try to start the handler, in words that follow "It". */
function refusal(handler: CommandHandler, env: NodeJS.ProcessEnv, firing: Firing): string | undefined {
  const words = [handler.command, ...(handler.args ?? [])].join(' ');
  const unset = [...words.matchAll(PLACEHOLDER)].find(([, name = '']) => !env[name]);
  const why = `, which only a plugin's hooks have; in a settings file use \${CLAUDE_PROJECT_DIR}`;
  if (unset) return `uses ${unset[0]}${unlessReported(firing, 'placeholder-not-available', why)}`;
  if (!handler.args && words.includes('${user_config.')) return 'uses a user_config option in shell form; add args';
  if (handler.args && process.platform === 'win32' && isBatchFile(findProgram(handler.command, env) ?? ''))
    return 'is a .cmd or .bat file, which takes a shell; write it without args';
  return undefined;
}

/** Starts a command handler as Claude Code does, and waits for it. */
export async function launchCommand(handler: CommandHandler, launch: HandlerStart): Promise<Ending> {
  const env = environmentOf(launch);
  const inModule = moduleHookOf(handler, launch.configuration);
  const options = { cwd: cwdOf(launch), env, input: stdinOf(launch) };
  if (inModule) return launchInModule(inModule, launch.scenario.event, options);
  const summary = refusal(handler, env, firingOf(handler, launch));
  if (summary) return { status: 'error', exitCode: null, stdout: '', stderr: '', summary };
  writeTree(env.CLAUDE_PLUGIN_DATA ?? launch.scratch, {});
  const [program = '', ...args] = commandLine(handler, env);
  const timeoutSeconds = timeoutOf(handler, launch.scenario.event, launch.source);
  return runCommand(program, args, { ...options, timeoutSeconds });
}
