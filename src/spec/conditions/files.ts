import { filePath } from '../../../runtime/node/file-matcher.ts';
import * as files from '../../../runtime/node/guards/files.ts';
import { EDIT_TOOLS, READ_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { globWords, ON_GLOBS, PARSES_SHELL, pythonCheck } from '../condition-parts.ts';
import type { Asker, ConditionDefinition } from '../definition.ts';
import { exampleFile } from '../derive/examples.ts';
import { protectingFiles } from '../jobs.ts';

const common = { ...ON_GLOBS, ...PARSES_SHELL, jobs: protectingFiles };
const ask = ({ list, request }: Asker): Promise<string[]> => list('files', request.paths, '*.sql, docs/');

export const writes: ConditionDefinition<string[]> = {
  ...common,
  about: 'A file tool or a shell command changes a file that matches these globs.',
  order: 60,
  words: (globs) => `the call changes ${globWords(globs)}`,
  tools: [...SHELL_TOOLS, ...EDIT_TOOLS],
  example: (globs, holds) => ({ write: exampleFile(globs, holds) }),
  shellExample: (file) => `false && echo text > '${file}'`,
  findUnlessAllowed: files.writes,
  question: { position: 20, label: 'Certain files are changed, by a tool or through the shell', ask },
  nodeFunction: { name: 'writes', module: 'guards/files.ts' },
  python: pythonCheck('writes'),
};

export const reads: ConditionDefinition<string[]> = {
  ...common,
  about: 'A file tool or a shell command reads a file that matches these globs.',
  order: 70,
  words: (globs) => `the call reads ${globWords(globs)}`,
  tools: [...SHELL_TOOLS, ...READ_TOOLS],
  example: (globs, holds) => ({ read: exampleFile(globs, holds) }),
  shellExample: (file) => `cat '${file}'`,
  findUnlessAllowed: files.reads,
  question: { position: 30, label: 'Certain files are read', ask },
  nodeFunction: { name: 'reads', module: 'guards/files.ts' },
  python: pythonCheck('reads'),
};

export const path: ConditionDefinition<string[]> = {
  ...ON_GLOBS,
  about: "A file tool names a file that matches these globs, in .gitignore's style.",
  order: 20,
  words: (globs) => `the file matches ${globWords(globs)}`,
  tools: EDIT_TOOLS,
  otherTools: READ_TOOLS,
  example: (globs, holds) => (holds || !globs.includes('*') ? { write: exampleFile(globs, holds) } : undefined),
  findUnlessAllowed: filePath,
  nodeFunction: { name: 'filePath', module: 'file-matcher.ts' },
  python: pythonCheck('file_path'),
  bash: (globs, { call }) => call('file_matches', ...globs),
};
