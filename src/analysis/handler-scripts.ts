// Which scripts a handler runs.

import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFile } from '../claude/config/files.ts';
import type { ConfiguredHandler } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { withPlainPython } from '../claude/contract/python-line.ts';
import { MEGABYTE } from '../support/read-text.ts';
import { filesStartedBy } from './analyse-handlers.ts';

const WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"';&|<>()])+/g;
const PROJECT = /\$\{CLAUDE_PROJECT_DIR(?::?-[^}]*)?\}|\$(?:env:)?CLAUDE_PROJECT_DIR\b|\$PWD\b|\$\{PWD\}/g;
const TOP_OF_REPOSITORY = /\$\((?:pwd|git rev-parse --show-toplevel[^)]*)\)|`git rev-parse --show-toplevel`/g;

/** Quoted text comes both whole and split, since it may be a path with a space or the script of `sh -c`. */
function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).flatMap((word) => {
    const bare = word.replace(/"([^"]*)"|'([^']*)'|\\([ ()])/g, '$1$2$3');
    return bare !== word && /\s/.test(bare) ? [bare, ...wordsIn(bare)] : [bare];
  });
}

/** The words of a command handler, read generously: a broken command line must still lead to its script. */
export function wordsOf({ handler }: Pick<ConfiguredHandler, 'handler'>): string[] {
  if (handler.type !== 'command') return [];
  const parts = [withPlainPython(handler.command), ...(handler.args ?? [])].map((part) =>
    part.replace(TOP_OF_REPOSITORY, '${CLAUDE_PROJECT_DIR}'),
  );
  return [...new Set(parts.flatMap((part) => [...wordsIn(part), part]))];
}

/** Where Python looks for a module, such as `tools.guard`. */
export function filesOfModule(name: string): string[] {
  const path = name.replaceAll('.', '/');
  return [`${path}.py`, `${path}/__init__.py`, `${path}/__main__.py`];
}

/** The absolute paths that a handler's words could stand for. Most do not exist. */
export function namedPaths(configured: ConfiguredHandler, site: Site): string[] {
  const words = wordsOf(configured).map((word) =>
    word
      .replace(/^-*\w[\w-]*=/, '')
      .replace(PROJECT, () => site.projectDir)
      .replace(/\$\{?CLAUDE_PLUGIN_ROOT\}?/g, () => configured.source.pluginRoot ?? site.projectDir)
      .replace(/\$\{?CLAUDE_CONFIG_DIR(?:(?::?-[^}]*)?\})?/g, () => site.configDir)
      .replace(/^~(?=\/)|\$HOME\b|\$\{HOME\}/g, () => site.homeDir),
  );
  const entered = words.filter((_, at) => words[at - 1] === 'cd' || words[at - 1] === '--directory');
  const bases = [site.projectDir, ...entered.map((folder) => resolve(site.projectDir, folder))];
  const modules = words.filter((word, at) => words[at - 1] === '-m' && /^\w[\w.]*$/.test(word)).flatMap(filesOfModule);
  return [...new Set(bases.flatMap((base) => [...words, ...modules].map((word) => resolve(base, word))))];
}

/**
 * The existing files that a handler's command line names, in order: those that the interpreter sees it start, and
 * those that any of its words could stand for, since it may be broken or use a program that is not followed.
 */
export function namedFiles(configured: ConfiguredHandler, site: Site): string[] {
  return [...new Set([...namedPaths(configured, site), ...filesStartedBy(configured, site)])].filter(isFile);
}

/** A script's text, or nothing for a file too large to be one. */
export function scriptText(file: string): string {
  return statSync(file).size < MEGABYTE ? readFileSync(file, 'utf8') : '';
}

/** The same without comment lines. */
export const scriptCode = (file: string): string => scriptText(file).replace(/^\s*(#|\/\/).*/gm, '');
