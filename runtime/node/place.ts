/** What a decision may know about the machine. The adapter supplies it, so that decisions do no I/O. */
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
}

/** The part of a payload that conditions on a tool call read. */
export interface ToolCall {
  tool_name: string;
  tool_input: Readonly<Record<string, unknown>>;
}
