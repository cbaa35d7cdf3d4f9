import { toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { stringify } from 'yaml';
import { caseSchema } from '../../../src/cases/case-schema.ts';
import { EVENT_NAMES } from '../../../src/claude/contract/events.ts';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { type ActionName, worksAt } from '../../../src/spec/actions.ts';
import { CONDITIONS, type ConditionName } from '../../../src/spec/conditions.ts';
import { actionsSchema, conditionsSchema, type Spec, specSchema } from '../../../src/spec/schema.ts';
import { code, fenced, table } from '../markdown.ts';

type Json = ReturnType<typeof toJsonSchema>;

export const EXAMPLE_SPECS: readonly Spec[] = [
  {
    name: 'no-commit-on-main',
    description: 'Keep commits off the main branch.',
    purpose: 'enforce',
    rules: [
      {
        at: 'PreToolUse',
        when: { runs: ['git commit'], prints: 'git branch --show-current | grep -x main' },
        do: { deny: 'This is the main branch. Make a branch first.' },
      },
    ],
    cases: [
      { name: 'deny a commit on main', git: true, bash: 'git commit -m x', expect: { verdict: 'block' } },
      {
        name: 'allow a commit on another branch',
        git: true,
        changes: { '.git/HEAD': 'ref: refs/heads/topic' },
        bash: 'git commit -m x',
        expect: { silent: true },
      },
      { name: 'leave other commands alone', git: true, bash: 'git status', expect: { silent: true } },
    ],
  },
  {
    name: 'schema-reminder',
    purpose: 'context',
    rules: [
      {
        at: 'PostToolUse',
        when: { path: ['*.prisma'] },
        do: { context: '{match} changed. The client is stale until `npx prisma generate` runs.' },
      },
    ],
  },
];

function shapeOf(json: Json): string {
  if (json.const !== undefined) return String(json.const);
  if (json.enum) return json.enum.join(' | ');
  if (json.anyOf) return json.anyOf.map((each) => shapeOf(each as Json)).join(' | ');
  if (json.type === 'array') return 'list';
  if (!json.properties) return { string: 'text', object: 'map' }[String(json.type)] ?? String(json.type ?? 'any');
  const keys = Object.keys(json.properties).map((key) => (json.required?.includes(key) ? key : `${key}?`));
  return `{${keys.join(', ')}}`;
}

function keyRows(schema: GenericSchema, ...without: string[]): [key: string, shape: string, about: string][] {
  return Object.entries(toJsonSchema(schema, { errorMode: 'ignore' }).properties ?? {})
    .filter(([key]) => !without.includes(key))
    .map(([key, json]) => [key, code([shapeOf(json as Json)]), (json as Json).description ?? '']);
}

function eventsWhere(holds: (event: EventName) => boolean = () => true): string {
  const [yes, no] = [EVENT_NAMES.filter(holds), EVENT_NAMES.filter((event) => !holds(event))];
  return no.length === 0 ? 'any' : no.length < yes.length ? `any but ${no.join(', ')}` : yes.join(', ');
}

export function specPage(): string {
  const head = ['Key', 'Value', 'Meaning'];
  const conditions = keyRows(conditionsSchema).map((row) => {
    const facts = CONDITIONS[row[0] as ConditionName];
    return [...row, facts.finds, eventsWhere(facts.worksAt)];
  });
  const actions = keyRows(actionsSchema).map((row) => [
    ...row,
    eventsWhere((event) => worksAt(row[0] as ActionName, event)),
  ]);
  return `# The spec of a custom hook

YAML or JSON, for \`add --spec\`. A rule has \`at\` (an event), an optional \`matcher\` and \`if\`, optional conditions under \`when\`, which must all hold, and one action under \`do\`. What these cannot say is a \`scaffold\`, whose body you write.

${EXAMPLE_SPECS.map((spec) => fenced('yaml', stringify(spec, { lineWidth: 0 }))).join('\n\n')}

${table(head, keyRows(specSchema, '$schema'))}

The purpose sets what happens on failure. \`enforce\` blocks on its own error. \`gate\` is for Stop and SubagentStop, and lets the turn end. \`assist\`, \`context\` and \`track\` never get in the way.

## Conditions

Under \`not\`, none of the conditions may hold: \`when: {path: ['*.md'], not: {path: [docs/]}}\`. The \`allow\` list does not apply there.

${table([...head, '`{match}`', 'Events'], conditions)}

## Actions

${table([...head, 'Events'], actions)}

## Placeholders

| Placeholder | Is | Works in |
|---|---|---|
| \`{match}\` | What the last of the rule's conditions in the table above found, apart from those under \`not\` | Messages |
| \`{file}\` | The file that the tool names | Messages and commands |
| \`{tool_name}\`, \`{tool_input.command}\` | That field of the payload; empty if it is absent | Messages, up to 2,000 characters, and commands |

In a command each becomes one quoted word, so write it outside quotes: \`notify-send "Claude: "{message}\`. It is refused where it would be run as code, as after \`sh -c\`. An unknown placeholder is an error under \`version: 2\`, and in a spec that names or misspells a field; in any other it is text. \`\\{name}\`, \`\${VAR}\`, JSON, and \`'{name}'\` in a command stay as they are; so does every field under \`version: 1\`.

## Starting less often

A rule's \`if\`, such as \`Bash(git *)\`, goes on the handler, so that other calls start no process. Rules at one event share it. It can miss a command inside \`sh -c\` or a script, and lets through what Claude Code cannot judge, so a decision still needs \`when\`.

## Cases

Give at least one on which the hook acts, and a near miss on which it is silent. They are kept beside the script, in NAME.cases.yaml.

${table(head, keyRows(caseSchema, 'expect'))}

Under \`expect\`:

${table(head, keyRows(caseSchema.entries.expect))}`;
}
