import { CONTEXT_CAP } from '../../src/claude/contract/limits.ts';
import { hideSecrets } from './secret-checks.ts';
import { cleanStart, clip } from './text.ts';

export interface Section {
  text: string;
  title?: string;
}

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const attribute = (name: string, value: string): string =>
  ` ${name}="${escaped(clip(value, 100)).replaceAll('"', '&quot;')}"`;

/** Tagged sections that name the hook. The text cannot close its tag, and the whole stays under Claude Code's cap. */
export function renderContext(hookName: string, sections: readonly Section[]): string {
  const close = '\n</hook-context>';
  const parts = sections.map(({ text, title }) => ({
    open: `<hook-context${attribute('hook', hookName)}${title ? attribute('title', title) : ''}>\n`,
    body: escaped(cleanStart(text.trim(), CONTEXT_CAP, hideSecrets)),
  }));
  let room = CONTEXT_CAP - parts.reduce((sum, { open }) => sum + open.length + close.length + 1, 0);
  // Shortest first, so that only the long sections are cut.
  for (const [index, part] of parts.toSorted((a, b) => a.body.length - b.body.length).entries()) {
    part.body = clip(part.body, Math.floor(room / (parts.length - index)));
    room -= part.body.length;
  }
  return clip(parts.map(({ open, body }) => open + body + close).join('\n'), CONTEXT_CAP);
}
