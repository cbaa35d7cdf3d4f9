import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { stdoutOf } from '../../../analysis/printed-output.ts';
import { dependsOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import type { FileTree } from '../../rule.ts';
import { lineOf } from './support/checkers.ts';
import { isAllWritten, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const runs = ({ facts }: AnalysedHook, line: RegExp): boolean =>
  facts.commands.some((command) => line.test(lineOf(command)));
const blocksOn = (hook: AnalysedHook, tag: string): boolean => refusalsOf(hook).some((one) => dependsOn(one, tag));

/** Hooks that work on most days, and what they leave out. */
const CASES: [applies: (hook: AnalysedHook) => boolean, message: string][] = [
  [
    (hook) =>
      runs(hook, /^git (branch --show-current|rev-parse --abbrev-ref|symbolic-ref)/) &&
      blocksOn(hook, 'program.git') &&
      blocksOn(hook, 'payload.tool_input.command') &&
      !mentions(hook, /-C\b/),
    'This guard asks for the branch where Claude is, but a command with cd or git -C acts on another checkout. Ask in the folder that the command names.',
  ],
  [
    (hook) =>
      hasTrait(hook.event, 'beforeStop') &&
      runs(hook, /^git (diff|status)/) &&
      blocksOn(hook, 'program.git') &&
      !blocksOn(hook, 'file'),
    'This gate also blames Claude for changes that were there before the turn. Record the state on UserPromptSubmit, and compare with that.',
  ],
  [
    (hook) =>
      hasTrait(hook.event, 'endsTurn') &&
      mentions(hook, /terminalSequence|notify-send|osascript/) &&
      !mentions(hook, /background_tasks/),
    'Stop also fires while background work goes on. To announce only the real end, test that background_tasks is empty.',
  ],
  [
    (hook) =>
      hasTrait(hook.event, 'endsSubagent') &&
      !hook.configured.matcher &&
      refusalsOf(hook).length > 0 &&
      !mentions(hook, /agent_type/),
    "This also blocks Claude Code's own helpers, whose agent_type is empty. Name your agents in the matcher, or test agent_type.",
  ],
  [
    (hook) =>
      hasTrait(hook.event, 'toleratesMissingScript') &&
      hook.facts.writtenRefusals.some(({ how }) => how === 'exit') &&
      stdoutOf(hook).length === 0 &&
      mentions(hook, /2>&1\)|\.stderr *\}|\+ *\w+\.stderr/),
    'If this output holds "No such file", Claude Code takes the exit 2 for a missing script, and does not block. Print {"decision": "block", "reason": …} instead.',
  ],
];

const notice = (filter: string): FileTree => withCommand(`jq '${filter}{terminalSequence: "\\u0007"}'`, {}, 'Stop');

export const uncoveredCase = scriptRule({
  id: 'uncovered-case',
  severity: 'info',
  summary: 'A hook that usually works leaves out a known case.',
  explanation:
    'A branch guard and a command for another checkout; a gate and changes from before the turn; a notice of the end while background work goes on; `SubagentStop` for an internal agent; a `Stop` reason that holds "No such file". Whether it matters depends on the project.',
  bad: notice(''),
  good: notice('select(.background_tasks | length == 0) | '),
  proof: undefined,
  judge: (hook) =>
    isAllWritten(hook)
      ? CASES.filter(([applies]) => applies(hook)).map(([, message]) => ({ at: hook.at, message }))
      : [],
});
