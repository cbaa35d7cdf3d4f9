import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Site } from '../claude/config/site.ts';
import type { Outcome, Skipped } from '../claude/contract/outcome.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { Host } from '../engines/real/find-host.ts';
import { runOnHost } from '../engines/real/run-on-host.ts';
import { simulate } from '../engines/simulator/simulate.ts';
import { withScratch } from '../support/scratch.ts';
import type { Case, CaseEvent } from './case-schema.ts';
import { foldersOf, setUpCase, setUpEvent, type Worktree } from './case-setup.ts';
import { mapTexts, scenarioOf } from './case-to-scenario.ts';
import { causesOf, judge, leaks, NO_HOOK } from './check-expectations.ts';
import { crashesOf, missingFileHints } from './crashes.ts';
import type { HookUnderTest } from './hook-under-test.ts';
import { filesUnder, statOf } from './paths.ts';
import { copyHookToScratch, type ScratchProject } from './scratch-project.ts';
import { allRuns, takeRuns } from './stubs.ts';

/** How a run differs from the plain one. */
export interface Variation {
  oddPath?: boolean;
  worktree?: Worktree;
  /** Changes each event before it is fired. */
  change?(scenario: Scenario, project: ScratchProject): Scenario;
}

/** A case that is ready to fire. */
export interface Prepared {
  project: ScratchProject;
  scenario: Scenario;
  /** Whether the case would fail if no hook ran. */
  needsHook: boolean;
  /** The files that the hook has written so far. */
  written(): string[];
  /** What is wrong with an outcome, followed by the likely causes. */
  failuresOf(outcome: Outcome): string[];
}

export interface CaseRun extends Pick<Prepared, 'needsHook' | 'scenario' | 'project'> {
  outcome: Outcome;
  failures: string[];
}

function stamps({ root, stubLogs, shadowDir }: ScratchProject): Map<string, string> {
  const tops = readdirSync(root).map((name) => join(root, name));
  const seen = new Set<string>();
  const files = tops
    .filter((top) => top !== stubLogs && top !== shadowDir)
    .flatMap((top) => [...filesUnder(top, seen)]);
  return new Map(files.map((file) => [file, `${statOf(file)?.size} ${statOf(file)?.mtimeMs}`]));
}

/** Drops `if` rules, which could not match a malformed payload and so would keep the hook from running. */
function withoutIf(hook: HookUnderTest): HookUnderTest {
  return { ...hook, handlers: hook.handlers.map((each) => ({ ...each, handler: { ...each.handler, if: undefined } })) };
}

/** Calls `use` with a scratch project that has the case's files, after firing the case's `before` events. */
export function withPrepared<T>(
  hook: HookUnderTest,
  written: Case,
  variation: Variation,
  use: (prepared: Prepared) => Promise<T>,
): Promise<T> {
  return withScratch(async (root) => {
    const tested = written.malformed === undefined ? hook : withoutIf(hook);
    const project = copyHookToScratch(tested, root, variation.oddPath);
    const filled = (): Case =>
      mapTexts({ ...written, git: written.git ?? hook.needs.repository }, (text) =>
        text.replace(/\{(project|home)\}/g, (_, name) => (name === 'home' ? project.site.homeDir : project.workDir)),
      );
    setUpCase(project, filled, variation.worktree);
    const testCase = filled();
    const changed = new Set<string>();
    let known = new Map<string, string>();
    const prepare = (step: CaseEvent): Scenario => {
      const cwd = step.cwd ?? (project.workDir === project.site.projectDir ? undefined : '.');
      const plain = scenarioOf({ ...step, cwd }, hook.handlers, foldersOf(project));
      const scenario = variation.change?.(plain, project) ?? plain;
      setUpEvent(project, step, scenario);
      known = stamps(project);
      return { ...scenario, isReported: hook.isReported };
    };
    const noteWrites = (): void => {
      for (const [file, stamp] of stamps(project)) if (known.get(file) !== stamp) changed.add(file);
    };
    const writtenFiles = (): string[] => {
      noteWrites();
      return [...changed].filter((file) => statOf(file));
    };
    const earlier: Outcome[] = [];
    for (const step of testCase.before ?? []) {
      earlier.push(await simulate(prepare(step), project.site));
      noteWrites();
    }
    const earlierRuns = takeRuns(project.stubLogs);
    const scenario = prepare(testCase);
    const needsHook = judge(testCase, NO_HOOK, project).length > 0 || (changed.size > 0 && isAboutFiles(testCase));
    const failuresOf = (outcome: Outcome): string[] => {
      const { never } = testCase.expect;
      const traces = { outcomes: [...earlier, outcome], runs: [...earlierRuns, ...allRuns(project.stubLogs)] };
      const sound = earlier.filter((_, at) => testCase.before?.[at]?.malformed === undefined);
      const failures = [
        ...sound.flatMap(crashesOf).map((crash) => `The hook failed on an earlier event: ${crash}`),
        ...judge(testCase, outcome, project),
        ...(never === undefined ? [] : leaks(never, { ...traces, files: writtenFiles() }, project)),
      ];
      return failures.length > 0
        ? [...new Set([...failures, ...causesOf(outcome, failures), ...missingFileHints(outcome)])]
        : [];
    };
    return use({ project, scenario, needsHook, written: writtenFiles, failuresOf });
  });
}

/** A case that expects files may be checking what the hook wrote on a `before` event. */
function isAboutFiles({ expect }: Case): boolean {
  return Object.values(expect.files ?? {}).some((expected) => expected !== false);
}

function runOn(
  engine: (scenario: Scenario, site: Site) => Promise<Outcome | Skipped>,
  hook: HookUnderTest,
  testCase: Case,
  variation: Variation,
): Promise<CaseRun | Skipped> {
  return withPrepared(hook, testCase, variation, async ({ scenario, project, needsHook, failuresOf }) => {
    const outcome = await engine(scenario, project.site);
    return 'skipped' in outcome ? outcome : { outcome, scenario, project, needsHook, failures: failuresOf(outcome) };
  });
}

export function simulateCase(hook: HookUnderTest, testCase: Case, variation: Variation = {}): Promise<CaseRun> {
  return runOn(simulate, hook, testCase, variation) as Promise<CaseRun>;
}

export async function runCaseOnHost(hook: HookUnderTest, testCase: Case, host: Host): Promise<CaseRun | Skipped> {
  if (testCase.before?.length) return { skipped: 'Claude Code cannot be given the events in `before` in one session.' };
  return runOn((scenario, site) => runOnHost(scenario, site, host), hook, testCase, {});
}
