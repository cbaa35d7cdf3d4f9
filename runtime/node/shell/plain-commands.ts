// A strict grammar for conditions that approve: whatever it does not know, it refuses.

/** A word whose value is the same in every shell, but for `*` and `?`. */
export interface PlainWord {
  value: string;
  /** It has a `*` or a `?` outside quotes. */
  isGlob: boolean;
}

export interface PlainCommand {
  words: PlainWord[];
  redirects: { operator: string; target: PlainWord }[];
  /** It reads what the command before it prints. */
  isPiped: boolean;
}

const PIECE = /'[^']*'|"(?:[^"\\$`]|\\.|\$(?=[" |)]))*"|\\.|\{\}|[^\s;&|()<>'"\\$`{}[\]]/g;
const TOKEN = new RegExp(
  `[ \\t]*(?:(&&|\\|\\||[;|\\n()])|\\d?(>&|&>>?|>>?|<)(?![<>(|&])|#.*|((?:${PIECE.source})+)|$)`,
  'y',
);

function plainWord(text: string): PlainWord {
  const pieces = text.match(PIECE) ?? [];
  const values = pieces.map((piece) => {
    if (piece[0] === '"') return piece.slice(1, -1).replace(/\\([$`"\\])/g, '$1');
    return piece[0] === "'" ? piece.slice(1, -1) : piece.replace(/^\\/, '');
  });
  return { value: values.join(''), isGlob: pieces.some((piece) => piece === '*' || piece === '?') };
}

/**
 * The commands of a line that has only plain words, redirections, parentheses and `&&`, `||`, `;` and `|`.
 * Undefined for any other line: one with an expansion, an assignment, a here-document or a background job, say.
 */
export function plainCommands(line: string): PlainCommand[] | undefined {
  const commands: PlainCommand[] = [];
  let [depth, previous, operator] = [0, '\n', ''];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length; ) {
    const [token, separator, redirection, word] = TOKEN.exec(line) ?? [];
    if (token === undefined || (operator && !word)) return undefined;
    const endsCommand = previous === 'word' || previous === ')';
    if (separator) {
      if (separator === '\n' && !endsCommand) continue;
      const fits = separator === '(' ? !endsCommand : endsCommand || (separator === ')' && ';\n'.includes(previous));
      depth += separator === '(' ? 1 : separator === ')' ? -1 : 0;
      if (!fits || depth < 0) return undefined;
      previous = separator;
    } else if (word || redirection) {
      // `~` is the home, zsh reads a leading `=` as a program's path, and a first word may assign or negate.
      if (previous === ')' || /^[~=]/.test(word ?? '') || (!endsCommand && !/^[\w./-]+$/.test(word ?? '')))
        return undefined;
      if (!endsCommand) commands.push({ words: [], redirects: [], isPiped: previous === '|' });
      if (word && operator) commands.at(-1)?.redirects.push({ operator, target: plainWord(word) });
      else if (word) commands.at(-1)?.words.push(plainWord(word));
      [previous, operator] = ['word', redirection ?? ''];
    }
  }
  const isComplete = depth === 0 && !operator && ['word', ')', ';', '\n'].includes(previous);
  return isComplete && commands.length > 0 ? commands : undefined;
}
