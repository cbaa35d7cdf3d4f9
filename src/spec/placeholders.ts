import { UserError } from '../support/user-error.ts';

/** In a command: the file that the tool names. */
export const FILE = '{file}';
/** In a message: what the rule's last condition found. */
export const MATCH = '{match}';

/** A quoted placeholder, any other quoted text or escape, or a bare placeholder. */
const PIECES = /(["'])\{file\}\1|"(?:\\.|[^"\\])*"|'[^']*'|\\.|\{file\}/gs;

/** The command as the runtimes take it: the file is the shell's `"$1"`, so that its name stays one word. */
export function withFileArgument(command: string): string {
  return command.replace(PIECES, (piece, quote) => {
    if (quote || piece === FILE) return '"$1"';
    if (piece.includes(FILE))
      throw new UserError(`In \`${command}\`, ${FILE} is inside quotes. Write it outside them: it is quoted for you.`);
    return piece;
  });
}
