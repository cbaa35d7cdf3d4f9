/** A hook's view of the machine: folders, files and git. It is passed in, so that conditions do no I/O. */
export interface Place {
  /** Where the session started. */
  projectDir: string;
  /** Where Claude is now: a subfolder, a worktree, or somewhere else altogether. */
  cwd: string;
  homeDir: string;
  /** The system's temporary folder. */
  tempDir: string;
  /** Follows symbolic links, as far as the path exists. Absent where the hook has no file system. */
  realPath?(path: string): string;
  /** The top of the git work tree that holds a folder. Absent where the hook has no file system. */
  workTreeOf?(folder: string): string | undefined;
  /** What a folder holds, or undefined if it is none. Absent where the hook has no file system. */
  list?(folder: string): FolderEntry[] | undefined;
  /** The text of a regular file, or undefined if it is none or has more than `LARGEST_FILE` bytes. */
  read?(file: string): string | undefined;
  /** What git prints for these arguments: '' if it fails, and undefined if it takes more than `GIT_TIMEOUT_MS`. */
  git?(args: string[]): string | undefined;
}

export const LARGEST_FILE = 4_000_000;
export const GIT_TIMEOUT_MS = 3000;

export interface FolderEntry {
  name: string;
  kind: 'file' | 'folder' | 'link';
}

/** The part of a payload that conditions on a tool call read. */
export interface ToolCall {
  tool_name: string;
  tool_input: Readonly<Record<string, unknown>>;
}
