// Points out what already does a new hook's job. It reads the configuration and runs nothing.
import { basename } from 'node:path';
import { namedFiles, scriptCode } from '../analysis/handler-scripts.ts';
import type { Case } from '../cases/case-schema.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { ConfiguredHandler, PermissionRule } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { parseRule } from '../claude/contract/if-rule.ts';
import { matches, parseMatcher } from '../claude/contract/matcher.ts';
import { testRule } from '../engines/simulator/test-rule.ts';
import { casesOf } from '../spec/derive/cases.ts';
import { jobsOf, type ResolvedRule, rulesOf } from '../spec/rules.ts';
import type { Spec } from '../spec/schema.ts';
import { catchUserError } from '../support/user-error.ts';
import { type InstalledHook, installedHooks, ownsHandler } from './installed.ts';
import { type Layout, layoutAt } from './layout.ts';
import { readRecords } from './records.ts';
import { type PreparedHook, requestOf, resolveRequest } from './request.ts';

const MOST_NAMED = 3;
const LONGEST_HANDLER = 60;

function sharedJob(one: Spec, other: Spec): string | undefined {
  const [ours = [], theirs = []] = [one, other].map((spec) =>
    rulesOf(spec).flatMap((rule) => jobsOf(rule).map(({ words }) => `${words} at ${rule.event}`)),
  );
  return ours.find((job) => theirs.includes(job));
}

/** Undefined for a hook that this release cannot rebuild. */
function specOf({ name, scope }: InstalledHook, layout: Layout): Spec | undefined {
  const home = scope === layout.scope ? layout : layoutAt(layout.site, scope);
  const record = readRecords(home).hooks.find((hook) => hook.name === name);
  return record && unlessRefused(() => resolveRequest(requestOf(record, home), home).spec);
}

/** A fault in another scope's records must not stop this installation. */
const unlessRefused = <T>(work: () => T): T | undefined => catchUserError<T | undefined>(work, () => undefined);

function sharesMoment(rule: ResolvedRule, { event, matcher }: ConfiguredHandler): boolean {
  if (rule.event !== event) return false;
  const [ours, theirs] = [parseMatcher(rule.matcher, event), parseMatcher(matcher, event)];
  if (ours.kind === 'names') return ours.names.some((name) => matches(matcher, event, name));
  if (theirs.kind === 'names') return theirs.names.some((name) => matches(rule.matcher, event, name));
  return ours.kind === 'all' || theirs.kind === 'all' || rule.matcher === matcher;
}

/** The calls of a case as permission rules see them. An `Edit` rule covers every tool that writes. */
function callsOf({ bash, write, edit, read }: Case): Record<string, unknown>[] {
  const call = (tool: string, input: object): Record<string, unknown> => ({ tool_name: tool, tool_input: input });
  if (bash !== undefined) return [call('Bash', { command: bash })];
  const file = write ?? edit;
  if (file !== undefined) return [call('Edit', { file_path: file })];
  return read === undefined ? [] : [call('Read', { file_path: read })];
}

function ruleOverlap(spec: Spec, { behaviour, rule, source }: PermissionRule, layout: Layout): string[] {
  const acting = casesOf(spec).filter(({ expect, malformed }) => !malformed && (expect.verdict ?? 'none') !== 'none');
  const covered = acting.find((each) =>
    callsOf(each).some((call) => ['yes', 'wrapped'].includes(testRule(parseRule(rule), call, layout.site))),
  );
  if (!covered || behaviour === 'allow') return [];
  const effect = covered.expect.verdict === 'approve' ? 'The rule beats its approval.' : 'Both will apply.';
  return [`${spec.name} overlaps with the ${behaviour} rule ${rule} in the ${source.kind} settings. ${effect}`];
}

/** By its script if it has one. */
function handlerLabel(configured: ConfiguredHandler, site: Site): string {
  const script = namedFiles(configured, site).at(-1);
  const words = script ? basename(script) : describeHandler(configured.handler).replace(/\s+/g, ' ');
  return `\`${words.length > LONGEST_HANDLER ? `${words.slice(0, LONGEST_HANDLER)}…` : words}\` (${configured.source.kind})`;
}

/** A hand-written hook at the same moment overlaps only if its code shows a sign of the same job. */
function handlerOverlap(spec: Spec, configured: ConfiguredHandler, site: Site): string[] {
  const jobs = rulesOf(spec).flatMap((rule) => (sharesMoment(rule, configured) ? jobsOf(rule) : []));
  if (jobs.length === 0) return [];
  const scripts = namedFiles(configured, site).map(scriptCode);
  const code = [describeHandler(configured.handler), ...scripts].join('\n');
  const job = jobs.find(({ sign }) => sign.test(code));
  return job ? [`${spec.name} may overlap with ${handlerLabel(configured, site)}: both are about ${job.words}.`] : [];
}

function firstFew(lines: string[], name: string): string[] {
  const more = lines.length - MOST_NAMED;
  return more > 1 ? [...lines.slice(0, MOST_NAMED), `${name} may overlap with ${more} more of that kind.`] : lines;
}

/** One sentence for each hook or permission rule that does some of what the new hooks do. */
export function findOverlaps(layout: Layout, hooks: readonly PreparedHook[]): string[] {
  const { handlers, permissionRules } = loadConfiguration(layout.site);
  const installed = unlessRefused(() => installedHooks(layout.site)) ?? [];
  const strangers = handlers.filter(
    (each) => each.state.is === 'active' && !installed.some((hook) => ownsHandler(hook, each)),
  );
  const isNew = ({ name, scope }: InstalledHook): boolean =>
    scope === layout.scope && hooks.some(({ spec }) => spec.name === name);
  const others = installed
    .filter((hook) => hook.state !== 'disabled' && !isNew(hook))
    .map((hook) => ({ label: `${hook.name} (${hook.scope})`, recipe: hook.recipe, spec: specOf(hook, layout) }));

  return hooks.flatMap(({ spec, record }, index) => {
    const earlier = hooks
      .slice(0, index)
      .map((hook) => ({ label: hook.spec.name, recipe: hook.record.recipe, spec: hook.spec }));
    const amongHooks = [...others, ...earlier].flatMap((other) => {
      if (record.recipe && other.recipe === record.recipe)
        return [`${spec.name} overlaps with ${other.label}, which is the same recipe. Both will run.`];
      const job = other.spec && sharedJob(spec, other.spec);
      return job ? [`${spec.name} overlaps with ${other.label}: both are about ${job}.`] : [];
    });
    const withRules = permissionRules.flatMap((rule) => ruleOverlap(spec, rule, layout));
    const withStrangers = [...new Set(strangers.flatMap((each) => handlerOverlap(spec, each, layout.site)))];
    return [...amongHooks, ...firstFew(withRules, spec.name), ...firstFew(withStrangers, spec.name)];
  });
}
