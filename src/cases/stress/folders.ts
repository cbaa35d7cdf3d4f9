import { join, relative } from 'node:path';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { matches } from '../../claude/contract/matcher.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { askGit } from '../../support/git.ts';
import { isInside } from '../../support/is-inside.ts';
import { shellWord } from '../../support/shell-quote.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import type { Variation } from '../run-case.ts';
import type { ScratchProject } from '../scratch-project.ts';
import { type Baseline, type Finding, HELD, rerun, type Subject, unchanged } from './condition.ts';

const SUBFOLDER = 'packages/deep';

/** Whether the event can fire later in a session, when Claude may have changed directory. */
function canComeLater({ run: { scenario } }: Baseline, { handlers }: HookUnderTest): boolean {
  if (!hasTrait(scenario.event, 'startsSession')) return !hasTrait(scenario.event, 'beforeFirstPrompt');
  return handlers.some(({ event, matcher }) => hasTrait(event, 'startsSession') && matches(matcher, event, 'compact'));
}

function moved(scenario: Scenario, { workDir }: ScratchProject): Scenario {
  return { ...scenario, fields: { cwd: join(workDir, SUBFOLDER), ...scenario.fields } };
}

/** Like `moved`, but the command first changes back, so that its relative paths name the same files. */
function movedAndBack(scenario: Scenario, project: ScratchProject): Scenario {
  const input = Object(scenario.fields.tool_input);
  const tool_input = { ...input, command: `cd ${shellWord(project.workDir)} && ${input.command}` };
  return moved({ ...scenario, fields: { ...scenario.fields, tool_input } }, project);
}

async function afterMoving(hook: HookUnderTest, baseline: Baseline): Promise<Finding> {
  const { testCase, run: plain } = baseline;
  const run = await rerun(hook, testCase, { change: moved });
  const hasCommand = typeof Object(plain.scenario.fields.tool_input).command === 'string';
  if (run.failures.length > 0 && hasCommand) {
    // A relative path in the command now names another file, and a hook that sees this is right.
    if ((await rerun(hook, testCase, { change: movedAndBack })).failures.length === 0) return HELD;
  }
  return unchanged(baseline, run, "A hook runs in Claude's current folder. Find its files from $CLAUDE_PROJECT_DIR.");
}

export function cd({ hook, baselines }: Subject): Promise<Finding>[] {
  return baselines
    .filter((each) => each.run.scenario.fields.cwd === undefined && canComeLater(each, hook))
    .map((each) => afterMoving(hook, each));
}

export function oddPath({ hook, baselines }: Subject): Promise<Finding>[] {
  const advice = 'Put every path and placeholder in double quotes.';
  return baselines.map(async (each) => unchanged(each, await rerun(hook, each.testCase, { oddPath: true }), advice));
}

const WORKTREE_ADVICE = {
  started: 'The session started in a linked worktree, where .git is a file. Ask git for its folders.',
  entered: "Claude entered a worktree: the payload's cwd follows it, and $CLAUDE_PROJECT_DIR does not.",
};

async function inWorktree(
  hook: HookUnderTest,
  baseline: Baseline,
  worktree: NonNullable<Variation['worktree']>,
): Promise<Finding[]> {
  const { testCase } = baseline;
  const run = await rerun(hook, testCase, { worktree });
  // A case about a folder that is no repository has no meaning in a worktree.
  if (run.failures.length > 0 && !testCase.git && (await rerun(hook, { ...testCase, git: true })).failures.length > 0)
    return [];
  return [unchanged(baseline, run, WORKTREE_ADVICE[worktree])];
}

/** The shared files of the hook that git ignores in the real project, and that no new worktree or clone has. */
function ignoredFiles({ hook: { site, handlers, scripts } }: Subject): Finding[] {
  const shared = handlers.filter(({ source }) => source.kind === 'project').map(({ source }) => source.file);
  const own = scripts.filter((script) => isInside(join(site.projectDir, '.claude'), script));
  if (shared.length === 0) return [];
  const input = [...new Set([...shared, ...own])].map((file) => relative(site.projectDir, file)).join('\0');
  const { stdout } = askGit(['check-ignore', '-z', '--stdin'], { cwd: site.projectDir, env: site.env, input });
  const ignored = stdout.split('\0').filter(Boolean);
  const detail = `Git ignores ${ignored.join(' and ')}, so a new worktree or clone lacks the hook. Change .gitignore.`;
  return ignored.length > 0 ? [{ status: 'exposed', details: [detail] }] : [];
}

export async function worktree(subject: Subject): Promise<Finding[]> {
  const { hook, baselines } = subject;
  const reruns = baselines.flatMap((each) => [
    inWorktree(hook, each, 'started'),
    ...(canComeLater(each, hook) ? [inWorktree(hook, each, 'entered')] : []),
  ]);
  return [...(await Promise.all(reruns)).flat(), ...ignoredFiles(subject)];
}
