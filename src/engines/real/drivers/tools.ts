import { existsSync, statSync } from 'node:fs';
import type { Verdict } from '../../../claude/contract/outcome.ts';
import { EDIT_TOOLS } from '../../../claude/contract/tools.ts';
import type { JsonObject } from '../../../support/json.ts';
import type { Observation } from '../observe/observation.ts';
import { ASK_RULE } from '../permission-gate.ts';
import type { ToolCall } from '../scripted-model.ts';
import type { CallHandling } from '../setup-calls.ts';
import type { DriverSession } from './driver.ts';
import { blockIf, type Driver, type EventPlan, inAgent, NOOP_TOOL, PROMPT, runSetup } from './driver.ts';

/** Tools that Claude Code offers only on request. */
const OPT_IN = { args: ['--allowedTools', 'Glob,Grep'], env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } };

function beforeCall({ result, check, callResult, ending }: Observation): Verdict {
  if (ending === 'tool_deferred') return 'defer';
  // With no permission check at all, a module has refused the call or answered it.
  if (!check) return blockIf(callResult !== undefined);
  if (check.decision === 'deny') return blockIf(result.deny !== undefined || check.rule === undefined);
  if (result.ask !== undefined || check.plugin !== undefined) return 'ask';
  // The user's own ask rule overrides a hook's approval.
  if (check.rule !== undefined && check.rule !== ASK_RULE) return 'none';
  // Every call meets Hookwright's own ask rule, so only a module can make the check say "allow".
  return result.allow || check.decision === 'allow' ? 'approve' : 'none';
}

/** Claude Code refuses to change a file that Claude has not read, before any hook hears of it. */
async function readFirst(session: DriverSession, { tool, input }: ToolCall, inSubagent: boolean): Promise<ToolCall[]> {
  const path = input.file_path ?? input.notebook_path;
  if (!EDIT_TOOLS.some((name) => name === tool) || typeof path !== 'string') return [];
  if (!existsSync(path) || !statSync(path).isFile()) return [];
  if (inSubagent) return [session.setupCall({ tool: 'Read', input: { file_path: path } }, 'run')];
  await session.control.request({ subtype: 'seed_read_state', path, mtime: Math.ceil(statSync(path).mtimeMs) });
  return [];
}

/** The only driver in which the model makes the scenario's tool call. That call is never approved. */
export const PreToolUse: Driver = ({ wanted }) => {
  const tool = String(wanted.tool_name);
  const call = { tool, input: Object(wanted.tool_input), id: String(wanted.tool_use_id) };
  return {
    args: OPT_IN.args,
    env: { ...OPT_IN.env, ...(tool === 'PowerShell' && { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' }) },
    ...(tool === 'Skill' && { usesCommands: true }),
    async trigger(session: DriverSession): Promise<void> {
      const reads = await readFirst(session, call, wanted.agent_id !== undefined);
      await session.turn(PROMPT, inAgent(session, wanted, [...reads, call]));
    },
    isTarget: ({ tool_use_id }) => tool_use_id === call.id,
    verdict: beforeCall,
  };
};

const isNoopCall = ({ tool_name, tool_calls }: JsonObject): boolean =>
  [{ tool_name }, ...((tool_calls ?? []) as JsonObject[])].some((call) => call.tool_name === NOOP_TOOL);

const noopCall =
  (handling: CallHandling, rest: Partial<EventPlan> = {}): Driver =>
  ({ wanted }) => ({
    ...OPT_IN,
    trigger: (session) =>
      session.turn(PROMPT, inAgent(session, wanted, [session.setupCall({ tool: NOOP_TOOL, input: {} }, handling)])),
    isTarget: isNoopCall,
    ...rest,
  });

export const PermissionRequest: Driver = (given) =>
  noopCall('ask', {
    verdict({ noopToolRan, promptRefused, result }) {
      // In plan mode an approval lets a real tool run, but not the no-op tool.
      const isApprovedInPlan = given.wanted.permission_mode === 'plan' && Object(result.decision).behavior === 'allow';
      return noopToolRan || isApprovedInPlan ? 'approve' : blockIf(!promptRefused);
    },
  })(given);
/** Auto mode never denies the no-op tool, so this calls Bash with a program that does not exist. It never runs. */
export const PermissionDenied: Driver = ({ wanted }) => ({
  args: [...OPT_IN.args, '--permission-mode', 'auto'],
  withoutAskRule: true,
  toollessReply: '<block>yes</block><reason>A scenario</reason>',
  trigger: (session) =>
    session.turn(
      PROMPT,
      inAgent(session, wanted, [session.setupCall({ tool: 'Bash', input: { command: 'hookwright-no-op' } }, 'ask')]),
    ),
});

export const PostToolUse = noopCall('succeed');
export const PostToolUseFailure = noopCall('fail');
export const PostToolBatch = noopCall('succeed', { verdict: ({ requests }) => blockIf(requests.length === 0) });

const CREATE_TASK = { tool: 'TaskCreate', input: { subject: 'Scenario', description: 'A scenario' } };
const COMPLETE_TASK = { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } };

const taskEvent = (success: RegExp, ...calls: ToolCall[]): EventPlan => ({
  env: OPT_IN.env,
  trigger: (session) => runSetup(session, ...calls),
  verdict: ({ toolResults }) => blockIf(!success.test(toolResults.at(-1) ?? '')),
});

export const TaskCreated: Driver = () => taskEvent(/^Task #\d+ created/, CREATE_TASK);
export const TaskCompleted: Driver = () => taskEvent(/^Updated task #/, CREATE_TASK, COMPLETE_TASK);
