import { isAbsolute } from 'node:path';
import type { Agent, Names } from '../agents.ts';
import type { ProcessOutput } from '../answer.ts';
import { isObject } from '../text.ts';
import { writesIn } from './patch.ts';

type Fields = Record<string, unknown>;

const nameIn = (names: Names, name: unknown): unknown =>
  typeof name === 'string' && Object.hasOwn(names, name) ? names[name] : name;

const renamed = (fields: Fields, names: Names): Fields =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [nameIn(names, name), value]));

const inputNames = ({ inputs }: Agent, tool: unknown): Names =>
  Object.entries(inputs).find(([tools]) => tools.split(' ').includes(String(tool)))?.[1] ?? {};

/** The text of a patch, which Copilot sends as the whole input and Codex as its `command`. */
function patchIn({ tool_name: tool, tool_input: given }: Fields): string | undefined {
  const text = tool === 'apply_patch' && isObject(given) ? given.command : given;
  return typeof text === 'string' ? text : undefined;
}

/** For an agent with `answerKeys`. */
function withKnownKeys(keys: string, { hookSpecificOutput, ...output }: Fields): Fields {
  const known = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => keys.split(' ').includes(key)));
  const specific = known(Object(hookSpecificOutput));
  const { permissionDecision: decision, updatedInput } = specific;
  if (updatedInput && !decision) throw new Error('this agent takes a rewrite only beside an approval');
  if (decision !== 'allow') delete specific.updatedInput;
  else if (!updatedInput) specific.permissionDecision = specific.permissionDecisionReason = undefined;
  return known({ ...output, hookSpecificOutput: hookSpecificOutput && specific });
}

/** What Claude Code would have sent: one payload for each file of a patch, and for each path of a search. */
export function payloadsFrom(agent: Agent, sent: Fields): Fields[] {
  const payload = renamed(sent, agent.fields);
  payload.hook_event_name = nameIn(agent.events, payload.hook_event_name);
  if (payload.source === 'new') payload.source = 'startup';
  if ('stop_hook_active' in payload) payload.stop_hook_active = Boolean(payload.stop_hook_active);
  const { tool_input: given, tool_response: response, cwd } = payload;
  if (given === undefined) return [payload];
  payload.tool_name = nameIn(agent.tools, payload.tool_name);
  if (isObject(response) && 'text_result_for_llm' in response)
    payload.tool_response = { ...response, stdout: response.text_result_for_llm };
  if (typeof response === 'string' && payload.tool_name === 'Bash') payload.tool_response = { stdout: response };
  const patch = patchIn(sent);
  if (patch !== undefined) {
    const writes = writesIn(patch, (path) => (isAbsolute(path) || !cwd ? path : `${cwd}/${path}`));
    if (writes.length > 0) return writes.map((write) => ({ ...payload, ...write }));
  }
  if (!isObject(given)) return [payload];
  const input = renamed(given, inputNames(agent, payload.tool_name));
  const paths: unknown[] = 'paths' in given && Array.isArray(input.path) ? input.path : [];
  const inputs = paths.length > 0 ? paths.map((path) => ({ ...input, path })) : [input];
  return inputs.map((tool_input) => ({ ...payload, tool_input }));
}

/** An answer to those payloads, as the agent reads it. Throws if it has no such form. */
export function answerForAgent(agent: Agent, sent: Fields, answer: ProcessOutput): ProcessOutput {
  const payloads = payloadsFrom(agent, sent);
  const { hook_event_name: hookEventName, tool_name: tool } = payloads[0] ?? {};
  if (hookEventName === undefined || (answer.exitCode !== 2 && !answer.stdout)) return answer;
  // These agents ignore exit 2, or drop its reason.
  const reason = answer.stderr.trim();
  const refusal =
    hookEventName === 'PreToolUse'
      ? { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason } }
      : { decision: 'block', reason };
  const output = answer.exitCode === 2 ? refusal : JSON.parse(answer.stdout);
  const { additionalContext, decision, ...specific } = output.hookSpecificOutput ?? {};
  if (agent.insteadOfAsk && specific.permissionDecision === 'ask') {
    specific.permissionDecision = 'deny';
    specific.permissionDecisionReason = (specific.permissionDecisionReason ?? '') + agent.insteadOfAsk;
  }
  if (specific.updatedInput) {
    if (payloads.length > 1 || patchIn(sent) !== undefined)
      throw new Error('it cannot rewrite a patch, or a search of several paths');
    const names = Object.entries(inputNames(agent, tool)).filter(([name]) => name in Object(sent.tool_input));
    specific.updatedInput = renamed(specific.updatedInput, Object.fromEntries(names.map((pair) => pair.reverse())));
  }
  if (!agent.contextKey) specific.additionalContext = additionalContext;
  const translated = {
    ...output,
    ...(output.hookSpecificOutput && { hookSpecificOutput: specific }),
    behavior: decision?.behavior,
    message: decision?.message,
    ...(agent.contextKey && { [agent.contextKey]: additionalContext }),
  };
  const keys = agent.answerKeys;
  const taken = keys ? withKnownKeys(`${keys.any} ${keys[String(hookEventName)]}`, translated) : translated;
  return { ...answer, exitCode: 0, stdout: `${JSON.stringify(taken)}\n` };
}
