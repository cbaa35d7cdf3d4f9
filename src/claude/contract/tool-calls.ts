// The payloads as a hook's body sees them: a test of `tool_name` tells the type checker the tool's input and result.
import type { EventName, Payload } from './payloads.ts';
import type { BuiltinTool, CommonTool, ToolInputs } from './tools.ts';

interface Patched {
  filePath: string;
  originalFile: string | null;
  structuredPatch: { oldStart: number; oldLines: number; newStart: number; newLines: number; lines: string[] }[];
  userModified?: boolean;
}

/** The main fields of each common tool's result. A test holds them against the pinned SDK. */
export interface ToolResponses {
  Bash: { stdout: string; stderr: string; interrupted: boolean; isImage?: boolean; backgroundTaskId?: string };
  PowerShell: ToolResponses['Bash'];
  Read:
    | {
        type: 'text';
        file: { filePath: string; content: string; numLines: number; startLine: number; totalLines: number };
      }
    | { type: 'image'; file: { base64: string; type: string; originalSize: number } }
    | { type: 'notebook'; file: { filePath: string; cells: unknown[] } }
    | { type: 'pdf' | 'parts'; file: { filePath: string; originalSize: number } };
  Write: Patched & { type: 'create' | 'update'; content: string };
  Edit: Patched & { oldString: string; newString: string; replaceAll: boolean };
  NotebookEdit: {
    notebook_path: string;
    new_source: string;
    original_file: string;
    updated_file: string;
    error?: string;
  };
  Glob: { filenames: string[]; numFiles: number; truncated: boolean; durationMs: number };
  Grep: { filenames: string[]; numFiles: number; mode?: 'content' | 'files_with_matches' | 'count'; content?: string };
  WebFetch: { url: string; code: number; codeText: string; bytes: number; result: string; durationMs: number };
  WebSearch: { query: string; results: (string | { content: { title: string; url: string }[] })[] };
  Agent:
    | { status: 'completed'; agentId: string; prompt: string; content: { text: string }[]; totalTokens: number }
    | { status: 'async_launched' | 'remote_launched'; prompt: string };
}

/** A plain `string` here would match every test of the name, so that nothing could be narrowed. */
type OtherTool = Exclude<BuiltinTool, CommonTool> | `mcp__${string}`;

type CallOf<Tool extends CommonTool, Event> = Tool extends unknown
  ? { tool_name: Tool; tool_input: ToolInputs[Tool] } & (Event extends 'PostToolUse'
      ? { tool_response: ToolResponses[Tool] }
      : unknown)
  : never;

type CallEvent = 'PreToolUse' | 'PermissionRequest' | 'PermissionDenied' | 'PostToolUse' | 'PostToolUseFailure';

/** What a hook's body gets. */
export type HookInput<Event extends EventName = EventName> = Event extends CallEvent
  ? Payload<Event> & (CallOf<CommonTool, Event> | { tool_name: OtherTool })
  : Payload<Event>;
