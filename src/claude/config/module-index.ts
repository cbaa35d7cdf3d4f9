// The one file that a plugin names as its module when it holds hooks from `add --in-process`. It imports them and
// says when each fires, which makes it their settings file. It is read as text: nothing here runs it.

import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { loadParser } from '../../support/parsers.ts';
import { isEventName } from '../contract/events.ts';
import type { EventName } from '../contract/payloads.ts';
import { isFile } from './files.ts';
import type { Configuration, ConfiguredHandler, PluginModule } from './model.ts';

export const MODULE_INDEX = 'hookwright.module.mjs';

export interface ModuleEntry {
  /** Its file's name, beside the index. */
  script: string;
  event: EventName;
  matcher?: string;
}

// These patterns tolerate reformatting, such as by Prettier.
const TEXT = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`;
const IMPORT = /^import\s+(hook\d+)\s+from\s+["']\.\/([\w-]+\.mjs)["']/gm;
const ENTRY = new RegExp(
  String.raw`\{\s*hook:\s*(hook\d+),\s*event:\s*["'](\w+)["'](?:,\s*matcher:\s*(${TEXT}))?,?\s*\},?`,
  'g',
);
const COMMENT_LINE = /^[ \t]*\/\/.*/gm;

export function indexText(entries: readonly ModuleEntry[]): string {
  const scripts = [...new Set(entries.map(({ script }) => script))];
  const line = ({ script, event, matcher }: ModuleEntry): string => {
    const narrowing = matcher ? `, matcher: ${JSON.stringify(matcher)}` : '';
    return `    { hook: hook${scripts.indexOf(script) + 1}, event: "${event}"${narrowing} },`;
  };
  return [
    '// The hooks that run inside Claude Code (format 1). Hookwright rewrites this file: edit the hooks themselves.',
    ...scripts.map((script, at) => `import hook${at + 1} from "./${script}";`),
    'import { attach } from "./hookwright/module.mjs";',
    '',
    'export function register(on) {',
    ...(entries.length > 0 ? ['  attach(on, [', ...entries.map(line), '  ]);'] : ['  attach(on, []);']),
    '}',
    '',
  ].join('\n');
}

const scriptsIn = (text: string): Map<string | undefined, string | undefined> =>
  new Map(Array.from(text.matchAll(IMPORT), ([, name, script]) => [name, script]));

const unquoted = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code, plain) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : ({ n: '\n', r: '\r', t: '\t' }[plain as 'n'] ?? plain),
    );

export function indexEntries(text: string): ModuleEntry[] {
  const scripts = scriptsIn(text);
  return [...text.replace(COMMENT_LINE, '').matchAll(ENTRY)].flatMap(([, name, event, matcher]) => {
    const script = scripts.get(name);
    return script && isEventName(event) ? [{ script, event, ...(matcher && { matcher: unquoted(matcher) }) }] : [];
  });
}

/** The index with one hook left to fire. It still imports the others, since one that is broken stops them all. */
export function withOnly(text: string, script: string): string {
  const scripts = scriptsIn(text);
  return text.replace(ENTRY, (entry, name) => (scripts.get(name) === basename(script) ? entry : ''));
}

/** Empty when the file is missing. */
export const readIndex = (file: string): string => (isFile(file) ? readFileSync(file, 'utf8').trimStart() : '');

/** The scripts that an index imports, whether or not they fire. */
export function scriptsOfIndex(file: string): string[] {
  return [...scriptsIn(readIndex(file)).values()].map((script = '') => resolve(dirname(file), script));
}

/** The hooks of a module that Hookwright wrote, each as a handler whose command is its script. */
export function hooksOfModule({ source, path, file, state }: Omit<PluginModule, 'hooks'>): ConfiguredHandler[] {
  if (basename(file) !== MODULE_INDEX) return [];
  return indexEntries(readIndex(file)).map(({ script, event, matcher }) => {
    const handler = { type: 'command' as const, command: resolve(dirname(file), script) };
    return { source, path, event, matcher, handler, state, inModule: { file, script: handler.command } };
  });
}

/**
 * Where a script has an `import()`, for which Claude Code refuses its whole module. Comments and texts do not count.
 */
export function dynamicImportIn(text: string): number | undefined {
  const { tokenizer, tokTypes } = loadParser('acorn');
  if (!/\bimport\s*\(/.test(text)) return undefined;
  try {
    const tokens = [...tokenizer(text, { ecmaVersion: 'latest', sourceType: 'module' })];
    return tokens.find(({ type }, at) => type === tokTypes._import && tokens[at + 1]?.type === tokTypes.parenL)?.start;
  } catch {
    return undefined;
  }
}

/** The handlers from settings, and the hooks that run inside Claude Code. */
export function allHandlers({ handlers, modules }: Configuration): ConfiguredHandler[] {
  return [...handlers, ...modules.flatMap(({ hooks }) => hooks)];
}
