import { loadConfiguration } from '../claude/config/load.ts';
import type { HandlerState, PermissionRule, Source, SourceKind, ValuePath } from '../claude/config/model.ts';
import { allHandlers, MODULE_INDEX } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import { EVENT_NAMES } from '../claude/contract/events.ts';
import { describeHandler, type Handler, type HandlerType } from '../claude/contract/handlers.ts';
import { stateInCodex } from '../install/agents/codex.ts';
import { type InstalledHook, installedHooks, nameOfOther, otherHandlers, ownsHandler } from '../install/installed.ts';
import type { OtherHandlers } from '../install/other-handlers.ts';
import { isInside } from '../support/is-inside.ts';
import { withoutSecrets } from '../support/suspected-secrets.ts';
import { catchUserError } from '../support/user-error.ts';
import type { Finding } from '../validate/finding.ts';
import { brokenModule } from '../validate/rules/config/broken-module.ts';
import { validate } from '../validate/validate.ts';
import { overlappingRules } from './rule-overlap.ts';

interface Position {
  /** Absolute. */
  file: string;
  line?: number;
}

export interface ListedHook extends Position {
  /** "modules" for a plugin's module, whose events only running it would tell. */
  event: string;
  matcher?: string;
  if?: string;
  type: HandlerType | 'module';
  /** Its command line, address, tool, prompt or script. */
  handler: string;
  source: SourceKind;
  state: HandlerState['is'] | 'observing';
  why?: string;
  /** What `disable` and `enable` take. A hook that is in no settings file of the user's may have none. */
  name?: string;
  /** Whether Hookwright installed it. */
  installed?: boolean;
  recipe?: string;
  /** For a hook that was added for Codex CLI too: how its entries stand there. */
  codex?: ReturnType<typeof stateInCodex>;
  observed?: Record<string, number>;
  /** What `validate` reports as errors: the handler loads, but does not do what is written. */
  errors: { rule: string; message: string }[];
  permissionRules: (Position & Pick<PermissionRule, 'behaviour' | 'rule'>)[];
}

export interface Listing {
  hooks: ListedHook[];
  /** The files and entries that Claude Code skips. */
  skipped: (Position & { what: 'entry' | 'file' | 'plugin'; why: string })[];
  notChecked: string[];
}

const positionOf = (source: Source, path: ValuePath): Position => ({
  file: source.file,
  line: source.locate(path).line,
});

const stateOf = (state: HandlerState): Pick<ListedHook, 'state' | 'why'> =>
  state.is === 'active' ? { state: 'active' } : { state: state.is, why: state.why };

/** Finds errors by the path of their handler, which includes errors in its scripts, or else by their offset. */
function errorFinder(findings: readonly Finding[]): (source: Source, paths: ValuePath[]) => ListedHook['errors'] {
  const byPlace = new Map<string, ListedHook['errors']>();
  for (const { severity, handler, file, at, rule, message } of findings) {
    const key = handler ? `${handler.source.file} ${handler.path}` : `${file} @${at.offset}`;
    if (severity === 'error') byPlace.set(key, [...(byPlace.get(key) ?? []), { rule, message }]);
  }
  return (source, paths) =>
    paths
      .flatMap((path) => [`@${source.locate(path).offset}`, path])
      .flatMap((place) => byPlace.get(`${source.file} ${place}`) ?? []);
}

function whyAbsent(hook: InstalledHook, sources: readonly Source[]): Pick<ListedHook, 'state' | 'why'> {
  const { name, scope, state, lost, settingsFile } = hook;
  if (state === 'disabled' && !lost) return { state, why: `it is switched off; run \`hookwright enable ${name}\`` };
  if (lost && !sources.some(({ file, notLoaded }) => file === settingsFile && notLoaded))
    return { state: 'not-loaded', why: `its entry is missing; run \`hookwright enable ${name}\`` };
  const why = scope === 'plugin' ? 'its plugin is not installed; try --plugin-dir' : 'its entry is skipped';
  return { state: 'not-loaded', why };
}

/** A hook of Hookwright's that has no handler in force. */
function absent(installed: InstalledHook, sources: readonly Source[]): ListedHook[] {
  const { name, recipe, scope, events, script, settingsFile, delivery } = installed;
  const hook = {
    type: delivery.handlerType,
    handler: script ?? installed.record.userScript ?? name,
    source: scope,
    file: settingsFile,
    name,
    installed: true,
    codex: stateInCodex(installed),
    recipe,
  };
  return events.map((event) => ({ event, ...hook, ...whyAbsent(installed, sources), errors: [], permissionRules: [] }));
}

function switchedOff({ layout, disabled }: OtherHandlers): ListedHook[] {
  return disabled.map(({ name, event, group, handler }) => ({
    event,
    matcher: group.matcher as string | undefined,
    type: handler.type as HandlerType,
    handler: withoutSecrets(String(describeHandler(handler as unknown as Handler))),
    source: layout.scope,
    file: layout.settingsFile,
    state: 'disabled',
    why: `it is switched off; run \`hookwright enable ${name}\``,
    name,
    errors: [],
    permissionRules: [],
  }));
}

function skippedIn(source: Source): Listing['skipped'] {
  return source.faults.map(({ skips, cause, span, path, part }) => ({
    file: source.file,
    line: (span ?? source.locate(path, part)).line,
    what: skips,
    why: cause,
  }));
}

/** Every hook that a session at `site` would load, by event. Executes nothing. */
export async function listHooks(site: Site): Promise<Listing> {
  const configuration = loadConfiguration(site);
  const { sources, modules, permissionRules } = configuration;
  const handlers = allHandlers(configuration);
  const notChecked: string[] = [];
  // Broken install records must not hide the hooks themselves.
  const installed = catchUserError(
    () => installedHooks(site),
    (message) => {
      notChecked.push(`which hooks Hookwright installed. ${message}`);
      return [];
    },
  );
  const others = otherHandlers(site);
  const { findings } = await validate({ site });
  const errorsAt = errorFinder(findings);
  const moduleErrors = ({ pluginRoot = '' }: Source): ListedHook['errors'] =>
    findings
      .filter(({ rule, file }) => rule === brokenModule.id && isInside(pluginRoot, file))
      .map(({ rule, message }) => ({ rule, message }));
  const listed = handlers.map((configured): ListedHook => {
    const { source, path, event, matcher, handler, state, inModule } = configured;
    const own = installed.find((hook) => ownsHandler(hook, configured));
    const { name, recipe, observed, scope } = own ?? {};
    return {
      event,
      matcher,
      if: handler.if,
      type: inModule ? 'module' : handler.type,
      handler: withoutSecrets(describeHandler(handler)),
      source: (inModule && scope) || source.kind,
      ...positionOf(source, path),
      ...(state.is === 'active' && observed ? { state: 'observing' } : stateOf(state)),
      name: name ?? nameOfOther(others, configured),
      installed: name === undefined ? undefined : true,
      recipe,
      observed,
      codex: own && stateInCodex(own),
      errors: inModule ? moduleErrors(source) : errorsAt(source, [[...path.slice(0, -2), 'matcher'], path]),
      permissionRules: overlappingRules(configured, permissionRules).map((each) => ({
        behaviour: each.behaviour,
        rule: each.rule,
        ...positionOf(each.source, each.path),
      })),
    };
  });
  const otherModules = modules
    .filter(({ file }) => !file.endsWith(MODULE_INDEX))
    .map(({ source, path, file, state }): ListedHook => {
      const module = { event: 'modules', type: 'module', handler: file, source: source.kind } as const;
      const errors = errorsAt(source, [path]);
      return { ...module, ...positionOf(source, path), ...stateOf(state), errors, permissionRules: [] };
    });
  const missing = installed
    .filter((hook) => !handlers.some((each) => ownsHandler(hook, each)))
    .flatMap((hook) => absent(hook, sources));
  const order: string[] = [...EVENT_NAMES, 'modules'];
  return {
    hooks: [...listed, ...missing, ...others.flatMap(switchedOff), ...otherModules].sort(
      (one, other) => order.indexOf(one.event) - order.indexOf(other.event),
    ),
    skipped: sources.filter(({ pluginOff }) => !pluginOff).flatMap(skippedIn),
    notChecked,
  };
}
