import { parseFrontmatter } from './frontmatter.ts';
import { parseJson } from './json.ts';
import type { Source, SourceKind } from './model.ts';

/** Reads a text as the host would, without I/O. `notLoaded` says why the host would skip the file. */
export function parseSource(kind: SourceKind, file: string, text: string, pluginRoot?: string): Source {
  const clean = text.replace(/^\uFEFF/, '');
  const { error, ...parsed } = (kind === 'skill' || kind === 'agent' ? parseFrontmatter : parseJson)(clean);
  return { kind, file, text: clean, ...parsed, pluginRoot, notLoaded: error };
}
