import * as v from 'valibot';
import { DATA_FOLDER } from '../../../runtime/node/data-files.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { parseMatcher } from '../../claude/contract/matcher.ts';
import type { ScriptAction } from '../definition.ts';
import { valueMatching } from '../derive/examples.ts';
import { pythonPattern } from '../languages/python-pattern.ts';
import { matcherAsPattern } from '../matchers.ts';
import { text, yes } from '../value-schemas.ts';
import type { SpecView } from '../views.ts';

const fileOf = ({ name }: SpecView): string => `${name}.jsonl`;
const example: ScriptAction<unknown>['example'] = (_, { event }, spec) => ({
  expect: { files: { [`${DATA_FOLDER}/${fileOf(spec)}`]: `"event":"${event}"` } },
});

export const log: ScriptAction<{ maxMegabytes: number }> = {
  schema: v.strictObject({ maxMegabytes: v.pipe(v.number(), v.gtValue(0)) }),
  about: 'Append a redacted line to .claude/hook-data/NAME.jsonl.',
  words: () => 'append a redacted line to a log in .claude/hook-data',
  example,
  question: { position: 80, label: 'Write a line to a log', aim: 'track', ask: () => ({ maxMegabytes: 5 }) },
  nodeFunction: { name: 'log', module: 'actions/logs.ts' },
  node: ({ maxMegabytes }, { call, literal, spec }) =>
    `return ${call('input', 'place', literal(fileOf(spec)), literal(maxMegabytes))};`,
  python: ({ maxMegabytes }, { call, literal, spec }) =>
    `return ${call('log', 'payload', 'place', literal(fileOf(spec)), `max_megabytes=${maxMegabytes}`)}`,
  bash: ({ maxMegabytes }, { call, spec }) => call('log_event', fileOf(spec), Math.ceil(maxMegabytes * 1024 * 1024)),
};

const kindOf = (matcher?: string): string => parseMatcher(matcher, 'PreToolUse').kind;
const toolsPattern = (matcher = ''): string => (kindOf(matcher) === 'all' ? '^' : matcherAsPattern(matcher));

/** A transcript with one refused call. */
function refusalOf(name: string): string {
  const id = 'toolu_1';
  return [
    { message: { content: [{ type: 'tool_use', id, name, input: {} }] } },
    {
      message: { content: [{ type: 'tool_result', tool_use_id: id, content: 'No.' }] },
      toolDenialKind: 'user-rejected',
    },
  ]
    .map((entry) => `${JSON.stringify(entry)}\n`)
    .join('');
}

export const logRefusals: ScriptAction<{ maxMegabytes: number; matcher?: string }> = {
  schema: v.strictObject({ maxMegabytes: v.pipe(v.number(), v.gtValue(0)), matcher: v.optional(text) }),
  about:
    "Append a redacted line to .claude/hook-data/NAME.jsonl for each refused call in the session's transcripts, once. `matcher` names the tools.",
  words: () => 'log the calls that were refused',
  worksAt: (event) => hasTrait(event, 'endsTurn') || hasTrait(event, 'endsSession'),
  seconds: 10,
  faults: ({ matcher }) => [kindOf(matcher) === 'invalid' && `${matcher} is not a valid matcher.`],
  example: ({ matcher }, _, spec) => ({
    given: {
      files: { 'transcript.jsonl': refusalOf((matcher && valueMatching(matcher)) || 'Bash') },
      payload: { transcript_path: '{project}/transcript.jsonl' },
    },
    expect: { files: { [`${DATA_FOLDER}/${fileOf(spec)}`]: '"event":"Refused"' } },
  }),
  nodeFunction: { name: 'logRefusals', module: 'actions/refusals.ts' },
  node({ maxMegabytes, matcher }, { call, literal, spec }) {
    const tools = matcher ? [String(new RegExp(toolsPattern(matcher)))] : [];
    return `return ${call('input', 'place', literal(fileOf(spec)), literal(maxMegabytes), ...tools)};`;
  },
  python({ maxMegabytes, matcher }, { call, literal, spec }) {
    const tools = matcher ? [`tools=${literal(String(pythonPattern(toolsPattern(matcher))))}`] : [];
    return `return ${call('log_refusals', 'payload', 'place', literal(fileOf(spec)), `max_megabytes=${maxMegabytes}`, ...tools)}`;
  },
  bash: ({ maxMegabytes, matcher }, { call, spec }) =>
    call('log_refusals', fileOf(spec), Math.ceil(maxMegabytes * 1024 * 1024), toolsPattern(matcher)),
  unsupported: ({ matcher }, language) =>
    language === 'python' && !pythonPattern(toolsPattern(matcher)) && `the matcher ${matcher}`,
};

export const summarise: ScriptAction<true> = {
  schema: yes,
  about: "Append the session's totals to .claude/hook-data/NAME.jsonl.",
  words: () => "append the session's totals to a log in .claude/hook-data",
  seconds: 10,
  example,
  nodeFunction: { name: 'summarise', module: 'actions/logs.ts' },
  node: (_, { call, literal, spec }) => `return ${call('input', 'place', literal(fileOf(spec)))};`,
  python: (_, { call, literal, spec }) => `return ${call('summarise', 'payload', 'place', literal(fileOf(spec)))}`,
  bash: { unsupported: 'reading the transcript' },
};
