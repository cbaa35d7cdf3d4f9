import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { isPayloadTag, tagsOf, type Value } from '../../../analysis/values.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import type { Problem } from '../../rule.ts';
import { allInCode, isAllWritten, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const isByProcess = (path: Value): boolean => {
  const tags = tagsOf(path);
  return tags.includes('pid') && !tags.some((tag) => isPayloadTag(tag) || tag === 'env.CLAUDE_CODE_SESSION_ID');
};

/** A file named by the process id is scratch if this run writes it first, and state if it looks for it first. */
function* byProcessId(hook: AnalysedHook): Iterable<Problem> {
  const { files, commands } = hook.facts;
  const first = files.find(({ path }) => isByProcess(path));
  if (!first || first.isWritten || mentions(hook, /PPID:?-\$\$|ppid(\(\))? *(\|\||\?\?|or) /)) return;
  if (
    commands.some(
      ({ name, args, time }) =>
        time < first.time && !/^(cat|e?grep|jq|wc|head|tail|dirname)$/.test(name) && args.some(isByProcess),
    )
  )
    return;
  yield {
    at: first.at,
    message:
      'Each fire is a new process, so a file that is named by the process id is never there. Name it by session_id from the payload.',
  };
}

function* byEnvironment(hook: AnalysedHook): Iterable<Problem> {
  const { exports, commands, variables, launches } = hook.facts;
  if (!isAllWritten(hook) || mentions(hook, /CLAUDE_ENV_FILE/)) return;
  for (const { at, name, time } of exports) {
    const word = name.replace(/\W/g, '');
    const counts =
      mentions(hook, new RegExp(`\\b${word}="?\\$\\(\\(.*\\b${word}\\b.*\\+`)) &&
      !mentions(hook, new RegExp(`\\b${word}=(?!"?\\$(\\(\\(|\\{${word}))`));
    const wasRead =
      counts || variables.some((read) => read.name === name && read.time < time && read.at.offset < at.offset);
    const isPassedOn = commands.some(
      (command) => command.time > time && !(wasRead && /^(cat|jq|date|e?grep|mkdir|touch)$/.test(command.name)),
    );
    const uses = allInCode(hook, new RegExp(`\\b${word}\\b`)).filter(
      (use) => use.at.in !== at.in || use.at.offset >= at.offset + at.length || (!wasRead && use.at.offset < at.offset),
    );
    const isForLibrary =
      /^(LC_|LANG|TZ|PYTHON|NODE_|NO_COLOR)/.test(name) ||
      launches.some(({ script, configured }) => script === at.in && !configured);
    if (isPassedOn || (uses.length > 0 && !counts) || isForLibrary || (!wasRead && !EVENTS[hook.event].envFile))
      continue;
    const advice = wasRead
      ? 'Keep state in a file that is named by session_id.'
      : 'Append the export line to "$CLAUDE_ENV_FILE".';
    yield { at, message: `${name} is set only in the hook's own process, and is gone when that ends. ${advice}` };
    return;
  }
}

export const stateDoesNotLast = scriptRule({
  id: 'state-does-not-last',
  summary: 'A hook keeps state by its process id, or in its own environment.',
  explanation:
    "Each fire is a new process. A marker file named by `$$` is never found again, and an `export` reaches neither the next fire nor Claude's commands. Name files by `session_id`, and append exports to `$CLAUDE_ENV_FILE`.",
  bad: withCommand('export STAGE=test', {}, 'SessionStart'),
  good: withCommand('echo "export STAGE=test" >> "$CLAUDE_ENV_FILE"', {}, 'SessionStart'),
  proof: undefined,
  judge: (hook) => [...byProcessId(hook), ...byEnvironment(hook)],
});
