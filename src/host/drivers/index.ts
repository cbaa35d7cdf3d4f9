import type { EventName } from '../../contract/payloads.ts';
import type { Driver } from './driver.ts';
import * as sessions from './sessions.ts';
import * as tools from './tools.ts';
import * as turns from './turns.ts';
import * as workspace from './workspace.ts';

const cannot =
  (skipped: string): Driver =>
  () => ({ skipped });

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
  PermissionDenied: cannot('PermissionDenied needs auto mode.'),
  PostToolUse: tools.postToolUse,
  PostToolUseFailure: tools.postToolUseFailure,
  PostToolBatch: tools.postToolBatch,
  Notification: turns.duringPrompt,
  SubagentStart: turns.subagentStart,
  SubagentStop: turns.stop,
  TaskCreated: tools.taskCreated,
  TaskCompleted: tools.taskCompleted,
  Stop: turns.stop,
  StopFailure: turns.stopFailure,
  Interrupt: turns.duringPrompt,
  TeammateIdle: cannot('TeammateIdle needs an agent team, which Hookwright does not start.'),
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
  Elicitation: cannot('Elicitation needs an MCP server that asks for input.'),
  ElicitationResult: cannot('ElicitationResult needs an MCP server that asks for input.'),
  SessionEnd: sessions.sessionEnd,
};
