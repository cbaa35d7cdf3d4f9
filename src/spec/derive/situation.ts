import { isObject } from '../../../runtime/node/text.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { matches } from '../../claude/contract/matcher.ts';
import { sampleToolInput } from '../../claude/contract/tool-samples.ts';
import { SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { needsFile, type ResolvedRule } from '../rules.ts';
import { type Situation, valueMatching } from './examples.ts';

const TOOL_OF = { bash: 'Bash', write: 'Write', edit: 'Edit', read: 'Read' } as const;

function merged(parts: readonly Situation[]): Situation {
  const whole: Record<string, unknown> = {};
  for (const [key, value] of parts.flatMap((part) => Object.entries(part))) {
    whole[key] = isObject(value) ? { ...(whole[key] as object), ...value } : value;
  }
  return whole;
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
  if (inShell && file && SHELL_TOOLS.some((name) => name === tool)) return { command: bash ?? inShell(file) };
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

/** A situation in which all of a rule's conditions hold, or all but the last. */
export function situationFor(rule: ResolvedRule, acts: boolean, more: Situation = {}): Situation | undefined {
  const { event, matcher, conditions } = rule;
  const parts = conditions.map(({ definition, argument }, index) =>
    definition.example(argument, acts || index < conditions.length - 1, event),
  );
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (isToolEvent(event)) return { event, ...forMatchingTool(merged([more, ...parts]), rule) };
  const field = EVENTS[event].matcher?.field;
  const value =
    matcher && (hasTrait(event, 'watchesFiles') ? `{project}/${matcher.split('|')[0]}` : valueMatching(matcher));
  return merged([{ event }, more, ...parts, field && value ? { payload: { [field]: value } } : {}]);
}
