import { UserError } from '../support/user-error.ts';
import type { SpecView } from './views.ts';

/** In a command: the file that the tool names. */
export const FILE = '{file}';
/** In a message: what the rule's last condition found. */
export const MATCH = '{match}';
/** From this format on, a payload field in braces is a placeholder. Before it, such braces are text. */
export const FIELDS_VERSION = 2;

type Versioned = Pick<SpecView, 'version'>;

const hasFields = ({ version = 1 }: Versioned): boolean => version >= FIELDS_VERSION;

const NAME = String.raw`[a-z]\w*(?:\.\w+)*`;
/** Not `${VAR}`, `{{name}}`, git's `@{u}` and `^{tree}`, curl's `%{code}` or Ruby's `#{name}`. */
const PLACEHOLDER = String.raw`(?<![$@^%#{\\])\{(${NAME})\}`;
const IN_MESSAGE = new RegExp(String.raw`(?<!\\)\{(match)\}|${PLACEHOLDER}`, 'g');
const ESCAPED = new RegExp(String.raw`\\(?=\{${NAME}\})`, 'g');

/** A message as its texts, and the names of the placeholders between them. */
export function messageParts(message: string, spec: Versioned): { texts: string[]; names: string[] } {
  const parts = message.split(hasFields(spec) ? IN_MESSAGE : /\{(match)\}/).filter((part) => part !== undefined);
  const texts = parts.filter((_, at) => at % 2 === 0);
  return {
    texts: hasFields(spec) ? texts.map((text) => text.replace(ESCAPED, '')) : texts,
    names: parts.filter((_, at) => at % 2 === 1),
  };
}

/** What the runtimes' `field` takes for a placeholder in a message. */
export const fieldPath = (name: string): string =>
  name === 'file' ? 'tool_input.file_path|tool_input.notebook_path|file_path' : name;

/** A quoted `{file}`, a field alone in double quotes, any other quoted text or escape, or a bare placeholder. */
const PIECES = new RegExp(
  String.raw`(["'])\{file\}\1|"\{(${NAME})\}"|"(?:\\.|[^"\\])*"|'[^']*'|\\.|\{file\}|${PLACEHOLDER}`,
  'gs',
);
/** The start of a command in which the next word is run as code. */
const BEFORE_CODE =
  /(\b((ba|z|da)?sh|python[\d.]*|node|perl|ruby|osascript) +-\w*[ce] +("[^"]*"|'[^']*'|\S)*|\b(eval|ssh) [^;|&\n]*|\(\([^)]*)$/;

interface CommandField {
  name: string;
  /** Where it stands, if that is no place for a word of text. */
  within?: 'quotes' | 'code';
}

/** The fields that a command names. In single quotes, only a dotted name is one: `{name}` there is jq's or awk's. */
export function commandFields(command: string, spec: Versioned): CommandField[] {
  if (!hasFields(spec)) return [];
  return [...command.matchAll(PIECES)].flatMap(({ 0: piece, 2: quoted, 3: bare, index }): CommandField[] => {
    const name = quoted ?? bare;
    if (name) return [{ name, ...(BEFORE_CODE.test(command.slice(0, index)) && { within: 'code' }) }];
    return [...piece.matchAll(new RegExp(PLACEHOLDER, 'g'))]
      .map(([, inner = '']): CommandField => ({ name: inner, within: 'quotes' }))
      .filter((field) => piece.startsWith('"') || field.name.includes('.'));
  });
}

/** The command as the runtimes take it. The file is `"$1"` and a field is a variable, so that each stays one word. */
export function shellCommand(command: string, spec: Versioned): string {
  return command.replace(PIECES, (piece, quote, quoted, bare) => {
    if (quote || piece === FILE) return '"$1"';
    if (piece.includes(FILE))
      throw new UserError(`In \`${command}\`, ${FILE} is inside quotes. Write it outside them: it is quoted for you.`);
    const name: string | undefined = quoted ?? bare;
    return name && hasFields(spec) ? `"$HOOKWRIGHT_FIELD_${name.replaceAll('.', '__')}"` : piece;
  });
}
