// Why a matcher on a tool event, or a part of it, selects no tool. Several rules share the answer.

import { isSafeToTry } from '../../../../analysis/safe-matcher.ts';
import { placeOf } from '../../../../analysis/source-positions.ts';
import type { Configuration } from '../../../../claude/config/model.ts';
import { isFrontmatter } from '../../../../claude/config/source.ts';
import { EVENTS } from '../../../../claude/contract/events.ts';
import { matches, parseMatcher } from '../../../../claude/contract/matcher.ts';
import type { EventName } from '../../../../claude/contract/payloads.ts';
import type { Edit, Problem, Severity } from '../../../rule.ts';
import { isMcpTool, TOOL_NAMES, toolNameFault } from '../../../tool-names.ts';
import { insertedAfter } from '../../member-edits.ts';
import { alternativesOf, requiredText } from './regex-parts.ts';
import { groupsOf, type PlacedGroup, rewrite } from './walk-config.ts';

type Kind = 'syntax' | 'input' | 'tool' | 'mcp';

interface PartFault {
  kind: Kind;
  /** The text after the part in a message. */
  words: string;
  /** Whether no tool, however new, can match. */
  certain: boolean;
  /** The tool that it stands for. */
  meant?: string;
  /** The part as it should be, where that is beyond doubt. */
  corrected?: string;
}

const SAMPLE_TOOLS = [...TOOL_NAMES, 'mcp__server__tool'];
const RULE_START = new RegExp(`^\\^?(${TOOL_NAMES.join('|')})\\\\?[(:]`, 'i');
const TOOL_THEN_MORE = new RegExp(`^\\^?(${TOOL_NAMES.join('|')})(\\.[*+]|\\\\s| )`);
const FILE_PATTERN = /^\*+[./]|\\\.\w|\/\*/;

function aboutInput(tool: string = 'Bash'): PartFault {
  const example = /^(bash|powershell)$/i.test(tool) ? 'git push *' : '*.ts';
  const name = toolNameFault(tool)?.meant ?? tool;
  const advice = `Make the matcher "${name}", and narrow the handler with an "if" such as "${name}(${example})".`;
  return { kind: 'input', certain: true, words: `is tested against the tool's name alone, not its input. ${advice}` };
}

const syntax = (words: string): PartFault => ({ kind: 'syntax', certain: true, words });
const mcp = (words: string, certain: boolean = true): PartFault => ({ kind: 'mcp', certain, words });
const MCP_FORM = 'is not how MCP tools are named. Write mcp__SERVER__TOOL, or mcp__SERVER__.* for a whole server.';

function nameFault(name: string): PartFault | undefined {
  const words = name.split(/ +/);
  if (words.length > 1 && words.every((word) => TOOL_NAMES.includes(word) || /^or$/i.test(word)))
    return syntax('is read as one name. Separate names with |.');
  if (words.length > 1 && TOOL_NAMES.includes(words[0] as string)) return aboutInput(words[0]);
  if (isMcpTool(name)) return undefined;
  if (/^mcp__./.test(name)) {
    const corrected = `${name.replace(/_+$/, '')}__.*`;
    return { ...mcp(`must be a tool's whole name. For all of the server's tools, write ${corrected}`), corrected };
  }
  if (/^mcp/i.test(name)) return mcp(MCP_FORM);
  if (/^(all|any)$/i.test(name)) return syntax('is read as the name of a tool. For every tool, write "*".');
  const fault = toolNameFault(name);
  const corrected = fault?.kind === 'spelling' ? fault.meant : undefined;
  return fault && { ...fault, kind: 'tool', certain: fault.kind !== 'unknown', corrected };
}

function mcpPatternFault(pattern: string): PartFault | undefined {
  if (/^\^?mcp__[^_.*[(\\]+(_[^_.*[(\\]+)*\$$/.test(pattern)) return mcp(MCP_FORM);
  if (/_\*_*[a-z]/i.test(pattern)) return mcp('is a regular expression, where * repeats the _. Write .*', false);
  return /^\^?(mcp(_[a-z]|-)|MCP|Mcp)/.test(pattern) ? mcp(MCP_FORM) : undefined;
}

function patternFault(pattern: string): PartFault | undefined {
  if (!isSafeToTry(pattern) || SAMPLE_TOOLS.some((tool) => new RegExp(pattern).test(tool))) return undefined;
  const required = requiredText(pattern);
  if (RULE_START.test(pattern)) return aboutInput(RULE_START.exec(pattern)?.[1]);
  if (/^\s|\s$/.test(pattern) || /[,;{]/.test(required))
    return syntax('is part of a regular expression, where spaces and commas count. Join names with | alone.');
  if (/^\/.*\/[a-z]*$|^\/\^?\w+$|^\w+\$?\/i?$/.test(pattern))
    return syntax('has slashes, which count as text. Leave them out.');
  if (/^\^?mcp/i.test(pattern) && /[:/ ]|\\\./.test(required)) return mcp(MCP_FORM);
  if (TOOL_THEN_MORE.test(pattern)) return aboutInput(TOOL_THEN_MORE.exec(pattern)?.[1]);
  if (FILE_PATTERN.test(required) || /^\.[a-z]{1,4}$/.test(pattern)) return aboutInput('Edit');
  if (/[ :/"'=!&]|\\s/.test(required)) return aboutInput();
  if (/mcp|__/i.test(pattern)) return mcpPatternFault(pattern);
  const core = pattern.replace(/^\^|\$$|\.[*+]|\\b|\*$/g, '');
  const fault = /^\w+$/.test(core) ? toolNameFault(core) : undefined;
  // Unless it is anchored, a word in lower case may be meant for MCP tools.
  if (pattern.startsWith('.') && fault?.kind !== 'spelling') return undefined;
  const certain = pattern.startsWith('^') && fault !== undefined && fault.kind !== 'unknown';
  return { kind: 'tool', certain, meant: fault?.meant, words: fault?.words ?? 'fits no built-in tool. Name one.' };
}

function brokenRegexFault(text: string, error: string): PartFault {
  const rule = text.split('|').find((part) => RULE_START.test(part));
  if (rule || FILE_PATTERN.test(text)) return aboutInput(rule ? RULE_START.exec(rule)?.[1] : 'Edit');
  const advice = text.includes('(?i)') ? 'JavaScript has no (?i): spell the names exactly.' : 'For any text, write .*';
  return syntax(`is not a valid regular expression (${error.replace(/^.*: /, '')}). ${advice}`);
}

/** Each part of a matcher, with its fault if it has one. */
type Parts = [part: string, fault: PartFault | undefined][];

function judge(text: string, event: EventName): Parts {
  const matcher = parseMatcher(text, event);
  if (matcher.kind === 'invalid') return [[text, brokenRegexFault(text, matcher.error)]];
  if (matcher.kind === 'regex') return alternativesOf(text).map((part) => [part, patternFault(part)]);
  if (matcher.kind === 'all') return [];
  if (matcher.names.length === 0) return [[text, syntax('names nothing. For every tool, write "*".')]];
  return matcher.names.map((name) => [name, nameFault(name)]);
}

/** A pattern would turn a whole list of names into a regular expression, so it replaces only a lone name. */
function correctionsOf(parts: Parts): Map<string, string> {
  const fixable = parts.filter(
    ([part, fault]) => !part.includes(' ') && (fault?.kind === 'tool' || parts.length === 1),
  );
  return new Map(fixable.flatMap(([part, fault]) => (fault?.corrected ? [[part, fault.corrected]] : [])));
}

/** Splits a matcher such as `Bash(git push *)` into the tool's name and an `if` on each handler. */
function ruleMovedToIf({ source, path, matcher = '', handlers }: PlacedGroup): Edit[] | undefined {
  const tool = /^(\w+)\([^|()\\]+\)$/.exec(matcher)?.[1] ?? '';
  const isFree = handlers.length > 0 && handlers.every(({ handler }) => !('if' in handler));
  if (!TOOL_NAMES.includes(tool) || !isFree || isFrontmatter(source) || matcher.includes('.*')) return undefined;
  const added = handlers.map((entry) =>
    insertedAfter({ ...placeOf(source, entry.path), length: 1 }, `"if": ${JSON.stringify(matcher)}`),
  );
  return [{ ...placeOf(source, [...path, 'matcher']), replacement: `"${tool}"` }, ...added];
}

/** The problems of one kind in the matchers of tool events. */
export function* toolMatcherProblems(configuration: Configuration, kind: Kind): Iterable<Problem> {
  const judged = new Map<string, Parts>();
  for (const group of groupsOf(configuration)) {
    const { source, path, event, matcher } = group;
    if (!matcher || EVENTS[event].matcher?.field !== 'tool_name') continue;
    const parts = judged.get(matcher) ?? judge(matcher, event);
    judged.set(matcher, parts);
    const corrections = correctionsOf(parts);
    const corrected = matcher.replace(/[^|, ]+/g, (name) => corrections.get(name) ?? name);
    const isDead = parts.every(([, fault]) => fault);
    for (const [part, fault] of parts) {
      if (fault?.kind !== kind) continue;
      const isSpare = !isDead && fault.meant && isSafeToTry(matcher) && matches(matcher, event, fault.meant);
      const severity: Severity = isSpare ? 'info' : parts.every(([, each]) => each?.certain) ? 'error' : 'warning';
      const consequence = isDead ? 'This matcher selects no tool' : 'A part of this matcher selects no tool';
      const isFixable = !isSpare && corrections.has(part);
      const isPlainName = !isSpare && /^[\w|]+$/.test(matcher);
      const renamed = matcher.replace(/\w+/g, (name) => (name === part && fault.meant) || name);
      const renaming = isPlainName && renamed !== matcher && rewrite(source, [...path, 'matcher'], renamed);
      yield {
        at: placeOf(source, [...path, 'matcher']),
        message: `${consequence}: "${part}" ${fault.words}`,
        severity,
        fix: isFixable ? rewrite(source, [...path, 'matcher'], corrected) : undefined,
        unsafeFix: renaming ? [renaming] : ruleMovedToIf(group),
      };
    }
  }
}
