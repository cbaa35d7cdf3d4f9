import { payloadFields } from '../claude/contract/events.ts';
import { type CommonTool, REQUIRED_INPUT } from '../claude/contract/tools.ts';
import { closest, didYouMean } from '../support/closest.ts';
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

/** The names that would be placeholders in the format with fields. */
function namesInBraces(spec: Spec, rule: ResolvedRule): string[] {
  const later = { ...spec, version: FIELDS_VERSION } as const;
  const inCommands = commandsOf(rule).flatMap((command) => commandFields(command, later));
  return [...messageParts(messageOf(rule), later).names, ...inCommands.map(({ name }) => name)].filter(
    (name) => name !== 'match',
  );
}

/** A field of the event's payload, or an evident try at one. A short word is near some field by chance. */
function isMeantAsField(name: string, { event }: ResolvedRule): boolean {
  const [top = ''] = name.split('.');
  const known = ['file', ...payloadFields(event)];
  return known.includes(top) || top.startsWith('tool_') || (top.length > 5 && closest(top, known) !== undefined);
}

/** A spec that states no format is in the first, where braces are text, unless it names a field or escapes a brace. */
export function withVersion(spec: Spec): Spec {
  const usesFields = (rule: ResolvedRule): boolean =>
    /\\\{[a-z][\w.]*\}/.test(messageOf(rule)) || namesInBraces(spec, rule).some((name) => isMeantAsField(name, rule));
  return spec.version === undefined && rulesOf(spec).some(usesFields) ? { ...spec, version: FIELDS_VERSION } : spec;
}

/** For a spec that states no format: says which braces were taken as text. */
export function placeholderNotes(spec: Spec): string[] {
  const names = spec.version ? [] : rulesOf(spec).flatMap((rule) => namesInBraces(spec, rule));
  return [...new Set(names)].map(
    (name) =>
      `{${name}} stays as it is. Under \`version: ${FIELDS_VERSION}\`, braces name a payload field, and any other name is an error.`,
  );
}
