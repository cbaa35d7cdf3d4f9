import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Outcome, VERDICT_MEANINGS, type Verdict } from '../claude/contract/outcome.ts';
import { truncate } from '../support/text.ts';
import type { Case, Expectation } from './case-schema.ts';
import { foldersOf } from './case-setup.ts';
import { pathIn } from './case-to-scenario.ts';
import { crashesOf } from './crashes.ts';
import { statOf } from './paths.ts';
import type { ScratchProject } from './scratch-project.ts';
import { runsOf } from './stubs.ts';

/** The outcome of an event when no hook runs. */
export const NO_HOOK: Outcome = {
  verdict: 'none',
  claudeReads: [],
  userSees: [],
  halted: false,
  handlers: [],
  notes: [],
};

export function quote(value: unknown): string {
  return truncate(JSON.stringify(value) ?? 'nothing', 240);
}

function lacks(subject: string, expected: string | string[] | undefined, actual: (string | undefined)[]): string[] {
  const text = actual.filter(Boolean).join('\n');
  return [expected ?? []].flat().flatMap((each) => {
    if (text !== '' && text.includes(each)) return [];
    return `${subject}: expected ${each === '' ? 'some text' : quote(each)}, got ${text ? quote(text) : 'nothing'}.`;
  });
}

const explained = (verdict: Verdict): string => (verdict === 'none' ? `none (${VERDICT_MEANINGS.none})` : verdict);

function outcomeFailures(expect: Expectation, outcome: Outcome): string[] {
  const { verdict = 'none', halted = false, updatedInput = {} } = expect;
  const said = [...outcome.claudeReads, ...outcome.userSees, ...(outcome.updatedInput ? [outcome.updatedInput] : [])];
  const fromHandlers = (key: 'stdout' | 'received'): (string | undefined)[] =>
    outcome.handlers.map((report) => report[key]);
  return [
    ...(outcome.verdict === verdict
      ? []
      : [`Verdict: expected ${explained(verdict)}, got ${explained(outcome.verdict)}.`]),
    ...(outcome.halted === halted ? [] : [halted ? 'The turn was not ended.' : 'The hook ended the turn.']),
    ...(expect.silent && said.length > 0 ? [`Expected silence, got ${quote(said[0])}.`] : []),
    ...lacks('Claude reads', expect.claudeReads, outcome.claudeReads),
    ...lacks('The user sees', expect.userSees, outcome.userSees),
    ...lacks('Its output', expect.stdout, fromHandlers('stdout')),
    ...lacks('What it sent', expect.received, fromHandlers('received')),
    ...lacks('CLAUDE_ENV_FILE', expect.envFile, [outcome.envFile]),
    ...Object.entries(updatedInput)
      .filter(([key, value]) => !isDeepStrictEqual(outcome.updatedInput?.[key], value))
      .map(([key, value]) => `Rewritten ${key}: expected ${quote(value)}, got ${quote(outcome.updatedInput?.[key])}.`),
  ];
}

function stubFailures({ ran = {} }: Expectation, project: ScratchProject): string[] {
  return Object.entries(ran).flatMap(([name, expected]) => {
    const runs = runsOf(name, project.stubLogs);
    if (!runs) return `\`ran\` names ${name}, which has no stub. Add it to \`stubs\`.`;
    if (expected === false) return runs.length === 0 ? [] : `${name} ran with ${quote(runs[0])}, and should not have.`;
    if (runs.length === 0) return `${name} did not run.`;
    const isMet = expected === true || runs.some((run) => expected.every((argument) => run.includes(argument)));
    return isMet ? [] : `${name}: expected the arguments ${quote(expected)}, got ${quote(runs[0])}.`;
  });
}

function fileFailures({ files = {} }: Expectation, project: ScratchProject): string[] {
  return Object.entries(files).flatMap(([name, expected]) => {
    const failures = [foldersOf(project), project.site].map((folders) => {
      const path = pathIn(folders, name);
      if (expected === false) return statOf(path) ? [`${name} exists, and should not.`] : [];
      if (!statOf(path)?.isFile()) return [`${name} does not exist.`];
      return lacks(name, [expected].flat().filter(Boolean), [readFileSync(path, 'utf8')]);
    });
    // In a worktree, a hook may keep its own files there or in the project.
    return expected !== false && failures.some((each) => each.length === 0) ? [] : (failures[0] ?? []);
  });
}

/** Everything that a hook printed, ran or wrote, on the case's own event and the earlier ones. */
interface Traces {
  outcomes: readonly Outcome[];
  /** One entry for each run of a stub: its name, then its arguments. */
  runs: readonly string[][];
  files: readonly string[];
}

/** A failure for each `never` text that appears in the hook's output, a stub's arguments or a written file. */
export function leaks(never: string | string[], { outcomes, runs, files }: Traces, project: ScratchProject): string[] {
  const output = outcomes.flatMap(({ handlers, claudeReads, userSees, envFile }) => [
    ...handlers.flatMap(({ stdout, stderr }) => [stdout, stderr]),
    ...claudeReads,
    ...userSees,
    envFile,
  ]);
  return [never].flat().flatMap((text) => {
    const holds = (whole: string | undefined): boolean =>
      [text, JSON.stringify(text).slice(1, -1)].some((spelling) => whole?.includes(spelling));
    if (output.some(holds)) return `${quote(text)} is in the hook's output.`;
    const run = runs.find((words) => holds(words.slice(1).join(' ')));
    if (run) return `${quote(text)} is in the arguments of ${run[0]}.`;
    const file = files.find((path) => holds(readFileSync(path, 'utf8')));
    return file ? `${quote(text)} is in ${relative(project.site.projectDir, file)}.` : [];
  });
}

function crashFailures({ expect, malformed }: Case, outcome: Outcome): string[] {
  const crashes = crashesOf(outcome);
  if (expect.failed) return crashes.length > 0 ? [] : ['The hook was expected to fail, and did not.'];
  // Refusing a malformed payload is no crash, but hanging on one is.
  if (malformed !== undefined && outcome.handlers.every(({ exitCode }) => exitCode !== null)) return [];
  const lead = outcome.verdict === 'block' ? 'It blocked only because it failed' : 'The hook failed';
  return crashes.map((crash) => `${lead}: ${crash}`);
}

/** Each way in which what happened differs from what the case expects. */
export function judge(testCase: Case, outcome: Outcome, project: ScratchProject): string[] {
  const { expect } = testCase;
  const crashes = crashFailures(testCase, outcome);
  // After a crash, the texts only repeat it.
  const compared =
    crashes.length > 0 && !expect.failed ? { ...expect, claudeReads: undefined, userSees: undefined } : expect;
  return [
    ...outcomeFailures(compared, outcome),
    ...stubFailures(expect, project),
    ...fileFailures(expect, project),
    ...crashes,
  ];
}

/** Problems that the engine reported, which may explain a failed case. */
export function causesOf({ handlers }: Outcome, failures: readonly string[]): string[] {
  const noneRan = handlers.every(({ ran }) => !ran);
  const causes = handlers.flatMap(({ why, problems }) =>
    noneRan ? [`It did not run: ${why}`, ...problems] : problems,
  );
  if (handlers.length === 0) causes.push('No handler of this hook ran on this event.');
  return [...new Set(causes)].filter((cause) => !failures.some((failure) => failure.includes(cause)));
}
