import { addsDependency as findAdded } from '../../../runtime/node/guards/dependencies.ts';
import { SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { ON_COMMAND } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { yes } from '../value-schemas.ts';

export const addsDependency: ConditionDefinition<true> = {
  ...ON_COMMAND,
  schema: yes,
  about:
    'A package manager, or an edit to a manifest, adds a package that the project does not have. `allow` names packages.',
  order: 98,
  words: () => 'the call adds a dependency',
  finds: 'the packages',
  tools: [...SHELL_TOOLS, 'Write', 'Edit'],
  example: (_, holds) => ({
    write: 'requirements.txt',
    content: holds ? 'new-package\n' : '# None yet\n',
    files: { 'requirements.txt': '# Packages\n' },
  }),
  shellExample: () => 'false && npm install new-package',
  findUnlessAllowed: (call, place, _, allow) => findAdded(call, place, allow),
  jobs: () => [{ words: 'new dependencies', sign: /(npm|pnpm|yarn|pip|uv)\W.{0,30}\b(install|add)\b/ }],
  nodeFunction: { name: 'addsDependency', module: 'guards/dependencies.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call }) => call('adds_dependency', 'payload', 'place', 'ALLOW'),
};
