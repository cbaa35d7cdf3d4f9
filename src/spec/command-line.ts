import { UserError } from '../support/user-error.ts';

export const FILE = '{file}';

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
