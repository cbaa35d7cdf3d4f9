import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CASES_SUFFIX } from '../../cases/case-schema.ts';
import { hookNameOf } from '../../cases/find-cases.ts';
import { withoutCases } from '../../cases/results.ts';
import { type HookResult, runCaseFile } from '../../cases/run-cases.ts';
import { chooseCaseFiles, chooseCases, untestedHandlers } from '../../cases/select-case-files.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Site } from '../../claude/config/site.ts';
import { requireHost } from '../../engines/real/find-host.ts';
import { isDisabled } from '../../install/installed.ts';
import { wrap } from '../../support/wrap.ts';
import { printHookResult } from '../output/hook-result.ts';
import { junitXml } from '../output/junit.ts';
import { clipped } from '../output/outcome.ts';
import { withProgress } from '../output/progress.ts';
import { colour, count, EXIT, print, printError, printJson, showPath } from '../output/terminal.ts';

export interface CasesFlags {
  only?: string[];
  case?: string;
  verbose?: boolean;
  requireCases?: boolean;
  host?: boolean;
  stress?: boolean;
  json?: boolean;
  junit?: string;
}

type Status = HookResult['status'];

const EXITS: Readonly<Record<Status, number>> = {
  failed: EXIT.findings,
  error: EXIT.couldNotCheck,
  passed: EXIT.fine,
  skipped: EXIT.couldNotCheck,
};

const HOW_TO_SAVE = 'Keep one with `hookwright try … --save NAME`.';
const NO_CASES: Partial<HookResult> = { status: 'failed', failures: [`It has no cases. ${HOW_TO_SAVE}`] };

export function writeJunit(file: string, hooks: readonly HookResult[]): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, junitXml(hooks));
}

function totalsOf(hooks: readonly HookResult[]): Record<'passed' | 'failed' | 'skipped', number> {
  const cases = hooks.flatMap((hook) => hook.cases);
  const amount = (status: Status): number => cases.filter((each) => each.status === status).length;
  return { passed: amount('passed'), failed: amount('failed'), skipped: amount('skipped') };
}

function printSummary(hooks: readonly HookResult[], untested: readonly string[], { host }: CasesFlags): void {
  for (const handler of untested)
    print(wrap(clipped(handler.replace(/\s+/g, ' '), 120), 'no cases: ').replace('no cases:', colour.yellow));
  if (hooks.length === 0) return;
  const { passed, failed, skipped } = totalsOf(hooks);
  const named = (status: Status, label: string): string[] => {
    const names = hooks.filter((hook) => hook.status === status).map(({ name }) => name);
    return names.length > 0 ? [`${label}: ${names.join(', ')}.`] : [];
  };
  const others = [
    ...named('failed', 'Failed'),
    ...named('error', 'Could not be tested'),
    ...named('skipped', 'Not tested'),
  ];
  const good = hooks.filter(({ status }) => status === 'passed').length;
  const tally = [`${passed} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`];
  print(`${good} of ${count(hooks.length, 'hook')} passed. Cases: ${tally.filter(Boolean).join(', ')}.`);
  if (others.length > 0) print(colour.bold(wrap(others.join(' '))));
  if (!host) print(colour.dim('Not checked in the real Claude Code: add --host.'));
}

/** Runs one case file, or all that a session at `site` has, and gives the exit code. */
export async function testCases(site: Site, file: string | undefined, flags: CasesFlags): Promise<number> {
  const { only = [], stress, json, verbose, requireCases } = flags;
  const host = flags.host ? requireHost(site.env) : undefined;
  const configuration = loadConfiguration(site);
  const files = file ? [resolve(file)] : chooseCaseFiles(configuration, only);
  const cases = flags.case === undefined ? undefined : chooseCases(files, flags.case);
  const isPart = file || only.length > 0 || cases;
  const untested = isPart && !requireCases ? [] : untestedHandlers(configuration, chooseCaseFiles(configuration, []));
  const hooks: HookResult[] = [];
  for (const each of cases?.keys() ?? files) {
    const name = hookNameOf(each);
    const result = isDisabled(each, site, configuration)
      ? withoutCases(name, each, {
          notes: [`It is disabled, and was not tested. Switch it on: hookwright enable ${name}`],
        })
      : await withProgress((onStep) => {
          onStep(`Testing ${name}`);
          return runCaseFile(each, site, { host, stress, cases: cases?.get(each) });
        });
    hooks.push(result);
    if (json) continue;
    printHookResult(result, verbose);
    print();
  }
  const lacking = requireCases ? untested.map((handler) => withoutCases(handler, '', NO_CASES)) : [];
  const results = [...hooks, ...lacking];
  const worstFirst = Object.keys(EXITS) as Status[];
  const status = worstFirst.find((each) => results.some((hook) => hook.status === each)) ?? 'skipped';
  if (flags.junit) writeJunit(flags.junit, results);
  if (json) printJson({ status, cases: totalsOf(hooks), hooks, untested });
  else printSummary(hooks, untested, flags);
  if (lacking.length > 0)
    printError(`${count(lacking.length, 'handler has', 'handlers have')} no cases.\n${HOW_TO_SAVE}`);
  else if (hooks.length === 0) {
    printError(
      `Nothing to test: no hook of ${showPath(site.projectDir) === '.' ? 'this folder' : site.projectDir} has a ${CASES_SUFFIX} file. ` +
        'Install one with `hookwright add`, or keep a case for your own with `hookwright try … --save NAME`.',
    );
  }
  return EXITS[status];
}
