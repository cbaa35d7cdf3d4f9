import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hideSecrets } from '../../runtime/node/secret-checks.ts';
import { secretsIn } from '../../runtime/node/secrets.ts';
import { namedFiles } from '../analysis/handler-scripts.ts';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import type { FileChange } from '../claude/config/edit/transaction.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import type { Outcome, Verdict } from '../claude/contract/outcome.ts';
import { isInside } from '../support/is-inside.ts';
import { MEGABYTE } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';
import { newCaseFile, withCase } from './case-file-yaml.ts';
import { expectationFrom } from './case-from-run.ts';
import { CASES_SUFFIX, CASES_VERSION, type Case, type CaseEvent, type CaseFile } from './case-schema.ts';
import { foldersOf } from './case-setup.ts';
import { mapTexts } from './case-to-scenario.ts';
import { crashesOf } from './crashes.ts';
import { caseFileOf, findCaseFiles, hookNameOf } from './find-cases.ts';
import { type HookUnderTest, hookUnderTest } from './hook-under-test.ts';
import { madeUp, redacted } from './redact.ts';
import { simulateCase } from './run-case.ts';
import { readCaseFile } from './run-cases.ts';
import { handlersOfFile } from './select-case-files.ts';

/** A hook's case file, which need not exist yet. */
export interface Target extends Pick<CaseFile, 'handler'> {
  file: string;
}

export interface CaseToSave {
  name: string;
  step: CaseEvent;
  /** The verdict that the user wants. Default: what the hook does now. */
  expect?: Verdict;
  /** What the hook did in the real project. */
  seen?: Outcome;
  mayReplace?: boolean;
}

export interface SavedCase {
  file: string;
  case: Case;
  warnings: string[];
  change: FileChange;
}

const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|bash|zsh|rb|pl|php|ps1)$|^[^.]+$/;
const SELECTOR_LENGTH = 120;

function hooksFolderOf({ source }: ConfiguredHandler, { site }: Configuration): string {
  if (source.pluginRoot) return join(source.pluginRoot, 'hooks');
  if (source.kind === 'user') return join(site.configDir, 'hooks');
  return join(site.projectDir, '.claude/hooks', source.kind === 'local' ? 'local' : '');
}

/** Where a handler's cases are kept: in the file that has some, beside its script, or else under `fallbackName`. */
export function targetOf(configured: ConfiguredHandler, configuration: Configuration, fallbackName: string): Target {
  const { site } = configuration;
  const known = findCaseFiles(configuration).find((file) => handlersOfFile(file, configuration).includes(configured));
  if (known) return { file: known };
  const roots = [site.projectDir, site.configDir, ...site.pluginDirs];
  const script = namedFiles(configured, site).find(
    (file) =>
      SCRIPT.test(basename(file)) && roots.some((root) => isInside(root, file)) && !/node_modules|venv/.test(file),
  );
  if (script) return { file: caseFileOf(script) };
  const name =
    fallbackName
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, '-')
      .replace(/^-|-$/g, '') || 'hook';
  const file = join(hooksFolderOf(configured, configuration), name + CASES_SUFFIX);
  if (readBytes(file)) throw new UserError(`${file} is about another hook. Choose another name for the case.`);
  return { file, handler: describeHandler(configured.handler).slice(0, SELECTOR_LENGTH) };
}

interface Observed {
  step: CaseEvent;
  expect: Case['expect'];
  outcome: Outcome;
}

/** Runs only this hook on the event, in a scratch project. */
async function observed(hook: HookUnderTest, step: CaseEvent): Promise<Observed> {
  const { outcome, scenario, project } = await simulateCase(hook, { name: '', ...step, expect: {} });
  const expect = expectationFrom(outcome, scenario.fields.tool_input, foldersOf(project));
  const found = [...secretsIn(JSON.stringify(expect), 'hide')];
  const addsSecret = found.some(({ value }) => !JSON.stringify(step).includes(value));
  return { step, outcome, expect: addsSecret ? { verdict: outcome.verdict } : expect };
}

/** The shape of the hook's answer without its texts, which may quote a secret. */
const answerOf = ({ expect, outcome }: Observed): unknown => [mapTexts(expect, () => ''), crashesOf(outcome).length];

/** The step with its secrets redacted, or else made up, provided that the hook still answers it in the same way. */
async function withoutSecrets(hook: HookUnderTest, step: CaseEvent, warnings: string[]): Promise<Observed> {
  const whole = await observed(hook, step);
  if (isDeepStrictEqual(redacted(step), step)) return whole;
  for (const [safe, warning] of [
    [redacted(step), 'A secret was redacted.'],
    [redacted(step, madeUp), 'The hook acts on a secret, so the case holds a made-up one of the same shape.'],
  ] as const) {
    const result = await observed(hook, safe);
    if (!isDeepStrictEqual(answerOf(result), answerOf(whole))) continue;
    warnings.push(warning);
    return result;
  }
  throw new UserError(
    'Nothing was saved: the hook acts on the very text that looks like a secret, and answers differently without it. ' +
      'If that text is no secret, write the case into the case file by hand.',
  );
}

async function caseOf(hook: HookUnderTest, wanted: CaseToSave, warnings: string[]): Promise<Case> {
  const { expect: verdict, seen } = wanted;
  const name = hideSecrets(wanted.name);
  const { step, expect, outcome } = await withoutSecrets(hook, wanted.step, warnings);
  const [crash] = crashesOf(outcome);
  if (crash && !verdict)
    throw new UserError(`Nothing was saved, since the hook fails: ${crash} Fix it, or add --expect VERDICT.`);
  if (verdict && (verdict !== outcome.verdict || crash)) return { name, ...step, expect: { verdict } };
  if (verdict || !seen || seen.verdict === outcome.verdict) return { name, ...step, expect };
  warnings.push(
    'The hook behaves differently in a scratch project. Give the case the `files`, `git` or `stubs` that it needs.',
  );
  return { name, ...step, expect: { verdict: seen.verdict } };
}

/** Works out a case, and the change that adds it to a hook's case file. Writes nothing. */
export async function planCase(target: Target, wanted: CaseToSave, configuration: Configuration): Promise<SavedCase> {
  const { file, handler } = target;
  if (JSON.stringify(wanted.step).length > MEGABYTE)
    throw new UserError('A saved case may hold up to 1 MB. Choose a smaller call.');
  const before = readBytes(file);
  const hook = hookUnderTest(file, before ? readCaseFile(file) : target, configuration);
  if ('failures' in hook) throw new UserError(`Nothing was saved for ${hookNameOf(file)}. ${hook.failures.join(' ')}`);
  const warnings: string[] = [];
  const testCase = await caseOf(hook, wanted, warnings);
  const { failures, needsHook } = await simulateCase(hook, testCase);
  if (failures.length > 0) warnings.push(`The case fails for now. ${failures[0]}`);
  if (!before && !needsHook)
    warnings.push('`hookwright test` also needs a case that this hook acts on. Save one next.');
  const text = before
    ? withCase(file, before.toString(), testCase, wanted.mayReplace ?? false)
    : newCaseFile({ version: CASES_VERSION, handler, cases: [testCase] });
  return { file, case: testCase, warnings, change: { path: file, before, after: Buffer.from(text) } };
}
