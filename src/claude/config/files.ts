import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readDraftOrFile } from '../../support/drafts.ts';
import { MEGABYTE } from '../../support/read-text.ts';
import { UserError } from '../../support/user-error.ts';
import { hasFrontmatterHooks } from './frontmatter.ts';
import type { Source, SourceKind } from './model.ts';
import { isFrontmatter, isManifest, isSettings, parseSource, withFaults } from './source.ts';

/** Claude Code's own limit for a settings file. */
export const SIZE_LIMIT = 2 * MEGABYTE;

/** Follows links. A device or a pipe is no file, so nothing here waits or reads without end. */
export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The paths in a folder, sorted; none if it is absent. */
export function pathsIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  return names.map((name) => join(folder, name));
}

/** The Markdown files under a folder, at any depth. */
export function markdownUnder(folder: string, seen: Set<string> = new Set()): string[] {
  if (!isFolder(folder) || seen.has(realpathSync(folder))) return [];
  seen.add(realpathSync(folder));
  return pathsIn(folder).flatMap((path) => (path.endsWith('.md') ? [path] : markdownUnder(path, seen)));
}

/** A folder and each one above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** Reads a JSON file in which Claude Code keeps its state. A broken one counts as absent, as it does there. */
export function readRecord(file: string): unknown {
  try {
    return isFile(file) ? JSON.parse(readFileSync(file, 'utf8').trimStart()) : undefined;
  } catch {
    return undefined;
  }
}

/** The file as a source: none if it is absent, or is Markdown without hooks. */
export function readSource(kind: SourceKind, file: string, pluginRoot?: string): Source[] {
  if (!isFile(file)) return [];
  if (statSync(file).size > SIZE_LIMIT)
    throw new UserError(`${file} is larger than the limit of ${SIZE_LIMIT / MEGABYTE} MB. Make it smaller.`);
  const bytes = readDraftOrFile(file);
  // Which encodings load is a fact about Claude Code: UTF-16 in settings only, and no byte-order mark in hooks.json.
  const text = bytes.toString(isSettings({ kind }) && bytes[0] === 0xff ? 'utf16le' : 'utf8');
  if (isFrontmatter({ kind }) && !hasFrontmatterHooks(text)) return [];
  const source = parseSource(kind, file, text, pluginRoot);
  const isUtf16 = text.includes('\0');
  if (!isUtf16 && !(text.startsWith('\uFEFF') && kind === 'plugin' && !isManifest(source))) return [source];
  const cause = isUtf16 ? 'it is not saved as UTF-8' : 'it starts with a byte-order mark';
  const advice = 'Save it as UTF-8 without a byte-order mark.';
  const span = { line: 1, column: 1, offset: 0, length: 1 };
  const readable = isUtf16 ? { ...source, faults: [] } : source;
  return [withFaults(readable, [{ kind: 'syntax', skips: 'file', cause, advice, path: [], span }])];
}

/** The skills, commands and agents with hooks in a `.claude` folder or a plugin. */
export function componentSources(folder: string, pluginRoot?: string): Source[] {
  const skills = pathsIn(join(folder, 'skills')).map((skill) => join(skill, 'SKILL.md'));
  return [
    ...[...skills, ...markdownUnder(join(folder, 'commands'))].flatMap((file) => readSource('skill', file, pluginRoot)),
    ...markdownUnder(join(folder, 'agents')).flatMap((file) => readSource('agent', file, pluginRoot)),
  ];
}
