import { answersAmong, discardedBy, stderrOf, stdoutOf } from '../../../analysis/printed-output.ts';
import { hasUnclearAnswer, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { unreachedExits } from '../../../analysis/unreached-refusals.ts';
import { canPrevent } from '../../../claude/contract/event-traits.ts';
import { lines, PYTHON_BLOCK, pythonGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const DEFINITION = lines(
  'import json, sys',
  'def main():',
  '    if "deploy" in json.load(sys.stdin)["tool_input"]["command"]:',
  ...PYTHON_BLOCK.map((line) => `        ${line}`),
);

export const refusalNeverReached = scriptRule({
  id: 'refusal-never-reached',
  summary: 'A script holds a refusal that no run gives.',
  explanation:
    'Claude Code starts a script as a program. It calls no function, exported or not, and reads no return value. Call the function, do not exit before stdin has ended, and print a decision as JSON on stdout.',
  bad: pythonGuard(DEFINITION),
  good: pythonGuard(`${DEFINITION}main()\n`),
  *judge(hook) {
    const { payloadReads, writtenRefusals, comparisons, launches, missingArguments, variables } = hook.facts;
    // A script for several jobs is told which one to do, and leaves the others' code alone.
    const hasJobs =
      comparisons.some(({ path }) => path[0] === 'hook_event_name') || launches.some(({ args }) => args.length > 0);
    if (!canPrevent(hook.event) || hasJobs || refusalsOf(hook).length > 0 || hasUnclearAnswer(hook)) return;
    const looksAtInput = payloadReads.length + missingArguments.length + variables.length > 0;
    const [exit] = looksAtInput ? [] : unreachedExits(hook);
    if (exit) {
      const message =
        'No run gets to this exit 2: the script ends without reading its input, and Claude Code goes on. Call the code that decides, and let it finish.';
      yield { at: exit.at, message };
    }
    const isSilent = stdoutOf(hook).length + answersAmong([...stderrOf(hook), ...discardedBy(hook)]).length === 0;
    const answer = isSilent && !exit && writtenRefusals.find(({ how }) => how === 'answer');
    if (answer) {
      const message =
        'This decision is never printed, so Claude Code goes on. It runs the script as a program, and reads only stdout and the exit code. Print the decision as JSON.';
      yield { at: answer.at, message };
    }
  },
});
