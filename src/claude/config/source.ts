import { basename, dirname } from 'node:path';
import { UserError } from '../../support/user-error.ts';
import { type Checked, checkHooks, combined } from './check-hooks.ts';
import { checkHooksFile, checkManifest } from './check-plugin.ts';
import { checkSettings } from './check-settings.ts';
import { frontmatterDepth, parseFrontmatter } from './frontmatter.ts';
import { parseJson } from './json.ts';
import { nestingDepth } from './json-syntax.ts';
import type { Fault, Group, Source, SourceKind } from './model.ts';
import { strayHooks } from './stray-hooks.ts';
import { describeValue, isObject, type JsonObject } from './values.ts';

const DEPTH_LIMIT = 100;
/** In characters. Judging a matcher or an `if` takes more than linear time. */
const PATTERN_LIMIT = 10_000;

export const isFrontmatter = ({ kind }: Pick<Source, 'kind'>): boolean => kind === 'skill' || kind === 'agent';
export const isSettings = ({ kind }: Pick<Source, 'kind'>): boolean => kind !== 'plugin' && !isFrontmatter({ kind });
export const isManifest = ({ kind, file }: Pick<Source, 'kind' | 'file'>): boolean =>
  kind === 'plugin' && basename(file) === 'plugin.json';
export const nameOnDisk = ({ file }: Source): string =>
  basename(file) === 'SKILL.md' ? basename(dirname(file)) : basename(file, '.md');

/** Adds faults to a source. The first that skips the whole file becomes its `notLoaded` reason. */
export function withFaults(source: Source, more: readonly Fault[]): Source {
  const faults = [...more, ...source.faults];
  const fatal = faults.find(({ skips }) => skips !== 'entry');
  const notLoaded = fatal && { reason: fatal.cause, span: fatal.span ?? source.locate(fatal.path, fatal.part) };
  return { ...source, faults, notLoaded };
}

function checkObject(kind: SourceKind, file: string, value: JsonObject): Checked {
  if (kind === 'plugin') return isManifest({ kind, file }) ? checkManifest(value) : checkHooksFile(value);
  const hooks = checkHooks(value.hooks, ['hooks']);
  const strays = strayHooks(value);
  const alone = (fault: Fault): Fault => ({ ...fault, skips: 'entry' });
  if (isFrontmatter({ kind })) return combined([hooks, { groups: [], faults: strays.map(alone) }]);
  const checked = combined([{ groups: [], faults: [...strays, ...checkSettings(value)] }, hooks]);
  // In managed settings, Claude Code skips only the faulty entry.
  return kind === 'managed' ? { ...checked, faults: checked.faults.map(alone) } : checked;
}

function checkPatternLengths(file: string, groups: readonly Group[]): void {
  const patterns = groups.flatMap(({ matcher, handlers }) => [matcher, ...handlers.map(({ handler }) => handler.if)]);
  if (patterns.every((pattern = '') => pattern.length <= PATTERN_LIMIT)) return;
  const limit = `${PATTERN_LIMIT.toLocaleString('en')} characters`;
  throw new UserError(`${file} has a matcher or an "if" that is longer than the limit of ${limit}. Split it up.`);
}

/** Reads a text as Claude Code would, without I/O. `notLoaded` says why Claude Code would skip the file. */
export function parseSource(kind: SourceKind, file: string, rawText: string, pluginRoot?: string): Source {
  const text = rawText.replace(/^\uFEFF/, '');
  if ((isFrontmatter({ kind }) ? frontmatterDepth(text) : nestingDepth(text)) > DEPTH_LIMIT)
    throw new UserError(`${file} is nested deeper than the limit of ${DEPTH_LIMIT} levels. Flatten it.`);
  const { error, ...parsed } = isFrontmatter({ kind }) ? parseFrontmatter(text) : parseJson(text);
  const source: Source = { kind, file, text, ...parsed, groups: [], faults: [], pluginRoot };
  if (isObject(parsed.value)) {
    const { groups, faults } = checkObject(kind, file, parsed.value);
    checkPatternLengths(file, groups);
    return withFaults({ ...source, groups }, faults);
  }
  const cause = `it holds ${describeValue(parsed.value)}`;
  const advice = 'It must be an object: {"hooks": {…}}.';
  const fault = error ?? { kind: 'structure', skips: 'file', cause, advice, path: [] };
  return withFaults(source, [isManifest(source) ? { ...fault, skips: 'plugin' } : fault]);
}
