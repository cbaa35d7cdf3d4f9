import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { canShareRun } from '../../../analysis/control-flow.ts';
import type { Exit } from '../../../analysis/facts.ts';
import * as intent from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import type { Problem } from '../../rule.ts';
import { rewritten } from './support/code-edits.ts';
import { anchored, SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const RESULT = 'so Claude Code never sees it and does not block';

function explain(hook: AnalysedHook, { at, lost, reachesCommandLine }: Exit): Omit<Problem, 'severity'> {
  if (lost === 'caught')
    return { at, message: `An except around this exit 2 catches it as SystemExit, ${RESULT}. Write except Exception.` };
  if (lost === 'discarded')
    return {
      at,
      message: `This call returns 2, but nothing makes that the exit code, ${RESULT}. Pass the result to ${at.in.file.endsWith('.py') ? 'sys.exit' : 'process.exit'}.`,
    };
  if (reachesCommandLine && at.in !== hook.configured.source)
    return {
      at: hook.at,
      unsafeFix: rewritten(hook.at, [/ *(\|\||;) *(true|:|exit 0) *(?=["']?$)/, '']),
      message: `The script exits 2 to block, but the rest of this command line replaces its exit code, ${RESULT}. Make the script the last command, with no pipe, ; or || after it.`,
    };
  return {
    at,
    message: `This exit 2 ends only a subshell, a pipeline or a function, or a later exit code replaces it, ${RESULT}. Pass the status on, as with || exit 2.`,
  };
}

export const exitCodeHidden = scriptRule({
  id: 'exit-code-hidden',
  severity: 'error',
  summary: 'An exit 2 never reaches Claude Code.',
  explanation:
    "Claude Code sees the exit code of the whole command line, so `|| true`, `; exit 0` or a pipe into `tee` replaces the script's. Inside a script, an `exit` in a pipeline or in `$(…)` ends only that part, Python's bare `except:` swallows `sys.exit`, and a `return 2` from `main()` is not an exit code by itself.",
  bad: { ...shellGuard(), ...withCommand(`${anchored(SHELL_FILE)} || true`) },
  unsafelyFixable: true,
  *judge(hook) {
    const { exits, endings } = hook.facts;
    if (!EVENTS[hook.event].exit2.stops || hook.handler.async) return;
    const hidden = exits.filter((exit) => {
      if (exit.code !== 2 || intent.isOnErrorPath(exit) || endings.some((ending) => ending.exit === exit)) return false;
      const mayBePassedOn = intent
        .endingsAfter(hook, exit)
        .some((ending) => ending.code === undefined && !ending.exit?.command);
      const isRefusedAnyway = intent
        .refusalsOf(hook)
        .some(
          (refusal) =>
            canShareRun(refusal, exit) &&
            (exit.reachesCommandLine ||
              exit.lost ||
              refusal.at.in !== exit.at.in ||
              !intent.textPrintedBefore(hook, exit) ||
              refusal.when.some(({ subject }) =>
                exit.when.some((one) => one.subject === subject && one.sense === 'match'),
              )),
        );
      return !mayBePassedOn && !isRefusedAnyway;
    });
    const problems = hidden.map((exit) => explain(hook, exit));
    for (const problem of firstOfEach(problems, ({ at }) => `${at.in.file} ${at.offset}`))
      yield {
        ...problem,
        severity: intent.neverRefuses(hook) && !hasTrait(hook.event, 'beforeStop') ? 'error' : 'warning',
      };
  },
});
