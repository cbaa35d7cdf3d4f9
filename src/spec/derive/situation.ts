import { baseName } from '../../../runtime/node/paths.ts';
import type { ToolCall } from '../../../runtime/node/place.ts';
import { isObject } from '../../../runtime/node/text.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { PATTERN_SUBJECTS, parseRule } from '../../claude/contract/if-rule.ts';
import { matches } from '../../claude/contract/matcher.ts';
import { sampleToolInput } from '../../claude/contract/tool-samples.ts';
import { SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { testRule } from '../../engines/simulator/test-rule.ts';
import { holdsFor } from '../negated.ts';
import { needsFile, type ResolvedRule } from '../rules.ts';
import { EXAMPLE_PLACE, exampleFile, harmlessUseOf, type Situation, valueMatching, withField } from './examples.ts';

const TOOL_OF = { bash: 'Bash', write: 'Write', edit: 'Edit', read: 'Read' } as const;

/** Texts that may serve two conditions at once: the later one, the earlier one, and the two joined. */
function mixes(one: string, other: string): string[] {
  const joined = (a: string, b: string): string[] => [`${a} ${b}`, a + b, a.replace(/[^/]*$/, () => baseName(b))];
  return [...new Set([other, one, ...joined(one, other), ...joined(other, one)])];
}

const MOST_MERGES = 200;

/** The ways to lay one value over another. In the first, the later one wins each conflict. */
function merges(under: unknown, over: unknown): unknown[] {
  if (typeof under === 'string' && typeof over === 'string' && under !== over) return mixes(under, over);
  if (!isObject(under) || !isObject(over)) return [over];
  return Object.entries(over).reduce(
    (wholes, [key, value]) =>
      wholes
        .flatMap((whole) => merges(under[key], value).map((each) => ({ ...whole, [key]: each })))
        .slice(0, MOST_MERGES),
    [under],
  );
}

/** The payload of a situation, as far as conditions read it. */
export function exampleCall({ bash, write, edit, read, content, prompt, payload }: Situation): ToolCall {
  const file = write ?? edit ?? read;
  const file_path = file && (/^(\/|\{home\})/.test(file) ? file : `{project}/${file}`);
  const tool_name = bash !== undefined ? 'Bash' : read ? 'Read' : 'Write';
  const call = JSON.stringify({ tool_name, tool_input: { command: bash, file_path, content }, prompt, ...payload });
  return JSON.parse(call.replaceAll('{project}', EXAMPLE_PLACE.projectDir).replaceAll('{home}', EXAMPLE_PLACE.homeDir));
}

/** A tool's `tool_input` for this command, file and content. */
function inputFor(
  tool: string,
  { conditions }: ResolvedRule,
  parts: { bash?: string; file?: string; content?: string },
): object {
  const { bash, file, content } = parts;
  const path = file && (/^(\/|\{home\})/.test(file) ? file : `{project}/${file}`);
  const inShell = conditions.findLast(({ definition }) => definition.shellExample)?.definition.shellExample;
  if (inShell && file && SHELL_TOOLS.some((name) => name === tool)) return { command: bash ?? inShell(file, content) };
  if (tool === 'NotebookEdit') return { notebook_path: path, new_source: content };
  return tool === 'Grep' ? { path } : { command: bash, file_path: path, content };
}

/** Rewrites the situation as a call of a tool that the rule's matcher accepts. */
function forMatchingTool(situation: Situation, rule: ResolvedRule): Situation {
  const { bash, write, read, content, payload, ...rest } = situation;
  const hasFile = content !== undefined || rule.matcher === 'Edit' || needsFile(rule);
  const file = write ?? read ?? (hasFile ? 'example.txt' : undefined);
  const takes = (tool: string): boolean => matches(rule.matcher, rule.event, tool);
  const fileKeys: (keyof typeof TOOL_OF)[] = read ? ['read'] : file ? ['write', 'edit', 'read'] : [];
  const keys = bash === undefined ? fileKeys : (['bash'] as const);
  const key = payload?.tool_input ? undefined : keys.find((each) => takes(TOOL_OF[each]));
  if (key) return { [key]: bash ?? file, content, payload, ...rest };
  const tool = String(payload?.tool_name ?? (rule.matcher && valueMatching(rule.matcher)) ?? 'Bash');
  const given = { ...inputFor(tool, rule, { bash, file, content }), ...(payload?.tool_input as object) };
  const fields = Object.entries(given).filter(([, value]) => value !== undefined);
  const input = JSON.parse(JSON.stringify(sampleToolInput(tool)).replaceAll('"/project', '"{project}'));
  return {
    payload: {
      ...payload,
      tool_name: tool,
      ...(fields.length > 0 && { tool_input: { ...input, ...Object.fromEntries(fields) } }),
    },
    ...rest,
  };
}

/** What one condition, or the rule's `if`, asks of a situation. */
interface Demand {
  part: Situation | undefined;
  isMet?(situation: Situation): boolean;
}

function demandOfIf(text: string): Demand {
  const rule = parseRule(text);
  const { as, field = '' } = PATTERN_SUBJECTS.get(rule.tool) ?? {};
  const pattern = rule.pattern?.replace(/:\*$/, ' *');
  const site = { ...EXAMPLE_PLACE, configDir: '', pluginDirs: [], env: {} };
  const isMet = (situation: Situation): boolean =>
    testRule(rule, { ...exampleCall(situation), tool_name: rule.tool, cwd: site.cwd }, site) === 'yes';
  if (pattern === undefined) return { part: {} };
  if (as === 'path') return { part: { write: exampleFile([pattern], true) }, isMet };
  const part =
    as === 'command'
      ? { bash: harmlessUseOf(pattern) }
      : withField(`tool_input.${field}`, pattern.replaceAll('*', 'x'));
  return { part, isMet };
}

function completed(situation: Situation, rule: ResolvedRule): Situation {
  const { event, matcher } = rule;
  if (isToolEvent(event))
    return { event, ...forMatchingTool(situation, rule.if ? { ...rule, matcher: parseRule(rule.if).tool } : rule) };
  const field = EVENTS[event].matcher?.field;
  const value =
    matcher && (hasTrait(event, 'watchesFiles') ? `{project}/${matcher.split('|')[0]}` : valueMatching(matcher));
  return { event, ...situation, ...(field && value && { payload: { ...situation.payload, [field]: value } }) };
}

const NO_EXAMPLE = 'No example was found that meets all conditions at once. Make this one, and remove this line.';

/** A situation in which all of a rule's conditions hold, or all but the one at the place `failing`. */
export function situationFor(rule: ResolvedRule, more: Situation = {}, failing: number = -1): Situation | undefined {
  const demands = rule.conditions.map(({ definition, argument }, index): Demand => {
    const check = holdsFor(definition);
    return {
      part: definition.example(argument, index !== failing, rule.event),
      isMet: check && ((situation) => check(exampleCall(situation), argument) === (index !== failing)),
    };
  });
  if (rule.if) demands.unshift(demandOfIf(rule.if));
  if (demands.some(({ part }) => !part)) return undefined;
  const candidates = demands
    .reduce<unknown[]>(
      (wholes, { part }) => wholes.flatMap((whole) => merges(whole, part)).slice(0, MOST_MERGES),
      [more],
    )
    .map((each) => completed(each as Situation, rule));
  // A check that fails on its own example needs more than a payload, such as a repository.
  const checks = demands.filter(({ part = {}, isMet }) => demands.length > 1 && isMet?.(completed(part, rule)));
  const found = candidates.find((each) => checks.every(({ isMet }) => isMet?.(each)));
  return found ?? (failing < 0 ? { ...candidates[0], todo: NO_EXAMPLE } : undefined);
}
