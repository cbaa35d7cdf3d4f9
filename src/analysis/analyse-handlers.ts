// Follows each command handler from its command line through its scripts, without running anything.

import { basename, dirname } from 'node:path';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { CommandHandler } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { withPythonUnfolded } from '../claude/contract/shell-lines.ts';
import type { Facts } from './facts.ts';
import { InterpreterState, type Process, TooComplex } from './interpreter-state.ts';
import { launcherName } from './launcher-name.ts';
import { ScriptFiles } from './script-files.ts';
import { launch } from './shell/follow-command.ts';
import { runShell } from './shell/run-shell.ts';
import { codeInside, type FileSpan, placeOf } from './source-positions.ts';
import { constant, NOTHING, RAW_PAYLOAD, unknown, type Value } from './values.ts';

/** A command handler, with all that it can do. */
export interface AnalysedHook {
  configured: ConfiguredHandler;
  configuration: Configuration;
  handler: CommandHandler;
  event: EventName;
  /** The handler's `command`. */
  at: FileSpan;
  /** What CLAUDE_PLUGIN_ROOT stands for: the plugin's folder, or the skill's. */
  pluginRoot?: string;
  facts: Facts;
}

/** What it takes to analyse a handler. */
type Target = Omit<AnalysedHook, 'facts' | 'configuration'> & { configuration: Pick<Configuration, 'site' | 'env'> };

export const PLACEHOLDER = /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA)\}/g;

/** The command and its arguments, each with its place. */
export function wordsOf({
  configured: { source, path },
  handler,
}: Pick<AnalysedHook, 'configured' | 'handler'>): { text: string; at: FileSpan }[] {
  const args = (handler.args ?? []).map((text, index) => ({ text, at: placeOf(source, [...path, 'args', index]) }));
  return [{ text: handler.command, at: placeOf(source, [...path, 'command']) }, ...args];
}

function variablesOf({ configuration: { site, env }, configured, event, pluginRoot }: Target): Map<string, Value> {
  const given = (isSet: unknown): Value => (isSet ? unknown([], 'present') : NOTHING);
  return new Map([
    // Settings are meant to be changed, so what they hold today decides no branch. A path is followed, though.
    ...Object.entries(env).map(([name, text]) => [name, text.startsWith('/') ? constant(text) : given(true)] as const),
    ['HOME', constant(site.homeDir)],
    ['CLAUDE_PROJECT_DIR', constant(site.projectDir)],
    ['CLAUDE_PLUGIN_ROOT', pluginRoot ? constant(pluginRoot) : NOTHING],
    ['CLAUDE_PLUGIN_DATA', given(configured.source.pluginRoot)],
    ['CLAUDE_ENV_FILE', given(EVENTS[event].envFile)],
  ]);
}

function start(state: InterpreterState, hook: Target): Value {
  const variables = variablesOf(hook);
  const process: Process = {
    stdin: { value: RAW_PAYLOAD, reads: [], isFromClaudeCode: true },
    stdout: 'stdout',
    stderr: 'stderr',
    env: (name) => variables.get(name),
    cwd: '.',
    configured: true,
  };
  if (!hook.handler.args) {
    const code = codeInside(hook.at, hook.handler.command);
    return runShell(state, { code, language: state.context.shell, args: [], flags: [], interpreter: 'sh', process });
  }
  const argv = wordsOf(hook).map(({ text, at }) => {
    const filled = text.replace(PLACEHOLDER, (all, name) => {
      const value = variables.get(name);
      return value?.kind === 'constant' && value.value ? String(value.value) : all;
    });
    return /\$\{(CLAUDE_PLUGIN_DATA\}|user_config\.)/.test(filled) ? unknown() : constant(filled, at);
  });
  return launch(state, { argv, at: hook.at, process, tested: false });
}

function factsOf(hook: Target, files: ScriptFiles): Facts {
  const { projectDir, homeDir } = hook.configuration.site;
  const state = new InterpreterState({
    event: hook.event,
    projectDir,
    homeDir,
    folders: hook.pluginRoot ? [hook.pluginRoot, projectDir] : [projectDir],
    trusted: /^(user|managed)$/.test(hook.configured.source.kind),
    // On Windows Claude Code runs a command line with Git Bash.
    shell: process.platform === 'win32' ? 'bash' : 'sh',
    files,
  });
  const { facts, flow } = state;
  try {
    if (hook.handler.shell === 'powershell' && !hook.handler.args) throw new TooComplex('it is PowerShell');
    for (const { value, when } of flow.possible(flow.within('process', () => start(state, hook)))) {
      const exit = value.kind === 'constant' || value.kind === 'unknown' ? value.exit : undefined;
      const code = value.kind === 'constant' ? Number(value.value ?? 0) : undefined;
      facts.endings.push({ ...flow.now(when), code, exit });
    }
  } catch (error) {
    // A parser or the walk itself runs out of stack on code that is nested without measure.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    facts.unread.push(error instanceof TooComplex ? error.message : 'it is nested too deeply');
    facts.endings.push(flow.now());
    facts.ranUnknownCode = true;
  }
  return { ...facts, tests: flow.tests };
}

/** Nothing for a handler that runs no command. */
function targetOf(configured: ConfiguredHandler, { env }: Site): Omit<Target, 'configuration'> | undefined {
  const { handler, source, path, event } = configured;
  if (handler.type !== 'command') return undefined;
  const skill = basename(source.file) === 'SKILL.md' ? dirname(source.file) : undefined;
  const at = placeOf(source, [...path, 'command']);
  const unfolded = withPythonUnfolded(handler);
  const started = unfolded === handler ? handler : { ...unfolded, command: launcherName(unfolded.command, env) };
  return { configured, handler: started, event, at, pluginRoot: source.pluginRoot ?? skill };
}

function analyse(configuration: Configuration): AnalysedHook[] {
  const files = new ScriptFiles();
  return configuration.handlers.flatMap((configured) => {
    const target = !configured.source.pluginOff && targetOf(configured, configuration.site);
    return target ? { ...target, configuration, facts: factsOf({ ...target, configuration }, files) } : [];
  });
}

/** The files that a handler's own command line starts or sources. None of them is read. */
export function filesStartedBy(configured: ConfiguredHandler, site: Site): string[] {
  const target = targetOf(configured, site);
  if (!target) return [];
  const { launches } = factsOf({ ...target, configuration: { site, env: {} } }, new ScriptFiles(() => undefined));
  return launches.filter((launch) => launch.configured).map(({ file }) => file);
}

const analysed = new WeakMap<Configuration, AnalysedHook[]>();

export function hooksIn(configuration: Configuration): AnalysedHook[] {
  if (!analysed.has(configuration)) analysed.set(configuration, analyse(configuration));
  return analysed.get(configuration) as AnalysedHook[];
}

/** Works something out once for each hook, however many rules ask. */
export function perHook<Result>(workOut: (hook: AnalysedHook) => Result): (hook: AnalysedHook) => Result {
  const results = new WeakMap<AnalysedHook, Result>();
  return (hook) => {
    if (!results.has(hook)) results.set(hook, workOut(hook));
    return results.get(hook) as Result;
  };
}
