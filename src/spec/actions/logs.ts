import * as v from 'valibot';
import { DATA_FOLDER } from '../../../runtime/node/data-files.ts';
import type { ScriptAction } from '../definition.ts';
import { yes } from '../value-schemas.ts';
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
