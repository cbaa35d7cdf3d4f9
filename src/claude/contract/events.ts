import type { EventFacts } from './event-facts.ts';
import type { EventName } from './payloads.ts';
import { SHELL_RESULT } from './tool-samples.ts';

const WITHOUT_MODEL = ['command', 'http', 'mcp_tool'] as const;
const ALL = [...WITHOUT_MODEL, 'prompt', 'agent'] as const;

const TELLS_USER = { stops: false, reader: 'user' } as const;
const TELLS_CLAUDE = { stops: false, reader: 'claude' } as const;
const STOPS_IN_SILENCE = { stops: true, reader: 'nobody' } as const;
const STOPS_AND_TELLS_USER = { stops: true, reader: 'user' } as const;
const STOPS_AND_TELLS_CLAUDE = { stops: true, reader: 'claude' } as const;

const PERMISSION_KEYS = ['permissionDecision', 'permissionDecisionReason'];
const AGENT = { agent_id: 'a3f1c09be47d5a218', agent_type: 'general-purpose' };
const CALL = { tool_name: 'Bash', tool_input: { command: 'npm test', description: 'Run the tests' } };
const CALL_WITH_ID = { ...CALL, tool_use_id: 'toolu_1' };
const TURN_END = { stop_hook_active: false, last_assistant_message: 'Done.', background_tasks: [], session_crons: [] };
const TOOL_EVENT = {
  matcher: { field: 'tool_name' },
  base: 'model',
  ifRule: true,
  otherFields: ['mcp_server'],
  handlers: ALL,
} as const;
const TASK_EVENT = {
  sample: { task_id: '1', task_subject: 'Add a login form', task_description: 'With tests' },
  otherFields: ['teammate_name', 'team_name'],
  exit2: STOPS_AND_TELLS_CLAUDE,
  handlers: ALL,
} as const;
const MODEL_SWITCH_EVENT = {
  since: '2.1.251',
  matcher: { field: 'to_model' },
  sample: {
    from_model: 'claude-opus-5-6',
    to_model: 'claude-sonnet-5-6',
    requested_model: 'sonnet',
    source: 'command',
    context_tokens: 0,
    prompt_cache_warm: false,
    cache_ttl: '5m',
    estimated_cache_write_usd: 0,
    pricing: 'catalog',
  },
  defaultTimeout: 30,
} as const;
const ELICITATION_EVENT = {
  since: '2.1.76',
  matcher: { field: 'mcp_server_name' },
  exit2: STOPS_IN_SILENCE,
  outputKeys: ['action', 'content'],
} as const;

/** What holds for an event unless its entry says otherwise. */
const USUAL = { base: 'prompt', exit2: { stops: false, reader: 'nobody' }, handlers: WITHOUT_MODEL } as const;

const ENTRIES: { [Event in EventName]: Omit<EventFacts<Event>, keyof typeof USUAL> & Partial<EventFacts<Event>> } = {
  SessionStart: {
    moment: 'when a session starts, resumes or comes out of compaction',
    since: '1.0.62',
    matcher: { field: 'source', values: ['startup', 'resume', 'clear', 'compact', 'fork'] },
    sample: { source: 'startup' },
    otherFields: [
      'session_title',
      'seconds_since_last_response',
      'context_tokens',
      'prompt_cache_likely_expired',
      'estimated_cache_write_usd',
    ],
    base: 'session',
    exit2: TELLS_USER,
    outputKeys: ['additionalContext', 'initialUserMessage', 'sessionTitle', 'watchPaths', 'reloadSkills'],
    plainStdout: 'context',
    handlers: ['command', 'mcp_tool'],
    envFile: true,
  },
  Setup: {
    moment: 'when Claude Code starts with --init or --maintenance',
    since: '2.1.10',
    matcher: { field: 'trigger', values: ['init', 'maintenance'] },
    sample: { trigger: 'init' },
    base: 'session',
    outputKeys: ['additionalContext'],
    handlers: ['command'],
    envFile: true,
  },
  InstructionsLoaded: {
    moment: 'when a CLAUDE.md or a rules file is loaded',
    since: '2.1.69',
    matcher: {
      field: 'load_reason',
      values: ['session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'],
    },
    sample: { file_path: '/project/CLAUDE.md', memory_type: 'Project', load_reason: 'session_start' },
    otherFields: ['globs', 'trigger_file_path', 'parent_file_path'],
    base: 'session',
  },
  UserPromptSubmit: {
    moment: 'on each prompt, before Claude reads it',
    since: '1.0.54',
    sample: { prompt: 'Add a login form' },
    otherFields: ['source', 'session_title', 'attachments'],
    base: 'mode',
    exit2: STOPS_AND_TELLS_USER,
    outputKeys: ['additionalContext', 'sessionTitle', 'suppressOriginalPrompt'],
    plainStdout: 'context',
    handlers: ALL,
    defaultTimeout: 30,
  },
  UserPromptExpansion: {
    moment: 'when a typed slash command expands into a prompt',
    matcher: { field: 'command_name' },
    sample: {
      expansion_type: 'slash_command',
      command_name: 'greet',
      command_args: '',
      command_source: 'projectSettings',
      prompt: '/greet',
    },
    base: 'mode',
    exit2: STOPS_AND_TELLS_USER,
    outputKeys: ['additionalContext', 'suppressOriginalPrompt'],
    plainStdout: 'context',
    handlers: ALL,
  },
  PreSkillShellCommand: {
    moment: 'before a skill runs one of its inline shell commands',
    since: '2.1.332',
    matcher: { field: 'tool_name' },
    sample: {
      tool_name: 'Bash',
      tool_input: { command: 'echo hello' },
      tool_use_id: 'toolu_1',
      command_name: 'greet',
      command_source: 'projectSettings',
      invoked_by: 'user',
    },
    base: 'model',
    exit2: STOPS_AND_TELLS_CLAUDE,
    outputKeys: [...PERMISSION_KEYS, 'updatedInput'],
    ifRule: true,
  },
  MessageDisplay: {
    moment: "as each part of Claude's reply is shown",
    since: '2.1.152',
    sample: {
      turn_id: '0b9d6c1e-52f7-4c0a-9a41-6f2e8d3b7c55',
      message_id: '7e4a2f90-1c3d-4b8e-a6f5-90d1c2b3e4a7',
      index: 0,
      final: true,
      delta: 'Done.',
    },
    outputKeys: ['displayContent'],
    defaultTimeout: 10,
  },
  PreToolUse: {
    ...TOOL_EVENT,
    moment: 'before a tool call',
    since: '1.0.38',
    sample: CALL_WITH_ID,
    exit2: STOPS_AND_TELLS_CLAUDE,
    outputKeys: [...PERMISSION_KEYS, 'updatedInput', 'additionalContext'],
  },
  PermissionRequest: {
    ...TOOL_EVENT,
    moment: 'when a tool call is about to ask for permission',
    since: '2.0.45',
    sample: { ...CALL, permission_suggestions: [] },
    outputKeys: ['decision'],
    handlers: [...WITHOUT_MODEL, 'prompt'],
  },
  PermissionDenied: {
    ...TOOL_EVENT,
    moment: 'when auto mode refuses a tool call',
    since: '2.1.89',
    sample: { ...CALL_WITH_ID, reason: 'The command was not requested.' },
    outputKeys: ['retry'],
  },
  PostToolUse: {
    ...TOOL_EVENT,
    moment: 'after a tool call succeeds',
    since: '1.0.38',
    sample: { ...CALL_WITH_ID, tool_response: SHELL_RESULT, duration_ms: 21 },
    exit2: TELLS_CLAUDE,
    outputKeys: ['additionalContext', 'classifierContext', 'updatedToolOutput', 'updatedMCPToolOutput'],
  },
  PostToolUseFailure: {
    ...TOOL_EVENT,
    moment: 'after a tool call fails',
    sample: { ...CALL_WITH_ID, error: 'Exit code 1', is_interrupt: false, duration_ms: 21 },
    exit2: TELLS_CLAUDE,
    outputKeys: ['additionalContext'],
  },
  PostToolBatch: {
    moment: 'after all the tool calls of one reply',
    sample: { tool_calls: [{ ...CALL_WITH_ID, tool_response: '(Bash completed with no output)' }] },
    base: 'model',
    exit2: STOPS_AND_TELLS_USER,
    outputKeys: ['additionalContext'],
    handlers: ALL,
  },
  Notification: {
    moment: 'when Claude Code wants your attention',
    since: '1.0.38',
    matcher: {
      field: 'notification_type',
      values: [
        'permission_prompt',
        'idle_prompt',
        'auth_success',
        'auth_storage_failure',
        'elicitation_dialog',
        'elicitation_url_dialog',
        'elicitation_complete',
        'elicitation_response',
        'agent_needs_input',
        'agent_completed',
        'quota_auto_resume_fired',
        'quota_auto_resume_stale',
        'quota_auto_resume_disabled',
        'plugin_notification',
      ],
    },
    sample: { message: 'Claude needs your permission to use Bash', notification_type: 'permission_prompt' },
    otherFields: ['title'],
    outputKeys: ['additionalContext'],
  },
  SubagentStart: {
    moment: 'when a subagent starts',
    since: '2.0.43',
    matcher: { field: 'agent_type' },
    sample: AGENT,
    exit2: TELLS_USER,
    outputKeys: ['additionalContext'],
  },
  SubagentStop: {
    moment: 'when a subagent is about to finish',
    since: '1.0.41',
    matcher: { field: 'agent_type' },
    sample: {
      ...AGENT,
      ...TURN_END,
      agent_transcript_path: '/home/user/.claude/projects/-project/subagents/agent-a3f1c09be47d5a218.jsonl',
    },
    base: 'model',
    exit2: STOPS_AND_TELLS_CLAUDE,
    outputKeys: ['additionalContext'],
    handlers: ALL,
    ignoresOnFailure: true,
  },
  TaskCreated: { ...TASK_EVENT, moment: 'when a task is added to the task list', since: '2.1.84' },
  TaskCompleted: {
    ...TASK_EVENT,
    moment: 'when a task is about to be marked as done',
    since: '2.1.33',
    ignoresOnFailure: true,
  },
  Stop: {
    moment: 'each time Claude is about to end its turn',
    since: '1.0.38',
    sample: TURN_END,
    base: 'model',
    exit2: STOPS_AND_TELLS_CLAUDE,
    outputKeys: ['additionalContext'],
    handlers: ALL,
    ignoresOnFailure: true,
  },
  StopFailure: {
    moment: 'when an API error ends the turn',
    since: '2.1.78',
    matcher: {
      field: 'error',
      values: [
        'rate_limit',
        'overloaded',
        'authentication_failed',
        'oauth_org_not_allowed',
        'account_on_hold',
        'verification_required',
        'billing_error',
        'invalid_request',
        'model_not_found',
        'server_error',
        'max_output_tokens',
        'cloud_credential_error',
        'unknown',
      ],
    },
    sample: { error: 'rate_limit', last_assistant_message: 'API Error: rate limit reached' },
    otherFields: ['error_details'],
    base: 'request',
  },
  Interrupt: {
    moment: 'when a turn is interrupted',
    matcher: { field: 'source', values: ['user', 'session', 'system'] },
    sample: { source: 'user', reason: 'stop', via: 'terminal' },
    base: 'model',
  },
  TeammateIdle: {
    moment: 'when an agent in a team is about to go idle',
    since: '2.1.33',
    sample: { teammate_name: 'reviewer', team_name: 'login-form' },
    base: 'mode',
    exit2: STOPS_AND_TELLS_CLAUDE,
    handlers: ALL,
    ignoresOnFailure: true,
  },
  ConfigChange: {
    moment: 'when a settings file or a skill changes during a session',
    since: '2.1.49',
    matcher: {
      field: 'source',
      values: ['user_settings', 'project_settings', 'local_settings', 'policy_settings', 'skills'],
    },
    sample: { source: 'project_settings', file_path: '/project/.claude/settings.json' },
    exit2: STOPS_IN_SILENCE,
  },
  CwdChanged: {
    moment: 'when Claude changes directory',
    since: '2.1.83',
    sample: { old_cwd: '/project', new_cwd: '/project/src' },
    exit2: TELLS_USER,
    outputKeys: ['watchPaths'],
    envFile: true,
  },
  DirectoryAdded: {
    moment: 'when a working directory is added to the session',
    since: '2.1.219',
    matcher: { field: 'source', values: ['slash_command', 'register_repo_root'] },
    sample: { directory: '/project/docs', source: 'slash_command' },
  },
  FileChanged: {
    moment: 'when a file named in the matcher changes on disk',
    since: '2.1.83',
    matcher: { field: 'file_path' },
    sample: { file_path: '/project/.envrc', event: 'change' },
    exit2: TELLS_USER,
    outputKeys: ['watchPaths'],
    envFile: true,
  },
  WorktreeCreate: {
    moment: 'in place of git, when a worktree is needed',
    since: '2.1.50',
    sample: { name: 'login-form' },
    exit2: STOPS_AND_TELLS_CLAUDE,
    outputKeys: ['worktreePath'],
    plainStdout: 'path',
  },
  WorktreeRemove: {
    moment: 'when a worktree is removed',
    since: '2.1.50',
    sample: { worktree_path: '/project/.claude/worktrees/login-form' },
    exit2: STOPS_IN_SILENCE,
  },
  PreCompact: {
    moment: 'before the conversation is compacted',
    since: '1.0.48',
    matcher: { field: 'trigger', values: ['manual', 'auto'] },
    sample: { trigger: 'manual', custom_instructions: null },
    exit2: STOPS_AND_TELLS_USER,
    plainStdout: 'instructions',
  },
  PostCompact: {
    moment: 'after the conversation is compacted',
    since: '2.1.76',
    matcher: { field: 'trigger', values: ['manual', 'auto'] },
    sample: { trigger: 'manual', compact_summary: 'The user asked for a login form.' },
    exit2: TELLS_USER,
  },
  PreModelSwitch: {
    ...MODEL_SWITCH_EVENT,
    moment: 'before the model is switched',
    exit2: STOPS_AND_TELLS_USER,
    outputKeys: PERMISSION_KEYS,
  },
  PostModelSwitch: {
    ...MODEL_SWITCH_EVENT,
    moment: 'after the model is switched',
    exit2: TELLS_USER,
    outputKeys: ['additionalContext'],
    plainStdout: 'context',
  },
  Elicitation: {
    ...ELICITATION_EVENT,
    moment: 'when an MCP server asks the user for input',
    sample: {
      mcp_server_name: 'tracker',
      message: 'Which project?',
      mode: 'form',
      requested_schema: { type: 'object', properties: {} },
    },
    otherFields: ['url', 'elicitation_id'],
  },
  ElicitationResult: {
    ...ELICITATION_EVENT,
    moment: "before the user's answer goes back to an MCP server",
    sample: { mcp_server_name: 'tracker', mode: 'form', action: 'accept', content: {} },
    otherFields: ['elicitation_id'],
  },
  SessionEnd: {
    moment: 'when a session ends',
    since: '1.0.85',
    matcher: { field: 'reason', values: ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'] },
    sample: { reason: 'other' },
    exit2: TELLS_USER,
    defaultTimeout: 1.5,
  },
};

/** Every event of Claude Code, roughly in the order of a session. */
export const EVENTS = Object.fromEntries(
  Object.entries(ENTRIES).map(([event, entry]) => [event, { ...USUAL, ...entry }]),
) as { readonly [Event in EventName]: EventFacts<Event> };

export const EVENT_NAMES = Object.keys(EVENTS) as EventName[];

export function isEventName(name: unknown): name is EventName {
  return typeof name === 'string' && Object.hasOwn(EVENTS, name);
}

/** Whether the payload carries `tool_name` and `tool_input`. */
export function isToolEvent(event: EventName): boolean {
  return 'tool_input' in EVENTS[event].sample;
}

const BASE_FIELDS = [
  'session_id',
  'transcript_path',
  'cwd',
  'hook_event_name',
  'prompt_id',
  'scratchpad_dir',
  'permission_mode',
  'agent_id',
  'agent_type',
  'effort',
  'model',
  'context_window',
];

/** Every top-level field that the event's payload can have. */
export function payloadFields(event: EventName): string[] {
  const { sample, otherFields = [] } = EVENTS[event];
  return [...new Set([...BASE_FIELDS, ...Object.keys(sample), ...otherFields])];
}
