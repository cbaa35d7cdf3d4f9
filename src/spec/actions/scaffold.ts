import { DECISIONS } from '../../claude/contract/decisions.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { canStop } from '../can-stop.ts';
import type { ScriptAction } from '../definition.ts';
import { consequence } from '../derive/expectations.ts';
import { commentLines } from '../languages/comment-lines.ts';
import type { Writer } from '../languages/writer.ts';
import { text } from '../value-schemas.ts';

/** How each language comments, reads a payload field, gives a decision, and gives none. */
const NODE = { mark: '//', field: (name: string) => `input.${name}`, verb: 'Return', parens: '()', nothing: 'nothing' };
const PYTHON = { ...NODE, mark: '#', field: (name: string) => `payload["${name}"]`, nothing: 'None' };
const BASH = { mark: '#', field: (name: string) => `"$(field ${name})"`, verb: 'Call', parens: '', nothing: 'pass' };

/** The comment in place of the body: what to write, what it can read and what it can decide. */
function comment(purpose: string, { rule: { event }, decision }: Writer, syntax: typeof NODE): string[] {
  const { mark, field, verb, parens, nothing } = syntax;
  const { sample, plainStdout } = EVENTS[event];
  const kinds = [...DECISIONS[event], ...(plainStdout === 'path' ? ['output'] : [])];
  const answers = kinds.map((kind) => decision(kind) + parens).join(', ');
  return [
    `TODO: ${purpose}`,
    `Read ${Object.keys(sample).map(field).join(', ')}.`,
    answers ? `${verb} ${answers}, or ${nothing} for no objection.` : `${event} acts on no decision.`,
  ].flatMap((sentence) => commentLines(sentence).map((line) => `${mark} ${line}`));
}

export const scaffold: ScriptAction<string> = {
  schema: text,
  about: 'A typed body for you to write. The text says what it should do.',
  words: (purpose) => `run the body that you write (${purpose})`,
  claudeReads: () => '<whatever your body says>',
  example: (purpose, { event }, spec) => ({
    given: { todo: `Write the body (${purpose}), make this a case that it must act on, and remove this line.` },
    expect:
      ['enforce', 'gate'].includes(spec.purpose) && canStop(event) ? consequence(event, { verdict: 'block' }) : {},
  }),
  idleExample: {},
  question: {
    position: 110,
    label: 'Run code that I write',
    hint: 'to rewrite the call, for instance',
    aim: 'any',
    ask: ({ request }) => request.sentence,
  },
  isAsync: true,
  node: (purpose, writer) => comment(purpose, writer, NODE),
  python(purpose, writer) {
    const parsesShell = writer.rule.conditions.some(({ definition }) => definition.parsesShell);
    const helpers = ['run_command', 'output', ...(parsesShell ? ['commands_in'] : [])];
    return [
      ...comment(purpose, writer, PYTHON),
      `# Also imported: ${helpers.map((name) => `${writer.use(name)}()`).join(', ')}.`,
      'return None',
    ];
  },
  bash: (purpose, writer) => [...comment(purpose, writer, BASH), 'pass'],
};
