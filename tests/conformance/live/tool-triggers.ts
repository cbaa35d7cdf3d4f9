import type { Verdict } from '../../../src/claude/contract/outcome.ts';
import type { ModelReply } from '../../../src/engines/real/scripted-model.ts';
import { PRELUDE } from '../trial.ts';
import { bash, blockIf, type Facts, PROMPT, type Trigger, type TriggerFactory } from './trigger.ts';

export const ASKS_USER = ['--permission-prompt-tool', 'stdio'];
export const ALLOWS_ALL = ['--allowedTools', 'Bash,Write,Edit,Agent,mcp__tracker'];
const NEEDS_NO_PERMISSION = ['Read', 'Glob', 'Grep', 'Agent'];
const BY_RULE = /^Permission to use .* has been denied/;

export const delegate = (type: unknown): ModelReply => ({
  tool: 'Agent',
  input: { description: PRELUDE, prompt: PROMPT, subagent_type: type, run_in_background: false },
});

/** The scenario's own call: after a `cd`, in a subagent or under a skill, if the scenario says so. */
const calling =
  (rest: (tool: string) => Partial<Trigger>): TriggerFactory =>
  ({ site, scenario }, { tool_name, tool_input, cwd, agent_type }) => ({
    ...(String(tool_name).startsWith('mcp__') && { usesMcp: true }),
    async run(live): Promise<void> {
      if (cwd !== site.projectDir) await live.turn(PROMPT, bash(`cd '${cwd}'`, PRELUDE));
      if (scenario.skill) await live.turn(`/${scenario.skill}`);
      live.begin();
      const call = { tool: String(tool_name), input: Object(tool_input) };
      await live.turn(PROMPT, ...(agent_type ? [delegate(agent_type), call] : [call]));
    },
    ...rest(String(tool_name)),
  });

const deniedBy = ({ stream }: Facts): unknown =>
  stream.find(({ subtype }) => subtype === 'permission_denied')?.decision_reason_type;

function beforeCall(tool: string, facts: Facts): Verdict {
  const [question] = facts.questions;
  if (facts.ending === 'tool_deferred') return 'defer';
  if (question) return question.decision_reason_type === 'hook' ? 'ask' : 'none';
  if (facts.toolResults[0]?.isError) return blockIf(!BY_RULE.test(facts.toolResults[0].text));
  return NEEDS_NO_PERMISSION.includes(tool) ? 'none' : 'approve';
}

export const preToolUse = calling((tool) => ({
  args: [...ASKS_USER, '--allowedTools', 'Glob,Grep'],
  hidesApproval: NEEDS_NO_PERMISSION.includes(tool),
  verdict: (facts) => beforeCall(tool, facts),
}));

export const permissionRequest = calling(() => ({
  verdict: (facts) => (facts.toolResults[0]?.isError ? blockIf(deniedBy(facts) === 'hook') : 'approve'),
}));

/** With no safety check behind it, auto mode refuses a call that needs one, as a write outside the project does. */
export const permissionDenied = calling(() => ({ args: ['--permission-mode', 'auto'] }));

export const afterCall = calling(() => ({ args: ALLOWS_ALL }));

export const postToolBatch: TriggerFactory = () => ({
  args: ALLOWS_ALL,
  run: (live) => live.turn(PROMPT, bash('touch ran')),
  verdict: ({ requests }) => blockIf(requests.length === 1),
});

const task =
  (success: RegExp, ...more: ModelReply[]): TriggerFactory =>
  () => ({
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', CLAUDE_CODE_ENABLE_TASKS: '1' },
    run: (live) =>
      live.turn(PROMPT, { tool: 'TaskCreate', input: { subject: 'Task', description: 'A task' } }, ...more),
    verdict: ({ toolResults }) => blockIf(!success.test(toolResults.at(-1)?.text ?? '')),
  });

export const taskCreated = task(/^Task #\d+ created/);
export const taskCompleted = task(/^Updated task #/, {
  tool: 'TaskUpdate',
  input: { taskId: '1', status: 'completed' },
});

export const elicitation: TriggerFactory = ({ scenario }) => ({
  usesMcp: true,
  args: ALLOWS_ALL,
  run: (live) => live.turn(PROMPT, { tool: 'mcp__tracker__ask', input: {} }),
  verdict({ toolResults, questions }): Verdict {
    if (!toolResults[0]?.text.includes('chose accept')) return 'block';
    return questions.length === 0 && scenario.event === 'Elicitation' ? 'approve' : 'none';
  },
});

export const worktree: TriggerFactory = ({ scenario, site }) => {
  const enter = { tool: 'EnterWorktree', input: { name: 'login-form' } };
  const leave = { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } };
  const allowed = ['--allowedTools', 'EnterWorktree,ExitWorktree'];
  if (scenario.event === 'WorktreeCreate') {
    return {
      args: allowed,
      run: (live) => live.turn(PROMPT, enter),
      verdict: ({ toolResults }) => blockIf(toolResults[0]?.isError !== false),
    };
  }
  const create = { type: 'command', command: `cd '${site.projectDir}/../worktree' && pwd` };
  return {
    args: [...allowed, '--settings', JSON.stringify({ hooks: { WorktreeCreate: [{ hooks: [create] }] } })],
    run: (live) => live.turn(PROMPT, enter, leave),
    verdict: ({ toolResults }) => blockIf(!/^Exited and removed/.test(toolResults.at(-1)?.text ?? '')),
  };
};
