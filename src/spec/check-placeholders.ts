import { payloadFields } from '../claude/contract/events.ts';
import { type CommonTool, REQUIRED_INPUT } from '../claude/contract/tools.ts';
import { didYouMean } from '../support/closest.ts';
import { exactNames } from './matchers.ts';
import { commandFields, FIELDS_VERSION, messageParts } from './placeholders.ts';
import { commandsOf, messageOf, type ResolvedRule, rulesOf } from './rules.ts';
import type { Spec } from './schema.ts';

function unknownField(name: string, { event, matcher }: ResolvedRule): string | undefined {
  const [top = '', key] = name.split('.');
  const known = payloadFields(event);
  const asText = `For the text itself, write \\{${name}}.`;
  if (!known.includes(top))
    return `{${name}} is no placeholder at ${event}.${didYouMean(top, known) || ` Its payload has ${known.join(', ')}.`} ${asText}`;
  // Tools have optional fields too, so only a near miss is surely wrong.
  const keys = (exactNames(matcher ?? '') ?? []).flatMap((tool) => REQUIRED_INPUT[tool as CommonTool] ?? []);
  const hint = top === 'tool_input' && key && !keys.includes(key) && didYouMean(key, keys);
  return hint ? `{${name}} is not in the input of ${matcher}.${hint}` : undefined;
}

export function* placeholderFaults(spec: Spec, rule: ResolvedRule): Generator<string | undefined> {
  const known = payloadFields(rule.event);
  const namesFile = known.includes('tool_input') || known.includes('file_path');
  for (const name of messageParts(messageOf(rule), spec).names)
    if (name !== 'match' && !(name === 'file' && namesFile)) yield unknownField(name, rule);
  for (const { name, within } of commandsOf(rule).flatMap((command) => commandFields(command, spec))) {
    if (within === 'code')
      yield `{${name}} stands where it would be run as code. Pass it as an argument, as in sh -c 'echo "$1"' sh {${name}}.`;
    else if (!within) yield unknownField(name, rule);
    else if (known.includes(name.split('.')[0] ?? ''))
      yield `{${name}} is inside quotes. Write it outside them, as in "Text: "{${name}}: it is quoted for you.`;
  }
}

/** A spec that states no format gets the one with fields, but only if that makes a difference to it. */
export function withVersion(spec: Spec): Spec {
  const later = { ...spec, version: FIELDS_VERSION } as const;
  const differs = (rule: ResolvedRule): boolean =>
    commandsOf(rule).some((command) => commandFields(command, later).length > 0) ||
    JSON.stringify(messageParts(messageOf(rule), later)) !== JSON.stringify(messageParts(messageOf(rule), spec));
  return spec.version === undefined && rulesOf(spec).some(differs) ? later : spec;
}
