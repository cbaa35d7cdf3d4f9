import type { Place, ToolCall } from '../place.ts';
import { allowance } from '../shell/allowance.ts';
import { analyse, analyseCall } from '../shell/analyse.ts';
import type { Analysis, Command } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt, isKnown } from '../shell/values.ts';
import type { Danger, Level } from './danger.ts';
import { mayHaveRules } from './domain-programs.ts';
import { domainDangers } from './domains.ts';
import { downloadDanger } from './downloads.ts';
import { localDangers } from './local-dangers.ts';
import { taskOf } from './tasks.ts';

/** Everyday programs that `localDangers` has nothing against, so that it need not be loaded for them. */
const HARMLESS =
  'ls cat head tail grep rg sed awk sort uniq wc cut tr jq diff echo printf pwd cd mkdir touch which test [ true sleep ' +
  'export timeout xargs gh go cargo python python3 pytest uv node npm npx pnpm yarn bun make mise docker kubectl';
const HARMLESS_IN_GIT = 'status diff log show add commit fetch pull merge rev-parse ls-files grep blame';
const TASK_RUNNERS = 'npm pnpm yarn bun make gmake';
const MOST_TASKS = 50;

type Finding = Danger & { culprit: Command };

function mayHarmLocally({ program, args, redirects }: Command): boolean {
  if (redirects.some(({ path, writes }) => writes && path !== '/dev/null')) return true;
  if (program === 'find') return args.includes('-delete');
  return program === 'git' ? !among(args[0], HARMLESS_IN_GIT) : !among(program, HARMLESS);
}

/** `tasks` holds the package scripts and make recipes that have been followed. */
function dangersInTask(command: Command, place: Place, tasks: Set<string>): Danger[] {
  const task = !command.remote && tasks.size < MOST_TASKS && taskOf(command, place);
  if (!task || tasks.has(task.cwd + task.script)) return [];
  tasks.add(task.cwd + task.script);
  // A project sets the variables that its own tasks need.
  const inner = analyse(`set -u\n${task.script}`, { ...place, cwd: task.cwd });
  return findingsIn(inner, place, tasks).map(({ culprit, ...danger }) => ({
    ...danger,
    would: `run \`${excerpt(culprit.text)}\`, which would ${danger.would}`,
  }));
}

function findingsIn(analysis: Analysis, place: Place, tasks: Set<string>): Finding[] {
  const findings: Finding[] = [];
  for (const command of analysis.commands) {
    const dangers = [
      isKnown(command.name) ? undefined : downloadDanger(command, analysis),
      ...(mayHarmLocally(command) ? localDangers(command, analysis, place) : []),
      ...(mayHaveRules(command.name) ? domainDangers(command, analysis, place) : []),
      ...(among(command.program, TASK_RUNNERS) ? dangersInTask(command, place, tasks) : []),
    ];
    for (const danger of dangers) if (danger) findings.push({ culprit: command, ...danger });
  }
  return findings;
}

const judged = new WeakMap<Analysis, { place: Place; findings: Finding[] }>();

/** Both levels share one look. Another `place` may know more of the disk. */
function findingsOnce(analysis: Analysis, place: Place): Finding[] {
  const known = judged.get(analysis);
  if (known?.place === place) return known.findings;
  const findings = findingsIn(analysis, place, new Set());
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
