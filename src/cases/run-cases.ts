import { relative, resolve } from 'node:path';
import { loadConfiguration } from '../claude/config/load.ts';
import type { Site } from '../claude/config/site.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import type { Host } from '../engines/real/find-host.ts';
import { parseDocument } from '../support/parse-document.ts';
import { readText } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';
import type { Finding } from '../validate/finding.ts';
import { type Case, type CaseFile, caseFileSchema } from './case-schema.ts';
import { onFreeCore } from './cpu-limit.ts';
import { findingsAbout, reportedIn } from './diagnose.ts';
import { hookNameOf, withAuthoredPlugin } from './find-cases.ts';
import { type HookUnderTest, handlersOf, hookUnderTest } from './hook-under-test.ts';
import { agentsOf, underAgents } from './other-agents.ts';
import { describeInvented, inventedFields } from './payload-file.ts';
import { type CaseResult, type HookResult, withoutCases } from './results.ts';
import { type CaseRun, runCaseOnHost, simulateCase } from './run-case.ts';
import type { Baseline } from './stress/condition.ts';
import { stress } from './stress/stress.ts';

export type { CaseResult, HookResult } from './results.ts';

export interface TestOptions {
  /** Run the cases in this Claude Code, wherever it can fire them. */
  host?: Host;
  stress?: boolean;
  /** Leaves out the notes on what passed with other agents' payloads. */
  brief?: boolean;
  /** Run only the cases with these names. */
  cases?: readonly string[];
  /** The hook's findings, from a caller that shows them itself. */
  findings?: readonly Finding[];
}

interface Checked {
  testCase: Case;
  result: CaseResult;
  run?: CaseRun;
}

export function readCaseFile(file: string): CaseFile {
  return parseDocument(file, readText(file), caseFileSchema);
}

/** A case that passes only because of a field that Claude Code never sends proves nothing. */
async function fixtureFailures(hook: HookUnderTest, testCase: Case, event: EventName): Promise<string[]> {
  const invented = inventedFields(event, testCase.payload);
  if (invented.length === 0) return [];
  const real = Object.entries(testCase.payload ?? {}).filter(([field]) => !invented.includes(field));
  const { failures } = await simulateCase(hook, { ...testCase, event, payload: Object.fromEntries(real) });
  if (failures.length === 0) return [];
  return [...invented.map((field) => describeInvented(event, field)), `Without it: ${failures[0]}`];
}

async function check(hook: HookUnderTest, testCase: Case, host?: Host): Promise<Checked> {
  const { name, todo } = testCase;
  if (todo !== undefined) {
    return { testCase, result: { name, status: 'failed', engine: 'simulator', failures: [`To do: ${todo}`], ms: 0 } };
  }
  const start = performance.now();
  const onHost = host && (await runCaseOnHost(hook, testCase, host));
  const skipped = onHost && 'skipped' in onHost ? onHost.skipped : undefined;
  const run = onHost && 'outcome' in onHost ? onHost : await simulateCase(hook, testCase);
  const { outcome } = run;
  const failures = run.failures.length > 0 ? run.failures : await fixtureFailures(hook, testCase, run.scenario.event);
  const unfailed = skipped === undefined ? 'passed' : 'skipped';
  const result: CaseResult = {
    name,
    status: failures.length > 0 ? 'failed' : unfailed,
    engine: run === onHost ? 'host' : 'simulator',
    failures,
    skipped,
    outcome,
    ms: Math.round(performance.now() - start),
  };
  return { testCase, result, run };
}

/** What the cases, taken together, leave unproved. */
function gaps(checked: readonly Checked[]): Pick<HookResult, 'failures' | 'warnings'> {
  const wellFormed = checked.filter(({ testCase }) => testCase.malformed === undefined);
  const acts = ({ run }: Checked): boolean => run?.needsHook ?? true;
  const leavesAlone = (each: Checked): boolean => !acts(each) || each.testCase.expect.silent === true;
  return {
    failures: checked.some(acts)
      ? []
      : ['Every case would still pass with the hook removed. Add one that expects what the hook does.'],
    warnings: [
      ...(wellFormed.some(acts) ? [] : ['It has no case that it must act on.']),
      ...(wellFormed.some(leavesAlone)
        ? []
        : ['It has no case that it must leave alone, so a false stop would go unseen.']),
    ],
  };
}

/** Problems that the engine reported in a case that passed anyway. */
function unnoticedProblems({ testCase, result }: Checked): string[] {
  if (result.status === 'failed' || testCase.expect.failed || testCase.malformed !== undefined) return [];
  return result.outcome?.handlers.flatMap(({ ran, problems }) => (ran ? problems : [])) ?? [];
}

/** The passing cases, each with its run on the simulator. */
async function baselinesOf(hook: HookUnderTest, checked: readonly Checked[]): Promise<Baseline[]> {
  const baselines = checked.flatMap(({ testCase, result, run }) =>
    run && result.status !== 'failed' ? [{ testCase, run, isSimulated: result.engine === 'simulator' }] : [],
  );
  for (const each of baselines) if (!each.isSimulated) each.run = await simulateCase(hook, each.testCase);
  return baselines.filter(({ run }) => run.failures.length === 0);
}

async function runFile(file: string, site: Site, options: TestOptions): Promise<HookResult> {
  const name = hookNameOf(file);
  const caseFile = readCaseFile(file);
  const configuration = loadConfiguration(withAuthoredPlugin(site));
  const found = hookUnderTest(file, caseFile, configuration);
  if ('failures' in found) return withoutCases(name, file, { status: 'failed', failures: found.failures });
  const findings = options.findings ?? (await findingsAbout(handlersOf(file, caseFile, configuration), configuration));
  const hook = { ...found, isReported: reportedIn(findings) };
  const chosen = caseFile.cases.filter((each) => options.cases?.includes(each.name) ?? true);
  const isPart = chosen.length < caseFile.cases.length;
  const checked = await Promise.all(
    chosen.map((testCase) =>
      onFreeCore(() => check(hook, testCase, options.host)).catch((error) => {
        throw error instanceof UserError ? new UserError(`${file}: case "${testCase.name}": ${error.message}`) : error;
      }),
    ),
  );
  const cases = checked.map(({ result }) => result);
  const { failures, warnings } = isPart ? { failures: [], warnings: [] as string[] } : gaps(checked);
  for (const { file: where, line, message, rule } of options.findings ? [] : findings)
    warnings.push(`${relative(site.projectDir, where)}:${line}: ${message} [${rule}]`);
  warnings.push(...new Set(checked.flatMap(unnoticedProblems)));
  const agents = agentsOf(hook, site);
  const baselines = options.stress || agents.length > 0 ? await baselinesOf(hook, checked) : [];
  const stressed = options.stress ? await stress(hook, baselines, caseFile.skipStress) : [];
  const elsewhere = await underAgents(agents, hook, baselines);
  failures.push(...elsewhere.failures);
  warnings.push(...elsewhere.warnings);
  const hasFailed =
    failures.length > 0 || [...cases, ...stressed].some(({ status }) => status === 'failed' || status === 'exposed');
  const unfailed = cases.some(({ status }) => status === 'passed') ? 'passed' : 'skipped';
  const notes = [...new Set([...hook.notes, ...cases.flatMap(({ outcome }) => outcome?.notes ?? [])])];
  if (!options.brief) notes.push(...elsewhere.notes);
  if (isPart) notes.push(`Only ${chosen.length} of its ${caseFile.cases.length} cases ran.`);
  return { name, file, status: hasFailed ? 'failed' : unfailed, failures, warnings, notes, cases, stress: stressed };
}

/** Runs one hook's cases in scratch projects, with its handlers as the real configuration at `site` has them. */
export async function runCaseFile(file: string, site: Site, options: TestOptions = {}): Promise<HookResult> {
  const path = resolve(site.projectDir, file);
  try {
    return await runFile(path, site, options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return withoutCases(hookNameOf(path), path, { status: 'error', failures: [error.message] });
  }
}
