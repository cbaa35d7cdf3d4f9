import * as v from 'valibot';
import { clip } from '../../../runtime/node/text.ts';
import { matches as findMatch, toolWords as findWords } from '../../../runtime/node/text-conditions.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { matches as takes } from '../../claude/contract/matcher.ts';
import { NEW_TEXT } from '../../claude/contract/tools.ts';
import { listed } from '../../support/listed.ts';
import type { Asker, ConditionDefinition } from '../definition.ts';
import { textMatching, withField } from '../derive/examples.ts';
import { pythonPattern } from '../languages/python-pattern.ts';
import { field, list, patternError, patternFault, text } from '../value-schemas.ts';
import type { RuleView } from '../views.ts';

const schema = v.strictObject({ field, pattern: text, ignoreCase: v.optional(v.boolean()) });
type Argument = v.InferOutput<typeof schema>;

/** Syntax that jq's regular expressions lack, or read in another way than JavaScript's. */
const NOT_IN_JQ = /\\[uckp]|\[\^?\]|\(\?<[=!][^)]*[*+?{]|\[[^\]]*(\[:|&&)/;

/** Each edit tool has its own name for the new text, so one of these names stands for that of each tool of the rule. */
function fieldsFor(field: string, { matcher, event }: RuleView): string {
  const isShared = matcher ? Object.values(NEW_TEXT).includes(field) : field === NEW_TEXT.Write;
  const others = Object.entries(NEW_TEXT).flatMap(([tool, own]) =>
    isShared && takes(matcher, event, tool) ? own : [],
  );
  return [...new Set([field, ...others])].join('|');
}

const unsupported = (pattern: string, language: string): string | false =>
  (language === 'bash' ? NOT_IN_JQ.test(pattern) : !pythonPattern(pattern)) && `the pattern /${pattern}/`;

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
  about:
    "A payload field matches a regular expression. `tool_input.content` also stands for Edit's and NotebookEdit's new text.",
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
  holdsFor: (payload, { field, pattern, ignoreCase }) =>
    findMatch(payload, field, new RegExp(pattern, ignoreCase ? 'i' : '')) !== undefined,
  question: { position: 40, label: 'Some text of the event matches a pattern', ask },
  nodeFunction: { name: 'matches', module: 'text-conditions.ts' },
  node: ({ field, pattern, ignoreCase }, { call, literal, rule }) =>
    call('input', literal(fieldsFor(field, rule)), String(new RegExp(pattern, ignoreCase ? 'i' : ''))),
  python: ({ field, pattern, ignoreCase }, { call, literal, rule }) =>
    call('matches', 'payload', literal(fieldsFor(field, rule)), literal(pythonPattern(pattern, ignoreCase) as string)),
  bash: ({ field, pattern, ignoreCase }, { call, rule }) =>
    call('matches', fieldsFor(field, rule), pattern, ...(ignoreCase ? ['i'] : [])),
  unsupported: ({ pattern }, language) => unsupported(pattern, language),
};

export const toolWords: ConditionDefinition<string> = {
  schema: text,
  about:
    "The tool's name matches a regular expression, as lower-case words: `mcp__jira__createIssue` is `create issue`.",
  order: 25,
  words: (pattern) => `the words of the tool's name match /${clip(pattern, 40)}/`,
  finds: 'the matching words',
  worksAt: isToolEvent,
  faults: (pattern) => [patternFault(pattern)],
  example(pattern, holds) {
    const words = holds ? textMatching(pattern) : ['other', 'get'].find((each) => !new RegExp(pattern).test(each));
    return words === undefined ? undefined : { payload: { tool_name: `mcp__example__${words.replaceAll(' ', '_')}` } };
  },
  holdsFor: (payload, pattern) => findWords(payload, new RegExp(pattern)) !== undefined,
  nodeFunction: { name: 'toolWords', module: 'text-conditions.ts' },
  node: (pattern, { call }) => call('input', String(new RegExp(pattern))),
  python: (pattern, { call, literal }) => call('tool_words', 'payload', literal(pythonPattern(pattern) as string)),
  bash: (pattern, { call }) => call('tool_words', pattern),
  unsupported,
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
