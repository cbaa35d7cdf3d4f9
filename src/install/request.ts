import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findRecipe } from '../recipes/index.ts';
import { type Resolved, resolveRecipe } from '../recipes/resolve.ts';
import { ANY_REPOSITORY, readRepository } from '../repository/read-repository.ts';
import type { BuiltHook } from '../spec/built-hook.ts';
import { placeholderNotes } from '../spec/check-placeholders.ts';
import { type Description, describeHook } from '../spec/describe.ts';
import { languagesFor } from '../spec/languages/index.ts';
import { LANGUAGE_NAMES, type LanguageName } from '../spec/languages/language.ts';
import { actionWords, rulesOf } from '../spec/rules.ts';
import { type Spec, specSchema } from '../spec/schema.ts';
import { packageVersion } from '../support/package-files.ts';
import { checked } from '../support/parse-document.ts';
import { UserError } from '../support/user-error.ts';
import { refuseChatServices } from './chat-services.ts';
import { keepSecretsOutOfGit } from './committed-secrets.ts';
import type { Delivery, ScriptChoices } from './delivery/delivery.ts';
import { deliveryOf } from './delivery/index.ts';
import type { Layout } from './layout.ts';
import { casePartsOf, isCaseFile } from './merge-cases.ts';
import type { Plan } from './plan.ts';
import { fingerprint, type HookRecord } from './records.ts';
import type { Entry } from './settings-entries.ts';

export type RecipeOptions = Record<string, string[]>;

/** One hook that a user asks for. */
export type HookRequest = ({ recipe: string; options?: RecipeOptions } | { spec: Spec }) &
  ScriptChoices & {
    name?: string;
    fail?: 'open' | 'closed';
    /** As a plugin module, which Claude Code runs without starting a process. */
    inProcess?: boolean;
    /** Also for Codex CLI. Undefined leaves an installed hook as it is. */
    codex?: boolean;
  };

/** A request worked out for one scope. Nothing is written yet. */
export interface PreparedHook extends Omit<Resolved, 'defaulted'>, Omit<BuiltHook, 'registrations'> {
  request: HookRequest;
  language: LanguageName;
  delivery: Delivery;
  record: HookRecord;
}

/** The plan of `add` or `update`. */
export interface HooksPlan extends Plan {
  /** For a hook that was there already, as it is installed. */
  hooks: PreparedHook[];
}

const repositoryOf = ({ scope, root }: Layout): typeof ANY_REPOSITORY =>
  scope === 'user' || scope === 'plugin' ? ANY_REPOSITORY : readRepository(root);

/** The spec that a request comes to. */
export function resolveRequest(request: HookRequest, layout: Layout): Resolved {
  const { name, fail } = request;
  const { spec, ...rest } =
    'recipe' in request
      ? resolveRecipe(request.recipe, request.options ?? {}, repositoryOf(layout))
      : { spec: request.spec, options: {}, defaulted: [], notes: placeholderNotes(request.spec) };
  const named = { ...spec, ...(name !== undefined && { name }), ...(fail && { fail }) };
  return { spec: checked(specSchema, named, () => spec.name), ...rest };
}

/** What the user or the repository chose stays. A recipe's fixed defaults follow the release. */
function chosenOptions(recipe: string, { options, defaulted }: Resolved): RecipeOptions {
  const isChosen = (key: string): boolean =>
    !defaulted.includes(key) || typeof findRecipe(recipe).options[key]?.default === 'function';
  return Object.fromEntries(Object.entries(options).filter(([key]) => isChosen(key)));
}

/** A handler without a script carries the hook's name, by which it is found again after a user's edits. */
function entriesOf({ registrations }: BuiltHook, name: string): Entry[] {
  return registrations.flatMap(({ event, group: { hooks, ...group } }) =>
    hooks.map((handler) => ({
      event,
      group,
      handler: { ...handler, ...(handler.type !== 'command' && { statusMessage: name }) },
    })),
  );
}

/** By default Node, unless the team evidently has another runtime and no Node, and the hook can be written for that. */
function languageOf({ language, bats }: HookRequest, spec: Spec, layout: Layout): LanguageName {
  if (bats && (language ?? 'bash') !== 'bash')
    throw new UserError('--bats writes tests for a Bash script. Use --lang bash, or leave out --bats.');
  if (bats || language) return language ?? 'bash';
  return repositoryOf(layout).runtime === 'python' && languagesFor(spec).includes('python') ? 'python' : 'node';
}

/** A team whose project is installed with Bun has Bun, and perhaps no Node. */
function withLauncher(spec: Spec, language: LanguageName, { scope, root }: Layout): Spec {
  const isOwnProject = scope === 'project' || scope === 'local';
  const usesBun = isOwnProject && ['bun.lock', 'bun.lockb'].some((name) => existsSync(join(root, name)));
  return language === 'ts' && usesBun && !spec.launcher ? { ...spec, launcher: ['bun'] } : spec;
}

/** Observing holds back decisions, not effects: a formatter would still format. */
function checkObservable(spec: Spec): void {
  const rule = rulesOf(spec).find(
    ({ action: { name, definition } }) => name !== 'scaffold' && !definition.decision && !definition.handler,
  );
  if (rule)
    throw new UserError(
      `--observe is for hooks that only decide, and ${spec.name} would still ${actionWords(rule)}. Leave out --observe.`,
    );
}

export function prepareHook(request: HookRequest, layout: Layout): PreparedHook {
  const { fail, observe, bats } = request;
  const resolved = resolveRequest(request, layout);
  const { spec, options } = resolved;
  const notes = [...resolved.notes, ...refuseChatServices(spec, layout), ...keepSecretsOutOfGit(resolved, layout)];
  const { name } = spec;
  if (observe) checkObservable(spec);
  const delivery = deliveryOf(request);
  const language = delivery.requiredLanguage?.(request) ?? languageOf(request, spec, layout);
  const launched = withLauncher(spec, language, layout);
  const enforcing = delivery.build(launched, { language, bats }, layout);
  const built = observe ? delivery.build(launched, { language, bats, observe }, layout) : enforcing;
  const { files, needs } = built;
  const own = files.filter(({ role }) => role !== 'runtime');
  const cases = own.find(isCaseFile);
  const record: HookRecord = {
    name,
    hookwright: packageVersion(),
    ...('recipe' in request
      ? { recipe: request.recipe, options: chosenOptions(request.recipe, resolved) }
      : { spec: request.spec }),
    fail,
    language,
    bats: bats || undefined,
    // Written even when undefined, so that `update` drops the old value.
    inProcess: undefined,
    ...built.recordKeys,
    script: own.find(({ role }) => role === 'script')?.path,
    files: Object.fromEntries(own.map(({ path, text }) => [path, fingerprint(text)])),
    caseParts: cases && casePartsOf(cases.text),
    runtime: files.filter(({ role }) => role === 'runtime').map(({ path }) => path),
    entries: entriesOf(built, name),
    enforcing: observe ? entriesOf(enforcing, name) : undefined,
  };
  return { request, spec, options, notes, language, delivery, files, needs, record };
}

/** What a hook does, what it costs and how it fails, in words. */
export function describePrepared({ spec, language, delivery, record }: PreparedHook): Description {
  const usual = describeHook(spec, { language, observe: record.enforcing !== undefined });
  return delivery.describe?.(usual) ?? usual;
}

/** The request that would install a hook again as it is. */
export function requestOf(record: HookRecord, layout: Layout): HookRequest {
  const { name, recipe, options, fail, bats } = record;
  const language = LANGUAGE_NAMES.find((known) => known === record.language);
  if (!language)
    throw new UserError(`${name} is in ${record.language}, which this Hookwright cannot write. Upgrade Hookwright.`);
  const source =
    recipe === undefined
      ? { spec: checked(specSchema, record.spec, () => `${layout.recordsFile}: the spec of ${name}`) }
      : { recipe, options };
  return {
    ...source,
    name,
    language,
    fail,
    bats,
    observe: record.enforcing !== undefined,
    inProcess: Boolean(record.inProcess),
  };
}
