import { dirname, join, parse, relative } from 'node:path';
import { namedFiles, namedPaths } from '../analysis/handler-scripts.ts';
import type { Configuration, ConfiguredHandler, SourceKind } from '../claude/config/model.ts';
import { allHandlers } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import { firedEvent } from '../claude/contract/event-traits.ts';
import { describeHandler, type Handler } from '../claude/contract/handlers.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { inExecForm, inSafeForm } from '../claude/contract/shell-lines.ts';
import { isInside } from '../support/is-inside.ts';
import { CASES_SUFFIX, type CaseFile } from './case-schema.ts';
import { caseFileOf, hookNameOf } from './find-cases.ts';
import { type NeededFiles, neededFiles } from './needed-files.ts';

/** One hook, as the real configuration has it. */
export interface HookUnderTest extends Pick<Scenario, 'isReported'> {
  site: Site;
  handlers: ConfiguredHandler[];
  /** The `env` blocks of the settings. */
  env: Record<string, string>;
  /** The files that its handlers name. */
  scripts: string[];
  needs: NeededFiles;
  notes: string[];
}

const OBSERVE = '--observe';

function scopeOf(file: string, site: Site): SourceKind {
  if (isInside(join(site.projectDir, '.claude/hooks/local'), file)) return 'local';
  if (isInside(site.configDir, file) && !isInside(join(site.projectDir, '.claude'), file)) return 'user';
  return site.pluginDirs.some((root) => isInside(join(root, 'hooks'), file)) ? 'plugin' : 'project';
}

/** The handlers that a case file is about, whatever their state. */
export function handlersOf(
  file: string,
  { handler }: Pick<CaseFile, 'handler'>,
  configuration: Configuration,
): ConfiguredHandler[] {
  const [handlers, { site }] = [allHandlers(configuration), configuration];
  const inScope = handlers.filter(({ source }) => source.kind === scopeOf(file, site));
  if (handler !== undefined) {
    const isMeant = (each: ConfiguredHandler): boolean =>
      [handler].flat().some((text) => describeHandler(each.handler).includes(text));
    return (inScope.some(isMeant) ? inScope : handlers).filter(isMeant);
  }
  const exact = handlers.filter((each) => namedFiles(each, site).some((script) => caseFileOf(script) === file));
  exact.push(...handlers.filter(({ inModule }) => inModule && caseFileOf(inModule.script) === file));
  // A handler whose path is wrong still means this script, and running it shows the cause.
  const misses = (each: ConfiguredHandler): boolean => {
    const isNamesake = (path: string): boolean => parse(path).name === hookNameOf(file) && parse(path).ext !== '';
    return namedPaths(each, site).some(isNamesake) && !namedFiles(each, site).some(isNamesake);
  };
  return [...new Set([...exact, ...inScope.filter(misses)])];
}

function whyUnregistered(file: string, handler: CaseFile['handler'], { sources, site }: Configuration): string {
  const texts = handler === undefined ? [`${hookNameOf(file)}.`] : [handler].flat();
  const source = sources.find(
    ({ text, kind }) => kind === scopeOf(file, site) && texts.some((each) => text.includes(each)),
  );
  const where = source && relative(site.projectDir, source.file);
  if (source?.notLoaded) {
    return `Claude Code skips all of ${where}, because ${source.notLoaded.reason} (line ${source.notLoaded.span.line}).`;
  }
  if (source)
    return `${where} mentions the hook, but in no entry that Claude Code accepts. Run \`hookwright validate\`.`;
  return handler === undefined
    ? `No handler runs a script named ${hookNameOf(file)} in ${relative(site.projectDir, dirname(file)) || '.'}, so ` +
        `Claude Code never starts it. Register it in the settings, or name its handler with \`handler:\` in the ${CASES_SUFFIX} file.`
    : `No handler contains ${JSON.stringify(handler)}. Register the hook in the settings, or correct \`handler:\`.`;
}

/** Whether a handler, as an outcome describes it, only logs its decisions. */
export const onlyObserves = (described: string): boolean => described.endsWith(` ${OBSERVE}`);

function enforcing(handler: Handler): Handler {
  if (handler.type !== 'command') return handler;
  const { args, ...rest } = inExecForm(handler);
  if (!args?.includes(OBSERVE)) return handler;
  const changed = { ...rest, args: args.filter((argument) => argument !== OBSERVE) };
  return handler.args ? changed : inSafeForm(changed, true);
}

/** A handler as it acts when it is at work. In an agent's frontmatter, Stop stands for SubagentStop. */
export function asTested(configured: ConfiguredHandler): ConfiguredHandler {
  const { handler } = configured;
  return { ...configured, event: firedEvent(configured), handler: enforcing(handler) };
}

/** The hook that a case file is about, or the reasons why Claude Code would not run it. */
export function hookUnderTest(
  file: string,
  about: Pick<CaseFile, 'handler' | 'copy'>,
  configuration: Configuration,
): HookUnderTest | { failures: string[] } {
  const { site, env } = configuration;
  const all = handlersOf(file, about, configuration);
  if (all.length === 0) return { failures: [whyUnregistered(file, about.handler, configuration)] };
  const live = all.filter(({ state }) => state.is !== 'disabled' && state.is !== 'not-loaded');
  const states = all.flatMap(({ state, source }) =>
    state.is === 'active'
      ? []
      : [`Its handler in ${relative(site.projectDir, source.file)} is ${state.is.replace('-', ' ')}: ${state.why}`],
  );
  if (live.length === 0) return { failures: [...new Set(states)] };
  const handlers = live.map(asTested);
  const notes = [...new Set(states)];
  if (handlers.some(({ handler }, at) => handler !== live[at]?.handler)) {
    notes.push('It only observes for now. These cases test it as it would enforce.');
  }
  const scripts = [...new Set(live.flatMap((each) => namedFiles(each, site)))];
  return { site, handlers, env, scripts, needs: neededFiles(live, site, about.copy ?? []), notes };
}
