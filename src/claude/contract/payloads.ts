import type { ToolInput } from './tools.ts';

/** What every payload has, or may have. */
export interface BasePayload {
  session_id: string;
  /** May lag behind the conversation. */
  transcript_path: string;
  /** Follows Claude's `cd`, unlike CLAUDE_PROJECT_DIR. */
  cwd: string;
  prompt_id?: string;
  permission_mode?: string;
  /** Present inside a subagent. */
  agent_id?: string;
  agent_type?: string;
  effort?: { level: string };
  model?: string;
  context_window?: { context_window_size: number };
}

interface ToolCall {
  tool_name: string;
  tool_input: ToolInput;
  mcp_server?: { name: string; source: string; built_in?: true };
}

interface TurnEnd {
  /** True when a stop hook has already made Claude go on in this turn. */
  stop_hook_active: boolean;
  last_assistant_message?: string;
  background_tasks?: { id: string; type: string; status: string; description: string }[];
  session_crons?: { id: string; schedule: string; recurring: boolean; prompt: string }[];
}

interface Task {
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
  team_name?: string;
}

interface ModelSwitch<Source> {
  from_model: string;
  to_model: string;
  requested_model: string | null;
  source: Source;
  context_tokens: number;
  prompt_cache_warm: boolean;
  cache_ttl: '5m' | '1h';
  estimated_cache_write_usd: number;
  pricing: 'configured' | 'catalog' | 'default';
}

interface Elicited {
  mcp_server_name: string;
  mode?: 'form' | 'url';
  elicitation_id?: string;
}

type ElicitationAction = 'accept' | 'decline' | 'cancel';

/** The fields that each event adds to the base. */
export interface EventFields {
  SessionStart: {
    source: 'startup' | 'resume' | 'clear' | 'compact' | 'fork';
    session_title?: string;
    seconds_since_last_response?: number;
    context_tokens?: number;
    prompt_cache_likely_expired?: boolean;
    estimated_cache_write_usd?: number;
  };
  Setup: { trigger: 'init' | 'maintenance' };
  InstructionsLoaded: {
    file_path: string;
    memory_type: 'User' | 'Project' | 'Local' | 'Managed';
    load_reason: 'session_start' | 'nested_traversal' | 'path_glob_match' | 'include' | 'compact';
    globs?: string[];
    trigger_file_path?: string;
    parent_file_path?: string;
  };
  UserPromptSubmit: {
    prompt: string;
    source?: 'user' | 'sdk' | 'system' | 'loop_wakeup' | 'schedule_wakeup' | 'poll_event';
    session_title?: string;
    attachments?: { type: 'image' | 'document'; media_type?: string; file_path?: string }[];
  };
  UserPromptExpansion: {
    expansion_type: 'slash_command' | 'mcp_prompt';
    command_name: string;
    command_args: string;
    command_source?: string;
    prompt: string;
  };
  PreSkillShellCommand: {
    tool_name: string;
    tool_input: { command: string };
    tool_use_id: string;
    command_name: string;
    command_source?: string;
    invoked_by: 'user' | 'claude' | 'other';
  };
  MessageDisplay: { turn_id: string; message_id: string; index: number; final: boolean; delta: string };
  PreToolUse: ToolCall & { tool_use_id: string };
  PermissionRequest: ToolCall & { permission_suggestions?: { type: string; [detail: string]: unknown }[] };
  PermissionDenied: ToolCall & { tool_use_id: string; reason: string };
  PostToolUse: ToolCall & { tool_response: unknown; tool_use_id: string; duration_ms?: number };
  PostToolUseFailure: ToolCall & { tool_use_id: string; error: string; is_interrupt?: boolean; duration_ms?: number };
  PostToolBatch: {
    tool_calls: { tool_name: string; tool_input: ToolInput; tool_use_id: string; tool_response?: unknown }[];
  };
  Notification: { message: string; title?: string; notification_type: string };
  SubagentStart: { agent_id: string; agent_type: string };
  SubagentStop: TurnEnd & { agent_id: string; agent_type: string; agent_transcript_path: string };
  TaskCreated: Task;
  TaskCompleted: Task;
  Stop: TurnEnd;
  StopFailure: { error: string; error_details?: string; last_assistant_message?: string };
  Interrupt: {
    source: 'user' | 'session' | 'system';
    reason: 'stop' | 'permission_denied' | 'rewind' | 'other';
    via?: 'terminal' | 'client';
  };
  TeammateIdle: { teammate_name: string; team_name: string };
  ConfigChange: {
    source: 'user_settings' | 'project_settings' | 'local_settings' | 'policy_settings' | 'skills';
    file_path?: string;
  };
  CwdChanged: { old_cwd: string; new_cwd: string };
  DirectoryAdded: { directory: string; source: 'slash_command' | 'register_repo_root' };
  FileChanged: { file_path: string; event: 'change' | 'add' | 'unlink' };
  WorktreeCreate: { name: string };
  WorktreeRemove: { worktree_path: string };
  PreCompact: { trigger: 'manual' | 'auto'; custom_instructions: string | null };
  PostCompact: { trigger: 'manual' | 'auto'; compact_summary: string };
  PreModelSwitch: ModelSwitch<'command' | 'picker' | 'sdk'>;
  PostModelSwitch: ModelSwitch<'command' | 'picker' | 'sdk' | 'auto' | 'resume'>;
  Elicitation: Elicited & { message: string; url?: string; requested_schema?: Record<string, unknown> };
  ElicitationResult: Elicited & { action: ElicitationAction; content?: Record<string, unknown> };
  SessionEnd: { reason: 'clear' | 'resume' | 'logout' | 'prompt_input_exit' | 'other' };
}

export type EventName = keyof EventFields;

/** What a hook gets on stdin. */
export type Payload<Event extends EventName = EventName> = {
  [Name in Event]: BasePayload & { hook_event_name: Name } & EventFields[Name];
}[Event];

/** Fields of `hookSpecificOutput` that no decision constructor covers. */
export interface ExtraOutput {
  SessionStart: { initialUserMessage?: string; sessionTitle?: string; watchPaths?: string[]; reloadSkills?: boolean };
  UserPromptSubmit: { sessionTitle?: string; suppressOriginalPrompt?: boolean };
  UserPromptExpansion: { suppressOriginalPrompt?: boolean };
  MessageDisplay: { displayContent?: string };
  PermissionDenied: { retry?: boolean };
  PostToolUse: { updatedToolOutput?: unknown; updatedMCPToolOutput?: unknown; classifierContext?: string };
  CwdChanged: { watchPaths?: string[] };
  FileChanged: { watchPaths?: string[] };
  WorktreeCreate: { worktreePath: string };
  Elicitation: { action?: ElicitationAction; content?: Record<string, unknown> };
  ElicitationResult: ExtraOutput['Elicitation'];
}
