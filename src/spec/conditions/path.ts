import { filePath } from '../../../runtime/node/paths.ts';
import { EDIT_TOOLS, READ_TOOLS } from '../../claude/contract/tools.ts';
import { globWords, ON_GLOBS, pythonCheck } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { exampleFile } from '../derive/examples.ts';

export const path: ConditionDefinition<string[]> = {
  ...ON_GLOBS,
  about: "A file tool names a file that matches these globs, in .gitignore's style.",
  order: 20,
  words: (globs) => `the file matches ${globWords(globs)}`,
  tools: EDIT_TOOLS,
  otherTools: READ_TOOLS,
  example: (globs, holds) => (holds || !globs.includes('*') ? { write: exampleFile(globs, holds) } : undefined),
  findUnlessAllowed: filePath,
  nodeFunction: { name: 'filePath', module: 'paths.ts' },
  python: pythonCheck('file_path'),
  bash: (globs, { call }) => call('file_matches', ...globs),
};
