import type { EventName } from './payloads.ts';

export type DecisionKind = 'deny' | 'ask' | 'approve' | 'rewrite' | 'context' | 'block' | 'blockOnce' | 'warn' | 'halt';

/**
 * The decisions that the host acts on at each event. `warn` is `systemMessage` and `halt` is `continue: false`.
 * It stands apart from events.ts because it ships inside users' hooks.
 */
export const DECISIONS = {
  SessionStart: ['context', 'warn', 'halt'],
  Setup: [],
  InstructionsLoaded: [],
  UserPromptSubmit: ['block', 'context', 'warn', 'halt'],
  UserPromptExpansion: ['block', 'context', 'warn', 'halt'],
  PreSkillShellCommand: ['deny'],
  MessageDisplay: [],
  PreToolUse: ['deny', 'ask', 'approve', 'rewrite', 'context', 'warn', 'halt'],
  PermissionRequest: ['deny', 'approve', 'warn', 'halt'],
  PermissionDenied: ['warn', 'halt'],
  PostToolUse: ['block', 'context', 'warn', 'halt'],
  PostToolUseFailure: ['block', 'context', 'warn', 'halt'],
  PostToolBatch: ['block', 'context', 'warn', 'halt'],
  Notification: [],
  SubagentStart: ['context', 'warn', 'halt'],
  SubagentStop: ['block', 'blockOnce', 'context', 'warn', 'halt'],
  TaskCreated: ['block', 'warn'],
  TaskCompleted: ['block', 'warn', 'halt'],
  Stop: ['block', 'blockOnce', 'context', 'warn', 'halt'],
  StopFailure: [],
  Interrupt: [],
  TeammateIdle: ['block', 'warn', 'halt'],
  ConfigChange: ['block'],
  CwdChanged: ['warn'],
  DirectoryAdded: ['warn'],
  FileChanged: ['warn'],
  WorktreeCreate: [],
  WorktreeRemove: [],
  PreCompact: ['block'],
  PostCompact: [],
  PreModelSwitch: ['deny', 'ask', 'approve', 'warn', 'halt'],
  PostModelSwitch: ['context', 'warn', 'halt'],
  Elicitation: ['block'],
  ElicitationResult: ['block'],
  SessionEnd: [],
} as const satisfies Record<EventName, readonly DecisionKind[]>;

/** Events that only exit 2 can block: they ignore `decision: "block"`. */
export const BLOCKED_BY_EXIT_ONLY: readonly EventName[] = ['TaskCompleted', 'TeammateIdle'];

export function accepts(event: EventName, kind: DecisionKind): boolean {
  return (DECISIONS[event] as readonly DecisionKind[]).includes(kind);
}
