import type { EventName } from '../../../claude/contract/payloads.ts';
import type { Driver } from './driver.ts';
import * as servers from './mcp.ts';
import * as sessions from './sessions.ts';
import * as tools from './tools.ts';
import * as turns from './turns.ts';
import * as workspace from './workspace.ts';

export const DRIVERS: Readonly<Record<EventName, Driver>> = {
  SessionStart: sessions.sessionStart,
  Setup: sessions.setup,
  InstructionsLoaded: sessions.instructionsLoaded,
  UserPromptSubmit: turns.userPromptSubmit,
  UserPromptExpansion: turns.userPromptExpansion,
  PreSkillShellCommand: turns.preSkillShellCommand,
  MessageDisplay: turns.messageDisplay,
  PreToolUse: tools.preToolUse,
  PermissionRequest: tools.permissionRequest,
  PermissionDenied: tools.permissionDenied,
  PostToolUse: tools.postToolUse,
  PostToolUseFailure: tools.postToolUseFailure,
  PostToolBatch: tools.postToolBatch,
  Notification: servers.notification,
  SubagentStart: turns.subagentStart,
  SubagentStop: turns.stop,
  TaskCreated: tools.taskCreated,
  TaskCompleted: tools.taskCompleted,
  Stop: turns.stop,
  StopFailure: turns.stopFailure,
  Interrupt: turns.interrupt,
  TeammateIdle: turns.teammateIdle,
  ConfigChange: workspace.configChange,
  CwdChanged: workspace.cwdChanged,
  DirectoryAdded: workspace.directoryAdded,
  FileChanged: workspace.fileChanged,
  WorktreeCreate: workspace.worktree,
  WorktreeRemove: workspace.worktree,
  PreCompact: sessions.preCompact,
  PostCompact: sessions.postCompact,
  PreModelSwitch: sessions.modelSwitch,
  PostModelSwitch: sessions.modelSwitch,
  Elicitation: servers.elicitation,
  ElicitationResult: servers.elicitation,
  SessionEnd: sessions.sessionEnd,
};
