// Where Claude Code treats some events differently from the rest. Code elsewhere asks for a trait, never for a name.
import { EVENTS } from './events.ts';
import type { EventName } from './payloads.ts';

const TRAITS = {
  // When it fires.
  beforeEveryCall: ['PreToolUse'],
  decidesToolCall: ['PreToolUse', 'PermissionRequest'],
  afterToolCall: ['PostToolUse', 'PostToolUseFailure', 'PostToolBatch'],
  onEveryPrompt: ['UserPromptSubmit'],
  beforeFirstPrompt: ['SessionStart', 'Setup'],
  startsSession: ['SessionStart'],
  /** Its hooks also share one short time budget. */
  endsSession: ['SessionEnd'],
  /** A block makes the agent go on working. */
  beforeStop: ['Stop', 'SubagentStop'],
  endsTurn: ['Stop'],
  /** It also fires for Claude Code's own helpers, whose `agent_type` is empty. */
  endsSubagent: ['SubagentStop'],
  notifiesUser: ['Notification'],
  /** It fires only once a settings file has a hook on one of these events. */
  needsWatcher: ['CwdChanged', 'FileChanged'],
  /** The matcher lists the files to watch. */
  watchesFiles: ['FileChanged'],
  /** It can fire before the MCP servers connect, or after they close. */
  mayLackMcp: ['SessionStart', 'InstructionsLoaded', 'SessionEnd'],

  // What the payload holds.
  hasPrompt: ['UserPromptSubmit', 'UserPromptExpansion'],
  hasToolResult: ['PostToolUse'],
  hasToolError: ['PostToolUseFailure'],
  /** `tool_calls`: every call of one reply, with the text that Claude is about to read. */
  hasCallList: ['PostToolBatch'],

  // How one hook's answer is read.
  /** The answer is `decision: {behavior}` in hookSpecificOutput. Exit 2 and a top-level decision do nothing. */
  usesDecisionObject: ['PermissionRequest'],
  /** "ask", "defer" and a rewrite all count as a denial, and "allow" as no answer. */
  onlyDenies: ['PreSkillShellCommand'],
  /** An `action` of "accept" answers in the user's place. */
  answersForUser: ['Elicitation'],
  /** The hook makes the worktree in Claude Code's place, and answers with its path. */
  makesWorktree: ['WorktreeCreate'],
  ignoresModelRefusal: ['PermissionRequest', 'PermissionDenied'],
  /** Stdout is passed on as it is, JSON or not, and so is the stderr of a failed hook. */
  passesRawOutput: ['PreCompact', 'PostCompact', 'WorktreeCreate', 'WorktreeRemove'],
  /** A `hookSpecificOutput` that names another event is dropped, and the rest is used. */
  toleratesWrongEventName: [
    'ConfigChange',
    'WorktreeCreate',
    'WorktreeRemove',
    'PreCompact',
    'PostCompact',
    'Elicitation',
    'ElicitationResult',
  ],
  /** Exit 2 holds even beside JSON that names another event. */
  exit2OverridesWrongEventName: ['PreToolUse', 'PreSkillShellCommand', 'PermissionRequest'],
  /** A decision in JSON, even "allow", holds against exit 2. */
  jsonOverridesExit2: ['PermissionRequest', 'PreSkillShellCommand'],
  jsonNeedsExit0: ['Elicitation', 'ElicitationResult'],
  /** The answer is used even while a background child holds stdout open. */
  trustsOpenOutput: ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion', 'PreCompact', 'PostModelSwitch'],
  blocksOnOpenOutput: ['PreToolUse', 'PostToolBatch'],

  // When a hook fails.
  blocksOnFailure: ['WorktreeCreate', 'WorktreeRemove'],
  blocksOnTimeout: ['PreModelSwitch'],
  blocksOnUnsupportedHandler: ['WorktreeCreate', 'WorktreeRemove', 'PreSkillShellCommand'],
  /** An entry that Claude Code cannot read is not simply skipped here, since that would switch a guard off. */
  holdsGuards: ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'],
  /** The exit 2 of a missing script is no block, which would loop for ever. */
  toleratesMissingScript: ['Stop', 'SubagentStop', 'TaskCompleted'],
  toleratesMissingPluginScript: ['UserPromptSubmit'],
  showsFailureToUser: ['PreCompact', 'PostCompact', 'PreModelSwitch'],

  // How several hooks' answers combine.
  firstAnswerWins: ['PermissionRequest'],
  blockDropsOtherAnswers: ['PreCompact'],
  showsFirstReason: ['PreModelSwitch'],
  showsLastReason: ['PreToolUse'],
  /** After a block, the model gets no request. */
  blockEndsTurn: ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'],
  /** `continue: false` stops the action too. On PreToolUse the call still runs. */
  haltBlocks: ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch', 'PreSkillShellCommand'],
  /** Context makes the agent go on, just as a block does, and a halt beats both. */
  contextBlocks: ['Stop', 'SubagentStop', 'TeammateIdle'],
} satisfies Record<string, EventName[]>;

export type EventTrait = keyof typeof TRAITS;

export function hasTrait(event: unknown, trait: EventTrait): boolean {
  return (TRAITS[trait] as unknown[]).includes(event);
}

/** The event on which a handler fires. In an agent's frontmatter, Stop means SubagentStop. */
export function firedEvent({ event, source }: { event: EventName; source: { kind: string } }): EventName {
  return event === 'Stop' && source.kind === 'agent' ? 'SubagentStop' : event;
}

/** Whether a hook can stop the action, by exit 2 or by a decision object. */
export function canPrevent(event: EventName): boolean {
  return EVENTS[event].exit2.stops || hasTrait(event, 'usesDecisionObject');
}

/** Who reads the reason for a refusal. */
export function reasonReader(event: EventName): 'claude' | 'user' | 'nobody' {
  return hasTrait(event, 'usesDecisionObject') ? 'claude' : EVENTS[event].exit2.reader;
}

type Payload = Readonly<Record<string, unknown>>;

/** When an event fires without MCP servers: while Claude Code starts, or while it exits. */
export function withoutMcpAt(payload: Payload): 'start' | 'exit' | undefined {
  const { hook_event_name: event, source, reason, load_reason } = payload;
  if (event === 'SessionEnd') return reason === 'clear' || reason === 'resume' ? undefined : 'exit';
  const isStart =
    event === 'SessionStart' ? source !== 'clear' && source !== 'compact' : load_reason === 'session_start';
  return isStart ? 'start' : undefined;
}

/** What a typed `/compact` or `/model` prints stays in the conversation, where Claude reads it with the next prompt. */
export function isTypedCommand(event: EventName, payload?: Payload): boolean {
  if (event === 'PreModelSwitch') return payload?.source === 'command';
  return (event === 'PreCompact' || event === 'PostCompact') && payload?.trigger === 'manual';
}
