// The conditions on what a call changes.

import * as v from 'valibot';
import { writesOutside as findOutside } from '../../../runtime/node/actions/outside-project.ts';
import { adds as findAdded } from '../../../runtime/node/guards/added-text.ts';
import { clip, shellQuoted } from '../../../runtime/node/text.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { listed } from '../../support/listed.ts';
import { about } from '../../support/schema.ts';
import { globWords, ON_GLOBS, PARSES_SHELL } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { exampleFile, textMatching } from '../derive/examples.ts';
import { pythonPattern } from '../languages/python-pattern.ts';
import { list, patternFault, yes } from '../value-schemas.ts';

const common = { ...PARSES_SHELL, tools: [...EDIT_TOOLS, ...SHELL_TOOLS] };

const schema = v.strictObject({
  patterns: list,
  files: about(list, 'Globs. Default: all files.'),
  ignoreCase: v.optional(v.boolean()),
});
type Added = v.InferOutput<typeof schema>;

const ANY_FILE = ['*'];
const expressionsOf = ({ patterns, ignoreCase }: Added): RegExp[] =>
  patterns.map((pattern) => new RegExp(pattern, ignoreCase ? 'gim' : 'gm'));

export const adds: ConditionDefinition<Added> = {
  ...common,
  schema,
  about:
    'After a file tool or a shell command, a file would match one of these regular expressions more often than now. `^` and `$` are the ends of a line.',
  order: 65,
  words: ({ patterns, files }) =>
    `the call adds ${clip(listed(patterns.map((each) => `/${each}/`)), 80)}${files ? ` to ${globWords(files)}` : ''}`,
  finds: 'the added text',
  // Afterwards the file already holds the text.
  worksAt: (event: EventName) => hasTrait(event, 'decidesToolCall'),
  normalise: (argument) => ({ ...argument, files: argument.files && ON_GLOBS.normalise(argument.files) }),
  faults: ({ patterns }) => patterns.map(patternFault),
  example({ patterns, files = ANY_FILE, ignoreCase }, holds) {
    const content = holds ? patterns.map((each) => textMatching(each, ignoreCase ? 'i' : '')).find(Boolean) : '0';
    return content === undefined ? undefined : { write: exampleFile(files, true), content };
  },
  shellExample: (file, content = '') => `false && echo ${shellQuoted(content)} > '${file}'`,
  findUnlessAllowed: (call, place, argument, allow) =>
    findAdded(call, place, expressionsOf(argument), argument.files ?? ANY_FILE, allow),
  nodeFunction: { name: 'adds', module: 'guards/added-text.ts' },
  node(argument, { call, literal }) {
    const [first, ...others] = expressionsOf(argument);
    const patterns = others.length === 0 ? `[${first}]` : `[\n  ${[first, ...others].join(',\n  ')},\n]`;
    return call('input', 'place', patterns, literal(argument.files ?? ANY_FILE), 'allow');
  },
  python({ patterns, files = ANY_FILE, ignoreCase }, { call, literal }) {
    const own = patterns.map((pattern) => pythonPattern(pattern, ignoreCase, true));
    return call('adds', 'payload', 'place', literal(own), literal(files), 'ALLOW');
  },
  unsupported: ({ patterns }) => patterns.flatMap((each) => (pythonPattern(each) ? [] : `the pattern /${each}/`))[0],
};

export const writesOutside: ConditionDefinition<true> = {
  ...common,
  schema: yes,
  about:
    "A file tool or a shell command changes a file outside the project, its worktrees, additional directories, temporary folders, and Claude's plans and memory. Links are followed.",
  order: 66,
  words: () => 'the call changes a file outside the project',
  finds: 'the file',
  worksAt: isToolEvent,
  example: (_, holds) => ({ write: holds ? '{home}/elsewhere.txt' : 'inside.txt' }),
  shellExample: (file) => `false && echo text > '${file}'`,
  findUnlessAllowed: (call, place, _, allow) => findOutside(call, place, allow),
  needsProcess: () => 'reads the additional directories from the settings',
  nodeFunction: { name: 'writesOutside', module: 'actions/outside-project.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call }) => call('writes_outside', 'payload', 'place', 'ALLOW'),
};
