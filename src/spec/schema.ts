import * as v from 'valibot';
import { caseSchema } from '../cases/case-schema.ts';
import { EVENT_NAMES } from '../claude/contract/events.ts';
import { about } from '../support/schema.ts';
import { ACTION_NAMES, ACTIONS, type Actions } from './actions.ts';
import { CONDITION_NAMES, CONDITIONS, type Conditions } from './conditions.ts';
import { FIELDS_VERSION } from './placeholders.ts';
import { list, text } from './value-schemas.ts';

const PURPOSES = ['enforce', 'gate', 'assist', 'context', 'track'] as const;

/** An object with one optional key for each definition. */
function schemaOf<Arguments>(
  names: readonly (keyof Arguments)[],
  definitions: Record<keyof Arguments, { schema: v.GenericSchema; about: string }>,
  more: v.ObjectEntries = {},
): v.GenericSchema<Partial<Arguments>> {
  const entries = names.map((name) => [name, about(definitions[name].schema, definitions[name].about)]);
  return v.strictObject({ ...Object.fromEntries(entries), ...more }) as v.GenericSchema<Partial<Arguments>>;
}

export const conditionsSchema = schemaOf<Conditions>(CONDITION_NAMES, CONDITIONS);
const whenSchema: v.GenericSchema<Partial<Conditions> & { not?: Partial<Conditions> }> = schemaOf<Conditions>(
  CONDITION_NAMES,
  CONDITIONS,
  { not: about(conditionsSchema, 'None of these may hold.') },
);
export const actionsSchema = schemaOf<Actions>(ACTION_NAMES, ACTIONS);

const ruleSchema = v.strictObject({
  at: v.picklist(EVENT_NAMES),
  matcher: about(text, 'Default: the tools that the conditions are about, or everything.'),
  if: about(text, 'A permission rule, such as Bash(git *). Claude Code starts the hook only for calls that fit it.'),
  when: about(whenSchema, 'All of these must hold. Default: always.'),
  do: v.pipe(
    actionsSchema,
    v.check((actions) => Object.keys(actions).length === 1, 'must hold exactly one action.'),
  ),
});

export const specSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: about(v.picklist([1, FIELDS_VERSION]), 'The format version. In 1, a payload field in braces is plain text.'),
  name: v.pipe(
    v.string(),
    v.regex(
      /^[A-Za-z0-9][\w-]{0,63}$/,
      'must be up to 64 letters, digits, hyphens and underscores, such as no-prod-deploy.',
    ),
  ),
  description: about(text, 'One sentence, for the top of the script.'),
  purpose: v.picklist(PURPOSES),
  fail: about(v.picklist(['open', 'closed']), 'On its own error. Default: closed for enforce, otherwise open.'),
  timeout: about(v.pipe(v.number(), v.minValue(1), v.maxValue(3600)), 'Seconds.'),
  async: about(v.boolean(), 'Run in the background. Only for tracking, which decides nothing.'),
  launcher: about(
    list,
    "What starts the script. Default: its interpreter. [uv, run], [poetry, run] or [pdm, run] gives a Python hook the project's packages.",
  ),
  allow: about(v.array(text), 'Exceptions: command patterns, globs or texts, as the conditions take them.'),
  tryIt: about(text, 'A harmless way to trigger the hook, for the next steps.'),
  rules: v.pipe(
    v.array(ruleSchema),
    v.minLength(1),
    v.description('At each event, the first rule whose conditions hold acts.'),
  ),
  cases: about(v.array(caseSchema), 'Default: derived from the rules, where they allow it.'),
});

export type Spec = v.InferOutput<typeof specSchema>;
export type SpecRule = Spec['rules'][number];
export type Purpose = Spec['purpose'];
