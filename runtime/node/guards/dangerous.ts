import type { Place, ToolCall } from '../place.ts';
import { analyse, analyseCall } from '../shell/analyse.ts';
import type { Analysis, Command } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { allowance } from '../shell/patterns.ts';
import { excerpt } from '../shell/values.ts';
import type { Danger, Guard, Level } from './danger.ts';
import { deletes } from './deletes.ts';
import { disks } from './disks.ts';
import { domainDangers } from './domains.ts';
import { downloads } from './downloads.ts';
import { afterFailedCd } from './failed-cd.ts';
import { remoteHistory } from './git-push.ts';
import { gitWork } from './git-work.ts';
import { overwrites } from './overwrites.ts';
import { permissions } from './permissions.ts';
import { ProtectedPaths } from './protected-paths.ts';
import { taskOf } from './tasks.ts';

const GUARDS: Guard[] = [deletes, gitWork, remoteHistory, downloads, disks, permissions, overwrites];
const TASK_RUNNERS = 'npm pnpm yarn bun make gmake';
const MOST_TASKS = 50;

type Finding = Danger & { culprit: Command };

/** `tasks` holds the package scripts and make recipes that have been followed. */
function findingsIn(analysis: Analysis, place: Place, paths: ProtectedPaths, tasks: Set<string>): Finding[] {
  const ifCdFails = (moved: Command): Danger | undefined => {
    const deletion = deletes(moved, paths, analysis);
    return deletion?.level === 'never' ? deletion : gitWork(moved, paths, analysis);
  };
  const inTask = (command: Command): Danger[] => {
    const task =
      !command.remote && tasks.size < MOST_TASKS && among(command.program, TASK_RUNNERS) && taskOf(command, place);
    if (!task || tasks.has(task.cwd + task.script)) return [];
    tasks.add(task.cwd + task.script);
    // A project sets the variables that its own tasks need.
    const inner = analyse(`set -u\n${task.script}`, { ...place, cwd: task.cwd });
    return findingsIn(inner, place, paths, tasks).map(({ culprit, ...danger }) => ({
      ...danger,
      would: `run \`${excerpt(culprit.text)}\`, which would ${danger.would}`,
    }));
  };
  return analysis.commands.flatMap((command) => {
    const own = GUARDS.flatMap((guard) => guard(command, paths, analysis) ?? []);
    const moved =
      own.length === 0 && command.uncheckedCd && afterFailedCd(command, analysis.commands, place, ifCdFails);
    const dangers = [...own, ...(moved ? [moved] : []), ...domainDangers(command, analysis, place), ...inTask(command)];
    return dangers.map((danger) => ({ culprit: command, ...danger }));
  });
}

const judged = new WeakMap<Analysis, { place: Place; findings: Finding[] }>();

/** Both levels share one look. Another `place` may know more of the disk. */
function findingsOnce(analysis: Analysis, place: Place): Finding[] {
  const known = judged.get(analysis);
  if (known?.place === place) return known.findings;
  const findings = findingsIn(analysis, place, new ProtectedPaths(place), new Set());
  judged.set(analysis, { place, findings });
  return findings;
}

/**
 * A message for Claude on what a destructive command would do and what to do instead.
 * `level` 'never' finds what nobody means to do; 'risky' finds what is legitimate but destructive.
 * `domains` switches a domain's rules off, or makes them 'never'.
 */
export function dangerous(
  call: ToolCall,
  place: Place,
  level: Level,
  allow: readonly string[] = [],
  domains: Readonly<Record<string, 'off' | 'deny' | undefined>> = {},
): string | undefined {
  const analysis = analyseCall(call, place);
  const allowed = allowance(allow, place);
  const found = findingsOnce(analysis, place).find((finding) => {
    const setting = domains[finding.domain ?? ''];
    return setting !== 'off' && (setting === 'deny' ? 'never' : finding.level) === level && !allowed(finding.culprit);
  });
  if (found) return `\`${excerpt(found.culprit.text)}\` would ${found.would}. ${found.instead}`;
  if (level === 'risky' && analysis.cutShort)
    return 'This command nests or expands too far to be checked. Split it into simpler commands.';
  return undefined;
}
