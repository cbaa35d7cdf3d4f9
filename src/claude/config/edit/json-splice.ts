// Puts one member into a JSON object or list, or takes one out, and touches no other character.
import type { Node } from 'jsonc-parser';

/** A list item, or with `key` a property. */
export interface Member {
  key?: string;
  value: unknown;
  /** For a list item: the value as it was once written in this file. */
  text?: string;
}

/** How the file is laid out, so that new text looks like its neighbours. */
interface Style {
  lineEnd: string;
  indent: string;
  /** Whether a colon is followed by a space. */
  spaced: boolean;
}

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added: string = ''): string =>
  text.slice(0, from) + added + text.slice(to);

/** The indentation of a node that starts its line. */
function ownIndent(text: string, node: Node): string | undefined {
  let start = node.offset;
  while (/[ \t]/.test(text.charAt(start - 1))) start -= 1;
  return /[\r\n]/.test(text.charAt(start - 1)) ? text.slice(start, node.offset) : undefined;
}

function styleOf(text: string, node: Node): Style {
  if (node.parent) return styleOf(text, node.parent);
  const first = node.children?.[0];
  return {
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? '\n',
    indent: (first && ownIndent(text, first)) || '  ',
    spaced: text.charAt((first?.colonOffset ?? 0) + 1) === ' ',
  };
}

/** On several lines when `margin` is given. The text is UTF-8 with one character a byte, like the file's. */
function render({ key, value, text }: Member, style: Style, margin?: string): string {
  if (text) return Buffer.from(text.replace(/\r\n?|\n/g, style.lineEnd)).toString('latin1');
  const isTight = margin === undefined && !style.spaced;
  const label = key === undefined ? '' : `${JSON.stringify(key)}:${isTight ? '' : ' '}`;
  const json = JSON.stringify(value, null, isTight ? undefined : style.indent);
  const laidOut = margin === undefined ? json.replace(/\n\s*/g, ' ') : json.replaceAll('\n', style.lineEnd + margin);
  return Buffer.from(label + laidOut).toString('latin1');
}

/** Adds a member to a container that has some, at `index` or else at the end. */
export function insertMember(text: string, container: Node, member: Member, index: number = Infinity): string {
  const siblings = container.children ?? [];
  const neighbour = siblings[Math.max(0, Math.min(index, siblings.length) - 1)] as Node;
  const style = styleOf(text, container);
  const margin = ownIndent(text, neighbour);
  const comma = margin === undefined ? `,${style.spaced ? ' ' : ''}` : `,${style.lineEnd}${margin}`;
  const added = render(member, style, margin);
  return index === 0
    ? splice(text, neighbour.offset, neighbour.offset, added + comma)
    : splice(text, endOf(neighbour), endOf(neighbour), comma + added);
}

/** Gives an empty container its first member. `unfolded`: its closing bracket was moved to a new line. */
export function fillContainer(text: string, container: Node, member: Member): { text: string; unfolded: boolean } {
  const style = styleOf(text, container);
  const [start, end] = [container.offset + 1, endOf(container) - 1];
  const outer = container.parent ? ownIndent(text, container.parent) : '';
  if (outer === undefined) return { text: splice(text, start, start, render(member, style)), unfolded: false };
  const margin = outer + style.indent;
  const line = style.lineEnd + margin + render(member, style, margin);
  return /[\r\n]/.test(text.slice(start, end))
    ? { text: splice(text, start, start, line), unfolded: false }
    : { text: splice(text, end, end, line + style.lineEnd + outer), unfolded: true };
}

/** Undoes `insertMember` or `fillContainer`. `fold` moves the bracket of an emptied container back up. */
export function removeMember(text: string, container: Node, index: number, fold: boolean): string {
  const [previous, member, next] = [-1, 0, 1].map((step) => container.children?.[index + step]);
  if (!member) return text;
  if (previous) return splice(text, endOf(previous), endOf(member));
  if (next) return splice(text, member.offset, next.offset);
  const start = container.offset + 1;
  if (!fold) return splice(text, start, endOf(member));
  const lineBreak = text.slice(start, member.offset).search(/[\r\n]/);
  return splice(text, start + Math.max(0, lineBreak), endOf(container) - 1);
}
