import { stringify } from 'yaml';
import { CASES_SUFFIX, CASES_VERSION, type CaseFile } from '../cases/case-schema.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { checked } from '../support/parse-document.ts';
import { UserError } from '../support/user-error.ts';
import type { BuiltHook, HookFile, Registration } from './built-hook.ts';
import { checkSpec } from './check.ts';
import { casesOf } from './derive/cases.ts';
import { batsFiles } from './languages/bats.ts';
import { languageFor } from './languages/index.ts';
import type { LanguageName } from './languages/language.ts';
import { registrationsOf } from './registrations.ts';
import { isScripted, rulesOf, scriptEntries } from './rules.ts';
import { type Spec, specSchema } from './schema.ts';

export interface BuildOptions {
  language: LanguageName;
  /** The folder of the scripts as written in a handler, such as `${CLAUDE_PROJECT_DIR}/.claude/hooks`. */
  scriptDir: string;
  /** Register a guard so that it only logs what it would have done. */
  observe?: boolean;
  /** Also write a Bash hook's cases as bats tests. */
  bats?: boolean;
  /** Write each entry as one command line, for an agent that ignores `args`. */
  isOneLine?: boolean;
}

/** A case file selects a handler by the start of its description. This length tells two prompts apart. */
const SELECTOR_LENGTH = 120;

function caseFileOf(spec: Spec, scriptName: string, registrations: readonly Registration[]): HookFile {
  const handlers = registrations.flatMap(({ group }) => group.hooks);
  const selectors = handlers.map((handler) =>
    handler.type === 'command' ? scriptName : describeHandler(handler).slice(0, SELECTOR_LENGTH),
  );
  const needsSelector = handlers.some(({ type }) => type !== 'command');
  const file: CaseFile = {
    version: CASES_VERSION,
    ...(needsSelector && { handler: [...new Set(selectors)] }),
    cases: casesOf(spec),
  };
  const text = `# Run these with: hookwright test --only ${spec.name}\n${stringify(file, { lineWidth: 0, aliasDuplicateObjects: false })}`;
  return { path: spec.name + CASES_SUFFIX, text, role: 'cases' };
}

/** Checks a spec, and turns it into files and entries for the settings. Writes nothing. */
export function buildHook(
  given: Spec,
  { language: languageName, scriptDir, observe = false, bats = false, isOneLine }: BuildOptions,
): BuiltHook {
  const spec = checked(specSchema, given, () => given.name);
  checkSpec(spec);
  if (observe && !rulesOf(spec).every(isScripted))
    throw new UserError(`${spec.name} has no script that could log its decisions. Leave out --observe.`);
  if (scriptEntries(spec).length === 0) {
    const registrations = registrationsOf(spec, [], false);
    return { files: [caseFileOf(spec, '', registrations)], registrations, needs: [] };
  }
  const language = languageFor(spec, languageName);
  const launcher = spec.launcher ? (language.completed?.(spec.launcher) ?? spec.launcher) : language.launcher;
  const { script, runtime } = language.emit(spec);
  const path = spec.name + language.extension;
  const registrations = registrationsOf(spec, [...launcher, `${scriptDir}/${path}`], observe, isOneLine);
  return {
    files: [
      { path, text: script, role: 'script', executable: script.startsWith('#!') },
      caseFileOf(spec, path, registrations),
      ...runtime,
      ...(bats ? batsFiles(spec.name, casesOf(spec), registrations) : []),
    ],
    registrations,
    needs: [...new Set([...launcher.slice(0, 1), ...language.needs])],
  };
}
