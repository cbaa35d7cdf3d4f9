import * as v from 'valibot';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { listed } from '../../support/listed.ts';
import type { Asker, ConditionDefinition } from '../definition.ts';
import { textMatching, withField } from '../derive/examples.ts';
import { pythonPattern } from '../languages/python-pattern.ts';
import { field, list, patternError, patternFault, text } from '../value-schemas.ts';

const schema = v.strictObject({ field, pattern: text, ignoreCase: v.optional(v.boolean()) });
type Argument = v.InferOutput<typeof schema>;

/** Syntax that jq's regular expressions lack, or read in another way than JavaScript's. */
const NOT_IN_JQ = /\\[uckp]|\[\^?\]|\(\?<[=!][^)]*[*+?{]|\[[^\]]*(\[:|&&)/;

async function ask({ event, choose, text }: Asker): Promise<Argument> {
  const own = Object.entries(EVENTS[event].sample).flatMap(([key, value]) =>
    typeof value === 'string' && !key.endsWith('_id') ? key : [],
  );
  const ofTools = ['command', 'file_path', 'content', 'new_string', 'url'].map((key) => `tool_input.${key}`);
  const fields = [...(isToolEvent(event) ? ofTools : []), ...own, 'cwd'];
  return {
    field: await choose('Which field?', fields, fields.includes('error') ? 'error' : (fields[0] ?? '')),
    pattern: await text('What should it hold? A regular expression, in any case.', 'TODO|FIXME', patternError),
    ignoreCase: true,
  };
}

export const matches: ConditionDefinition<Argument> = {
  schema,
  about: 'A payload field matches a regular expression.',
  order: 30,
  words: ({ field, pattern }) => `${field} matches /${pattern}/`,
  finds: 'the matching text',
  field: ({ field }) => field,
  faults: ({ pattern }) => [patternFault(pattern)],
  example({ field, pattern, ignoreCase }, holds) {
    const flags = ignoreCase ? 'i' : '';
    const value = holds
      ? textMatching(pattern, flags)
      : ['nothing special', '0', ''].find((each) => !new RegExp(pattern, flags).test(each));
    return value === undefined ? undefined : withField(field, value);
  },
  question: { position: 40, label: 'Some text of the event matches a pattern', ask },
  nodeFunction: { name: 'matches', module: 'text-conditions.ts' },
  node: ({ field, pattern, ignoreCase }, { call, literal }) =>
    call('input', literal(field), String(new RegExp(pattern, ignoreCase ? 'i' : ''))),
  python: ({ field, pattern, ignoreCase }, { call, literal }) =>
    call('matches', 'payload', literal(field), literal(pythonPattern(pattern, ignoreCase) as string)),
  bash: ({ field, pattern, ignoreCase }, { call }) => call('matches', field, pattern, ...(ignoreCase ? ['i'] : [])),
  unsupported: ({ pattern }, language) =>
    (language === 'bash' ? NOT_IN_JQ.test(pattern) : !pythonPattern(pattern)) && `the pattern /${pattern}/`,
};

export const lacks: ConditionDefinition<{ field: string; sections: string[] }> = {
  schema: v.strictObject({ field, sections: list }),
  about: 'A payload field has no heading for some of these sections.',
  order: 40,
  words: ({ field, sections }) => `${field} has no section ${listed(sections)}`,
  finds: 'the missing sections',
  field: ({ field }) => field,
  example: ({ field, sections }, holds) =>
    withField(field, holds ? 'Done.' : sections.map((section) => `## ${section}\nSome text.`).join('\n')),
  nodeFunction: { name: 'lacks', module: 'text-conditions.ts' },
  node: ({ field, sections }, { call, literal }) => call('input', literal(field), literal(sections)),
  python: ({ field, sections }, { call, literal }) => call('lacks', 'payload', literal(field), literal(sections)),
  bash: ({ field, sections }, { call }) => call('lacks', field, ...sections),
};
