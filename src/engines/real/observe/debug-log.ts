// The debug log is the one place where Claude Code names every handler that it ran, on every event.

export interface Ending {
  /** The handler as Claude Code names it. */
  label: string;
  exitCode: number | null;
  /** How it ended, if not with an exit code. */
  how?: string;
  ms?: number;
}

export const BACKGROUND = 'moved to the background';
const ENDING = new RegExp(
  `^(?:Hooks: )?\\S+ \\[(.*)\\] (?:\\(plugin \\S+\\) )?(?:(?:finished|completed) with status (\\d+)|(failed to start|timed out|cancelled|${BACKGROUND}))(?:[^(]*\\((\\d+)ms\\))?$`,
  's',
);

/** An entry of several lines is written as a JSON string. */
function unquoted(entry: string): string {
  try {
    return entry.startsWith('"') ? JSON.parse(entry) : entry;
  } catch {
    return entry;
  }
}

export function logEntries(debugLog: string): string[] {
  return debugLog.split('\n').map((line) => unquoted(line.replace(/^\S+ \[\w+\] /, '')));
}

/** The command handlers' ends, in their order. */
export function commandEndings(entries: readonly string[]): Ending[] {
  return entries.flatMap((entry) => {
    const [, label, code, how, ms] = ENDING.exec(entry) ?? [];
    if (label === undefined || label === 'callback') return [];
    return [{ label, exitCode: code ? Number(code) : null, how, ms: ms ? Number(ms) : undefined }];
  });
}

/** Whether a label names this command. The log masks what looks like a secret. */
export function isLabelOf(label: string, command: string): boolean {
  const [start = '', ...rest] = label.split('[REDACTED]');
  return rest.length === 0 ? label === command : command.startsWith(start) && command.endsWith(rest.at(-1) ?? '');
}

/** On events outside the conversation, the log alone says that Claude Code rejected a handler's answer. */
export function loggedFailure(entries: readonly string[], label: string): string | undefined {
  return entries
    .map((entry) => /^(?:\(plugin \S+\) )?failed(?: to run)?: (.*)/.exec(entry.split(`${label}] `)[1] ?? '')?.[1])
    .find((cause) => cause !== undefined);
}
