import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { literal } from '../../../analysis/values.ts';
import { handlerKey } from '../../../claude/config/duplicates.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import type { LintRule } from '../../rule.ts';
import { anchored, SHELL_FILE, shellGuard } from './support/examples.ts';
import { shortName } from './support/paths.ts';
import { isActive, whereIs, withBashHandlers } from './support/same-call-hooks.ts';

/** An upgrade that installs into a new folder often leaves the old version's handler behind. */
const VERSION = /v?\d+(\.\d+)+(?=[\\/])/g;

/** One key for each kind of call on which a hook runs its one script. */
function runsOf(hook: AnalysedHook): string[] {
  const [launch, another] = hook.facts.launches.filter(({ configured }) => configured);
  if (!launch?.exists || another || /\w=|[;|&]/.test(hook.handler.command)) return [];
  const tools = isToolEvent(hook.event) ? matchedToolsOf(hook).tools : [];
  const subjects = tools.length > 0 ? tools : [hook.configured.matcher ?? ''];
  return subjects.map((subject) =>
    JSON.stringify([hook.event, subject, hook.handler.if, launch.file.replace(VERSION, ''), launch.args.map(literal)]),
  );
}

export const sameScriptTwice: LintRule = {
  id: 'same-script-twice',
  severity: 'warning',
  summary: 'One script is registered twice for the same calls, under different spellings.',
  explanation:
    'Claude Code runs identical handlers once, but compares them as text. Two spellings of one path both run, at the same time. Keep one.',
  bad: { ...shellGuard(), ...withBashHandlers(anchored(SHELL_FILE), `bash ${anchored(SHELL_FILE)}`) },
  good: shellGuard(),
  *check({ configuration }) {
    const firsts = new Map<string, AnalysedHook>();
    for (const hook of hooksIn(configuration).filter(isActive)) {
      const runs = runsOf(hook);
      const first = runs
        .map((run) => firsts.get(run))
        .find((other) => other && handlerKey(other.configured) !== handlerKey(hook.configured));
      for (const run of runs) if (!firsts.has(run)) firsts.set(run, hook);
      const name = shortName(hook, hook.facts.launches[0]?.file ?? '');
      if (!first) continue;
      const message = `${whereIs(first)} runs ${name} too, under another spelling or in another version, so Claude Code runs it twice. Keep one.`;
      yield { at: hook.at, message };
    }
  },
};
