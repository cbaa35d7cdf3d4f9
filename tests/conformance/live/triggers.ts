import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { conversationOf, type ModelReply } from '../../../src/engines/real/scripted-model.ts';
import * as tools from './tool-triggers.ts';
import { bash, blockIf, type Facts, type Live, PROMPT, type Trigger, type TriggerFactory } from './trigger.ts';

const wasRead = ({ requests }: Facts, text: string): boolean =>
  requests.some((request) => conversationOf(request).includes(text));

const oneTurn =
  (rest: Partial<Trigger> = {}): TriggerFactory =>
  () => ({ run: (live) => live.turn(PROMPT), ...rest });

/** The turn after the command shows what its event left for Claude to read. */
const command =
  (text: string, rest: Partial<Trigger> = {}): TriggerFactory =>
  () => ({
    async run(live: Live): Promise<void> {
      await live.turn(PROMPT);
      live.begin();
      await live.turn(text);
      await live.turn(PROMPT);
    },
    ...rest,
  });

/** An event that comes in the background, some time after `cause`. */
const late = (cause: (live: Live) => Promise<unknown>, rest: Partial<Trigger> = {}): Trigger => ({
  async run(live: Live): Promise<void> {
    await cause(live);
    await live.fired();
    await live.turn(PROMPT);
  },
  ...rest,
});

const watched = (change: () => void, rest: Partial<Trigger>): Trigger => ({
  repeats: true,
  async run(live: Live): Promise<void> {
    await live.turn(PROMPT);
    await live.fired(change);
    await live.turn(PROMPT);
  },
  ...rest,
});

/** The change adds a hook, whose text shows that it was applied. */
const configChange: TriggerFactory = ({ site }) => {
  const file = join(site.projectDir, '.claude/settings.json');
  const settings = JSON.parse(readFileSync(file, 'utf8'));
  const UserPromptSubmit = [{ hooks: [{ type: 'command', command: 'echo The change holds' }] }];
  const changed = JSON.stringify({ ...settings, hooks: { ...settings.hooks, UserPromptSubmit } });
  return watched(() => writeFileSync(file, changed), { verdict: (facts) => blockIf(!wasRead(facts, 'change holds')) });
};

const typedSkill = (body: string, verdict: Trigger['verdict']): TriggerFactory =>
  oneTurn({
    files: { '.claude/skills/greet/SKILL.md': `---\ndescription: Greets\nallowed-tools: Bash\n---\n${body}\n` },
    run: (live) => live.turn('/greet'),
    verdict,
  });

const neverAsked = ({ requests }: Facts): 'block' | 'none' => (requests.length === 0 ? 'block' : 'none');
const STOPS_TWICE = { repeats: true, env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '1' } } as const;
const FROM_OPUS = ['--model', 'opus'];

export const wholeSession =
  (steps: ModelReply[]): TriggerFactory =>
  ({ scenario }) => ({
    args: tools.ALLOWS_ALL,
    run: (live) => live.turn(scenario.skill ? `/${scenario.skill}` : PROMPT, ...steps),
  });

/** Every event that Claude Code can be made to fire without a terminal. */
export const TRIGGERS: Partial<Record<EventName, TriggerFactory>> = {
  SessionStart: (project, payload) =>
    (payload.source === 'startup' ? oneTurn() : command(`/${payload.source}`, { repeats: true }))(project, payload),
  Setup: (_, { trigger }) => ({ args: [`--${trigger}`], run: (live) => live.turn(PROMPT) }),
  InstructionsLoaded: () => late((live) => live.turn(PROMPT), { files: { 'CLAUDE.md': 'Be brief.\n' } }),
  UserPromptSubmit: (_, { prompt }) => ({ run: (live) => live.turn(String(prompt)), verdict: neverAsked }),
  UserPromptExpansion: typedSkill(PROMPT, neverAsked),
  PreSkillShellCommand: typedSkill('Output: !`echo hello`', (facts) => blockIf(!wasRead(facts, 'Output: hello'))),
  MessageDisplay: command(PROMPT, { repeats: true }),
  PreToolUse: tools.preToolUse,
  PermissionRequest: tools.permissionRequest,
  PermissionDenied: tools.permissionDenied,
  PostToolUse: tools.afterCall,
  PostToolUseFailure: tools.afterCall,
  PostToolBatch: tools.postToolBatch,
  Notification: () =>
    late((live) => live.turn(PROMPT, { tool: 'mcp__tracker__ask', input: {} }), {
      usesMcp: true,
      args: tools.ALLOWS_ALL,
    }),
  SubagentStart: (_, { agent_type }) => ({ run: (live) => live.turn(PROMPT, tools.delegate(agent_type)) }),
  SubagentStop: (_, { agent_type }) => ({
    ...STOPS_TWICE,
    run: (live) => live.turn(PROMPT, tools.delegate(agent_type)),
    // The parent's two requests, and the subagent's one.
    verdict: ({ requests }) => blockIf(requests.length > 3),
  }),
  TaskCreated: tools.taskCreated,
  TaskCompleted: tools.taskCompleted,
  Stop: oneTurn({ ...STOPS_TWICE, verdict: ({ requests }) => blockIf(requests.length > 1) }),
  StopFailure: () => late((live) => live.turn(PROMPT, { status: 429, message: 'Scripted failure' })),
  Interrupt: () =>
    late(
      async ({ turn, control }) => {
        const interrupted = turn(PROMPT, bash('touch ran'));
        await control.until(() => control.stream.some(({ type }) => type === 'control_request'));
        await Promise.all([control.request({ subtype: 'interrupt' }), interrupted]);
      },
      { args: tools.ASKS_USER, keepsAsking: true },
    ),
  TeammateIdle: oneTurn({
    ...STOPS_TWICE,
    args: ['--agent-id', 'reviewer@login-form', '--agent-name', 'reviewer', '--team-name', 'login-form'],
    env: { ...STOPS_TWICE.env, CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
    verdict: ({ requests }) => blockIf(requests.length > 1),
  }),
  ConfigChange: configChange,
  CwdChanged: () => late((live) => live.turn(PROMPT, bash('cd src')), { files: { 'src/file': '' } }),
  DirectoryAdded: ({ site }) =>
    late(
      async ({ turn, control }) => {
        await turn(PROMPT);
        await control.request({ subtype: 'register_repo_root', directory: join(site.projectDir, 'docs') });
      },
      { files: { 'docs/file': '' } },
    ),
  FileChanged: ({ site }) =>
    watched(() => appendFileSync(join(site.projectDir, '.envrc'), '\n'), { files: { '.envrc': '' } }),
  WorktreeCreate: tools.worktree,
  WorktreeRemove: tools.worktree,
  PreCompact: command('/compact', {
    verdict: ({ stream }) => blockIf(!stream.some(({ subtype }) => subtype === 'compact_boundary')),
  }),
  PostCompact: command('/compact'),
  PreModelSwitch: command('/model sonnet', {
    args: FROM_OPUS,
    hidesApproval: true,
    verdict: (facts) =>
      wasRead(facts, 'interactively to confirm') ? 'ask' : blockIf(!facts.requests.at(-1)?.model.includes('sonnet')),
  }),
  PostModelSwitch: command('/model sonnet', { args: FROM_OPUS }),
  Elicitation: tools.elicitation,
  ElicitationResult: tools.elicitation,
  SessionEnd: oneTurn(),
};

export const HEADLESS_EVENTS = Object.keys(TRIGGERS) as EventName[];
