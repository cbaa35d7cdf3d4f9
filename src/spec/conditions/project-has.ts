import { listed } from '../../support/listed.ts';
import type { ConditionDefinition } from '../definition.ts';
import { markerFiles } from '../derive/examples.ts';
import { list } from '../value-schemas.ts';

export const projectHas: ConditionDefinition<string[]> = {
  schema: list,
  about: 'One of these files or folders is at the top of the project.',
  order: 10,
  words: (names) => `the project has ${listed(names)}`,
  finds: 'the file',
  markers: (names) => names,
  example: (names, holds) => (holds ? { files: markerFiles(names.slice(0, 1)) } : {}),
  needsProcess: (names) => `looks for ${listed(names)} in the project`,
  nodeFunction: { name: 'projectHas', module: 'actions/work-dir.ts' },
  node: (names, { call, literal }) => call('place', literal(names)),
  python: (names, { call, literal }) => call('project_has', 'place', literal(names)),
  bash: (names, { call }) => call('project_has', ...names),
};
