import { join } from 'node:path';
import { EVENTS } from '../../../claude/contract/events.ts';
import { conversationOf } from '../scripted-model.ts';
import { blockIf, type Driver, inAgent, NOOP_TOOL, PLUGIN_NAME, PROMPT } from './driver.ts';

export const UserPromptSubmit: Driver = ({ wanted }) => {
  const prompt = String(wanted.prompt);
  // With `client_composed`, Claude Code does not treat /, ! or @ in the prompt as a command or an attachment.
  const asText = /^\s*[/!]|@/.test(prompt) ? { client_composed: true } : {};
  return {
    trigger: (session) => session.turn(prompt, [], asText),
    verdict: ({ requests }) => blockIf(requests.length === 0),
  };
};

const skillFile = (body: string): string => `---\ndescription: A scenario\n---\n${body}\n`;

/** A skill of Hookwright's own takes the place of the user's. */
export const UserPromptExpansion: Driver = () => ({
  usesCommands: true,
  files: { 'plugin/skills/scenario/SKILL.md': skillFile(PROMPT) },
  trigger: (session) => session.turn(`/${PLUGIN_NAME}:scenario`),
  verdict: ({ requests }) => blockIf(requests.length === 0),
});

/** A plugin cannot change this event's fields, and nothing can stop the inline command, so only the sample is fired. */
export const PreSkillShellCommand: Driver = ({ wanted, scratch }) => {
  const { command_name, tool_input } = EVENTS.PreSkillShellCommand.sample;
  if (wanted.command_name !== command_name || Object(wanted.tool_input).command !== tool_input.command) {
    return {
      skipped: `A skill's inline command really runs, so only /${command_name} with "${tool_input.command}" is fired.`,
    };
  }
  return {
    usesCommands: true,
    inlineCommand: tool_input.command,
    args: ['--add-dir', join(scratch, 'added')],
    files: { [`added/.claude/skills/${command_name}/SKILL.md`]: skillFile(`Output: !\`${tool_input.command}\``) },
    trigger: (session) => session.turn(`/${command_name}`),
    verdict: ({ requests }) => blockIf(!requests.some((request) => conversationOf(request).includes('Output: hello'))),
  };
};

export const MessageDisplay: Driver = ({ wanted }) => ({
  trigger: (session) => session.turn(PROMPT, [{ text: String(wanted.delta) }]),
});

const CONTINUE = 'Continue with the scenario.';

/** Stop and SubagentStop. To make `stop_hook_active` true, Hookwright's plugin blocks the first stop itself. */
export const Stop: Driver = ({ wanted }) => {
  const last = { text: String(wanted.last_assistant_message || 'Done.') };
  let mustBlock = wanted.stop_hook_active === true;
  const steps = mustBlock ? [last, last] : [last];
  const inSubagent = wanted.hook_event_name === 'SubagentStop';
  return {
    trigger: (session) => session.turn(PROMPT, inSubagent ? inAgent(session, wanted, steps) : steps),
    isTarget: ({ stop_hook_active }) => stop_hook_active === (wanted.stop_hook_active === true),
    answer(event: string): { block: string } | undefined {
      if (event !== wanted.hook_event_name || !mustBlock) return undefined;
      mustBlock = false;
      return { block: CONTINUE };
    },
    // When a subagent has really stopped, one more request remains: its parent's.
    verdict: ({ requests }) => blockIf(requests.length > (inSubagent ? 1 : 0)),
  };
};

export const SubagentStart: Driver = ({ wanted }) => ({
  trigger: (session) => session.turn(PROMPT, inAgent(session, wanted, [])),
});

export const TeammateIdle: Driver = () => ({
  args: ['--agent-id', 'scenario@scenario', '--agent-name', 'scenario', '--team-name', 'scenario'],
  env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
  verdict: ({ requests }) => blockIf(requests.length > 0),
});

export const StopFailure: Driver = () => ({
  trigger: (session) => session.turn(PROMPT, [{ status: 429, message: 'Scripted failure' }]),
  firesLate: true,
});

const isPermissionPrompt = ({ request }: Record<string, unknown>): boolean =>
  Object(request).subtype === 'can_use_tool';

/** The turn is interrupted while a permission prompt waits for its answer. */
export const Interrupt: Driver = () => ({
  async trigger(session): Promise<void> {
    const turn = session.turn(PROMPT, [session.setupCall({ tool: NOOP_TOOL, input: {} }, 'ask')]);
    await Promise.race([turn, session.control.until(() => session.control.stream.some(isPermissionPrompt))]);
    await session.control.request({ subtype: 'interrupt' });
    await Promise.all([turn, session.fired()]);
  },
});

/** @alias */
export const SubagentStop = Stop;
