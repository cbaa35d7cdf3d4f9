import type { EventName } from './payloads.ts';

export type DecisionKind = 'deny' | 'ask' | 'approve' | 'rewrite' | 'context' | 'block' | 'blockOnce' | 'warn' | 'halt';

/**
 * The decisions that Claude Code acts on at each event. `warn` is `systemMessage` and `halt` is `continue: false`.
 * It is kept apart from events.ts because it ships inside users' hooks.
 */
export const DECISIONS = {
  SessionStart: ['context', 'warn'],
  Setup: [],
  InstructionsLoaded: [],
  UserPromptSubmit: ['block', 'context', 'warn', 'halt'],
  UserPromptExpansion: ['block', 'context', 'warn', 'halt'],
  PreSkillShellCommand: ['deny', 'warn', 'halt'],
  MessageDisplay: [],
  PreToolUse: ['deny', 'ask', 'approve', 'rewrite', 'context', 'warn', 'halt'],
  PermissionRequest: ['deny', 'approve'],
  PermissionDenied: [],
  PostToolUse: ['block', 'context', 'warn', 'halt'],
  PostToolUseFailure: ['block', 'context', 'warn'],
  PostToolBatch: ['block', 'context', 'warn', 'halt'],
  Notification: [],
  SubagentStart: ['context', 'warn'],
  SubagentStop: ['block', 'blockOnce', 'context', 'warn', 'halt'],
  TaskCreated: ['block'],
  TaskCompleted: ['block'],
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
  PreModelSwitch: ['deny', 'ask', 'approve', 'warn'],
  PostModelSwitch: ['context', 'warn'],
  Elicitation: ['block'],
  ElicitationResult: ['block'],
  SessionEnd: [],
} as const satisfies Record<EventName, readonly DecisionKind[]>;

export function accepts(event: EventName, kind: DecisionKind): boolean {
  return (DECISIONS[event] as readonly DecisionKind[]).includes(kind);
}
