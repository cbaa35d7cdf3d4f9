import type { EventName } from './payloads.ts';

/** What a key may hold: a kind of JSON value, or one of some texts. `null` is never accepted. */
export type OutputType = 'string' | 'boolean' | 'object' | 'list' | 'any' | readonly string[];

/** The keys at the top of a hook's JSON output. Claude Code drops any other without a notice. */
export const TOP_LEVEL_OUTPUT: Readonly<Record<string, OutputType>> = {
  continue: 'boolean',
  stopReason: 'string',
  suppressOutput: 'boolean',
  decision: ['approve', 'block'],
  reason: 'string',
  systemMessage: 'string',
  terminalSequence: 'string',
  hookSpecificOutput: 'object',
};

/** The keys inside `hookSpecificOutput`. Each event's `outputKeys` says which of them it takes. */
export const SPECIFIC_OUTPUT: Readonly<Record<string, OutputType>> = {
  additionalContext: 'string',
  permissionDecision: ['allow', 'deny', 'ask', 'defer'],
  permissionDecisionReason: 'string',
  updatedInput: 'object',
  decision: 'object',
  retry: 'boolean',
  classifierContext: 'string',
  updatedToolOutput: 'any',
  updatedMCPToolOutput: 'any',
  initialUserMessage: 'string',
  sessionTitle: 'string',
  suppressOriginalPrompt: 'boolean',
  watchPaths: 'list',
  reloadSkills: 'boolean',
  displayContent: 'string',
  worktreePath: 'string',
  action: ['accept', 'decline', 'cancel'],
  content: 'object',
};

/** The keys inside PermissionRequest's `decision`. */
export const PERMISSION_ANSWER: Readonly<Record<string, OutputType>> = {
  behavior: ['allow', 'deny'],
  updatedInput: 'object',
  updatedPermissions: 'list',
  message: 'string',
  interrupt: 'boolean',
};

export function specificOutputType(event: EventName, key: string): OutputType | undefined {
  if (event === 'PreModelSwitch' && key === 'permissionDecision') return ['allow', 'deny', 'ask'];
  return SPECIFIC_OUTPUT[key];
}

/** The parts of an accepted output that decide something. */
export interface HookOutput {
  continue?: boolean;
  stopReason?: string;
  decision?: 'approve' | 'block';
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    additionalContext?: string;
    initialUserMessage?: string;
    permissionDecision?: 'allow' | 'deny' | 'ask' | 'defer';
    permissionDecisionReason?: string;
    updatedInput?: Record<string, unknown>;
    updatedToolOutput?: unknown;
    updatedMCPToolOutput?: unknown;
    worktreePath?: string;
    action?: 'accept' | 'decline' | 'cancel';
    decision?: {
      behavior: 'allow' | 'deny';
      updatedInput?: Record<string, unknown>;
      message?: string;
      interrupt?: boolean;
    };
  };
}
