import { conversationOf } from '../scripted-model.ts';
import { blockIf, CARRIER, type Driver, inAgent, PLUGIN_NAME, type Plan, PROMPT } from './driver.ts';

export const userPromptSubmit: Driver = ({ wanted }) => {
  const prompt = String(wanted.prompt);
  // As composed text, a prompt runs no command and attaches no file.
  const asText = /^\s*[/!]|@/.test(prompt) ? { client_composed: true } : {};
  return {
    play: (live) => live.turn(prompt, [], asText),
    verdict: ({ requests }) => blockIf(requests.length === 0),
  };
};

/** A skill of Hookwright's own takes the place of the user's, whose inline commands would really run. */
const skill =
  (body: string, verdict: Plan['verdict']): Driver =>
  () => ({
    usesCommands: true,
    files: { 'plugin/skills/scenario/SKILL.md': `---\ndescription: A scenario\nallowed-tools: Bash\n---\n${body}\n` },
    play: (live) => live.turn(`/${PLUGIN_NAME}:scenario`),
    verdict,
  });

export const userPromptExpansion = skill(PROMPT, ({ requests }) => blockIf(requests.length === 0));

export const preSkillShellCommand = skill('Output: !`echo inline-command ran`', ({ requests }) =>
  blockIf(!requests.some((request) => conversationOf(request).includes('Output: inline-command ran'))),
);

export const messageDisplay: Driver = ({ wanted }) => ({
  play: (live) => live.turn(PROMPT, [{ text: String(wanted.delta) }]),
});

const CONTINUE = 'Continue with the scenario.';

/** Stop and SubagentStop. To make `stop_hook_active` true, the stand-in blocks the first stop itself. */
export const stop: Driver = ({ wanted }) => {
  const last = { text: String(wanted.last_assistant_message || 'Done.') };
  let mustBlock = wanted.stop_hook_active === true;
  const steps = mustBlock ? [last, last] : [last];
  const inSubagent = wanted.hook_event_name === 'SubagentStop';
  return {
    play: (live) => live.turn(PROMPT, inSubagent ? inAgent(live, wanted, steps) : steps),
    isDue: ({ stop_hook_active }) => stop_hook_active === (wanted.stop_hook_active === true),
    answer(event: string): { block: string } | undefined {
      if (event !== wanted.hook_event_name || !mustBlock) return undefined;
      mustBlock = false;
      return { block: CONTINUE };
    },
    // When a subagent has really stopped, one more request remains: its parent's.
    verdict: ({ requests }) => blockIf(requests.length > (inSubagent ? 1 : 0)),
  };
};

export const subagentStart: Driver = ({ wanted }) => ({
  play: (live) => live.turn(PROMPT, inAgent(live, wanted, [])),
});

export const stopFailure: Driver = () => ({
  async play(live): Promise<void> {
    await live.turn(PROMPT, [{ status: 429, message: 'Scripted failure' }]);
    await live.fired();
  },
});

/** Both come while a permission prompt waits for its answer. */
export const duringPrompt: Driver = ({ wanted }) => ({
  async play(live): Promise<void> {
    const turn = live.turn(PROMPT, [live.own({ tool: CARRIER, input: {} }, 'ask')]);
    if (wanted.hook_event_name === 'Interrupt') {
      await live.control.until(() => live.control.stream.some(isPermissionPrompt));
      await live.control.request({ subtype: 'interrupt' });
    }
    await Promise.all([turn, live.fired()]);
  },
});

const isPermissionPrompt = ({ request }: Record<string, unknown>): boolean =>
  Object(request).subtype === 'can_use_tool';
