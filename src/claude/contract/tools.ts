/** The input of each common tool. */
export interface ToolInputs {
  Bash: { command: string; description?: string; timeout?: number; run_in_background?: boolean };
  PowerShell: ToolInputs['Bash'];
  Read: { file_path: string; offset?: number; limit?: number };
  Write: { file_path: string; content: string };
  Edit: { file_path: string; old_string: string; new_string: string; replace_all?: boolean };
  NotebookEdit: { notebook_path: string; new_source: string; cell_id?: string; cell_type?: string; edit_mode?: string };
  Glob: { pattern: string; path?: string };
  Grep: { pattern: string; path?: string; glob?: string; output_mode?: string };
  WebFetch: { url: string; prompt: string };
  WebSearch: { query: string; allowed_domains?: string[]; blocked_domains?: string[] };
  Agent: { prompt: string; description: string; subagent_type?: string; model?: string; run_in_background?: boolean };
}

export type CommonTool = keyof ToolInputs;

type Intersect<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Any tool's input: the common tools' fields are typed, and each is absent for the other tools. */
export type ToolInput = Partial<Intersect<ToolInputs[CommonTool]>> & Record<string, unknown>;

/** Claude Code's own tools. A test keeps this in step with the pinned SDK. */
const TOOL_NAMES = `
  Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit EndConversation EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit
  OfferChromeSetup PowerShell Projects propose_skills PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool
  ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage
  SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill StructuredOutput SubagentHandback TaskCreate TaskGet
  TaskList TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write`;

export const BUILTIN_TOOLS: readonly string[] = TOOL_NAMES.trim().split(/\s+/);

type Split<Text, At extends string> = Text extends `${infer First}${At}${infer Rest}` ? First | Split<Rest, At> : Text;
export type BuiltinTool = Exclude<Split<Split<typeof TOOL_NAMES, '\n'>, ' '>, ''>;

export const SHELL_TOOLS = ['Bash', 'PowerShell'] as const;
export const EDIT_TOOLS = ['Write', 'Edit', 'NotebookEdit'] as const;
export const READ_TOOLS = ['Read', 'Grep'] as const;

/** Tools that put a question to the user. Claude Code ignores a hook's approval of one unless it has `updatedInput`. */
export const ASKING_TOOLS: readonly string[] = ['ExitPlanMode', 'AskUserQuestion'];

/** Old tool names that a matcher may still use. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
  ListPeers: 'ListAgents',
  Brief: 'SendUserMessage',
  ListMcpResources: 'ListMcpResourcesTool',
  ReadMcpResource: 'ReadMcpResourceTool',
  ReadMcpResourceDir: 'ReadMcpResourceDirTool',
  ProposeGoal: 'SetGoal',
};

export function currentToolName(name: string): string {
  return (Object.hasOwn(TOOL_ALIASES, name) && TOOL_ALIASES[name]) || name;
}

export function formerToolNames(name: string): string[] {
  return Object.keys(TOOL_ALIASES).filter((alias) => TOOL_ALIASES[alias] === name);
}

/** The text fields that a call cannot do without. Claude Code refuses a call whose rewritten input lacks one. */
export const REQUIRED_INPUT: Readonly<Record<CommonTool, readonly string[]>> = {
  Bash: ['command'],
  PowerShell: ['command'],
  Read: ['file_path'],
  Write: ['file_path', 'content'],
  Edit: ['file_path', 'old_string', 'new_string'],
  NotebookEdit: ['notebook_path', 'new_source'],
  Glob: ['pattern'],
  Grep: ['pattern'],
  WebFetch: ['url', 'prompt'],
  WebSearch: ['query'],
  Agent: ['description', 'prompt'],
};

/** The payload field in which each edit tool has its new text. */
export const NEW_TEXT = {
  Write: 'tool_input.content',
  Edit: 'tool_input.new_string',
  NotebookEdit: 'tool_input.new_source',
};
