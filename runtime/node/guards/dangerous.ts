import type { Place, ToolCall } from '../place.ts';
import { analyseCall } from '../shell/analyse.ts';
import type { Analysis, Command } from '../shell/model.ts';
import { allowance } from '../shell/patterns.ts';
import { excerpt } from '../shell/values.ts';
import type { Danger, Guard, Level } from './danger.ts';
import { deletes } from './deletes.ts';
import { disks } from './disks.ts';
import { domainDangers } from './domains.ts';
import { downloads } from './downloads.ts';
import { remoteHistory } from './git-push.ts';
import { gitWork } from './git-work.ts';
import { permissions } from './permissions.ts';
import { ProtectedPaths } from './protected-paths.ts';

const GUARDS: Guard[] = [deletes, gitWork, remoteHistory, downloads, disks, permissions];

type Finding = Danger & { culprit: Command };
const judged = new WeakMap<Analysis, Finding[]>();

function findingsIn(analysis: Analysis, place: Place): Finding[] {
  const known = judged.get(analysis);
  if (known) return known;
  const protectedPaths = new ProtectedPaths(place);
  const findings: Finding[] = [];
  for (const command of analysis.commands) {
    for (const guard of GUARDS) {
      const danger = guard(command, protectedPaths, analysis);
      if (danger) findings.push({ culprit: command, ...danger });
    }
    for (const danger of domainDangers(command, analysis, place)) findings.push({ culprit: command, ...danger });
  }
  judged.set(analysis, findings);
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
  domains: Readonly<Record<string, 'off' | 'deny'>> = {},
): string | undefined {
  const analysis = analyseCall(call, place);
  const allowed = allowance(allow, place);
  const found = findingsIn(analysis, place).find((finding) => {
    const setting = domains[finding.domain ?? ''];
    return setting !== 'off' && (setting === 'deny' ? 'never' : finding.level) === level && !allowed(finding.culprit);
  });
  if (found) return `\`${excerpt(found.culprit.text)}\` would ${found.would}. ${found.instead}`;
  if (level === 'risky' && analysis.cutShort)
    return 'This command nests or expands too far to be checked. Split it into simpler commands.';
  return undefined;
}
