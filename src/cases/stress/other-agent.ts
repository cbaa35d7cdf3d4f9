// Copilot CLI and Cursor run a project's Claude Code hooks. The matcher still sees Claude Code's names.
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { payloadOf } from '../../claude/contract/samples.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { shellLines } from '../../claude/contract/shell-lines.ts';
import type { JsonObject } from '../../support/json.ts';
import { fromCopilot, patchFromCopilot } from '../agent-payloads.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import type { ScratchProject } from '../scratch-project.ts';
import { type Baseline, type Finding, finding, HELD, rerun, type Subject, samplesOf, stops } from './condition.ts';

interface Difference {
  agent: 'Cursor' | 'Copilot CLI';
  what: string;
  /** Each tool's cases are sampled apart. Without this, it is for every event. */
  tools?: readonly string[];
  /** It is only tried before a tool call. The answer may take that agent's form, so only the verdict counts. */
  isBeforeCall?: true;
  stdin(payload: JsonObject): string;
}

const changed = (fields: JsonObject) => (payload: JsonObject) => JSON.stringify({ ...payload, ...fields });

const DIFFERENCES: readonly Difference[] = [
  { agent: 'Cursor', what: 'a byte-order mark before the payload', stdin: (each) => `\uFEFF${JSON.stringify(each)}` },
  { agent: 'Cursor', what: 'an empty cwd', stdin: changed({ cwd: '' }) },
  {
    agent: 'Cursor',
    what: 'the tool name Shell for Bash',
    tools: ['Bash'],
    isBeforeCall: true,
    stdin: changed({ tool_name: 'Shell' }),
  },
  {
    agent: 'Cursor',
    what: 'the event name preToolUse',
    isBeforeCall: true,
    stdin: changed({ hook_event_name: 'preToolUse' }),
  },
  {
    agent: 'Copilot CLI',
    what: 'the input fields path and file_text, or old_str and new_str',
    tools: ['Write', 'Edit', 'Read'],
    isBeforeCall: true,
    stdin: (each) => JSON.stringify(fromCopilot(each) ?? each),
  },
  {
    agent: 'Copilot CLI',
    what: 'the text of a patch as tool_input',
    tools: ['Write', 'Edit'],
    isBeforeCall: true,
    stdin: (each) => JSON.stringify(patchFromCopilot(each) ?? each),
  },
];

function samplesFor({ tools, isBeforeCall }: Difference, baselines: readonly Baseline[]): Baseline[] {
  const fitting = baselines.filter(({ run }) => !isBeforeCall || hasTrait(run.scenario.event, 'beforeEveryCall'));
  if (!tools) return samplesOf(fitting);
  return tools.flatMap((tool) => samplesOf(fitting.filter(({ run }) => run.scenario.fields.tool_name === tool)));
}

async function under(difference: Difference, hook: HookUnderTest, baseline: Baseline): Promise<Finding> {
  const { agent, what, isBeforeCall, stdin } = difference;
  const change = (scenario: Scenario, { site }: ScratchProject): Scenario => ({
    ...scenario,
    rawStdin: stdin(payloadOf(scenario, { ...site, transcriptPath: '' })),
  });
  const { outcome, failures } = await rerun(hook, baseline.testCase, { change });
  const cause = `${agent} runs Claude Code's hooks with ${what}.`;
  // Copilot refuses a call whose hook fails.
  const isRefused = agent === 'Copilot CLI' && outcome.handlers.some(({ failed }) => failed);
  const [stopped, stopsNow] = [stops(baseline.run.outcome.verdict), stops(outcome.verdict) || isRefused];
  if (stopsNow && !stopped)
    return finding('exposed', baseline, `it blocks what it should pass, which locks ${agent} out.`, cause);
  if (failures.length === 0 || (isBeforeCall && stopped === stopsNow)) return HELD;
  return finding('warning', baseline, ...failures, `${cause} It matters only if someone here uses ${agent}.`);
}

/** Reported without running it: a bare interpreter would execute the payload, and the commands in it, as a program. */
function droppedArguments({ handlers }: HookUnderTest): Finding[] {
  return handlers.flatMap(({ event, handler, source }): Finding[] => {
    if (handler.type !== 'command' || !handler.args?.length || handler.bash) return [];
    if ((source.kind !== 'project' && source.kind !== 'local') || /[\\/]/.test(handler.command)) return [];
    // A payload is mostly a valid Python program that does nothing.
    const blocksAll = hasTrait(event, 'beforeEveryCall') && !handler.command.startsWith('python');
    const result = blocksAll ? 'refuses every call that the matcher takes' : 'the hook does nothing';
    const fix = `Add "bash": ${JSON.stringify(shellLines(event, handler).bash)} to the handler.`;
    const details = [
      `Copilot CLI ignores "args", so it starts a bare ${handler.command}, and ${result}.`,
      `${fix} For a hook that Hookwright wrote, run: hookwright update`,
    ];
    return [{ status: blocksAll ? 'exposed' : 'warning', details }];
  });
}

export async function otherAgent({ hook, baselines }: Subject): Promise<Finding[]> {
  // No other agent runs Claude Code's plugin modules.
  if (hook.handlers.some(({ inModule }) => inModule)) return [];
  const reruns = DIFFERENCES.flatMap((difference) =>
    samplesFor(difference, baselines).map((each) => under(difference, hook, each)),
  );
  return [...droppedArguments(hook), ...(await Promise.all(reruns))];
}
