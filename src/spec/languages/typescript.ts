// The Node script as an ES module with types. Node and Bun run it as it is.
import type { Language } from './language.ts';
import { node, nodeScript } from './node.ts';

export const typescript: Language = {
  ...node,
  // Not .ts, whose meaning depends on the "type" in the nearest package.json.
  extension: '.mts',
  startCost: 'one Node or Bun process (about 130 ms in Node, which first strips the types)',
  emit: (spec) =>
    nodeScript(spec, {
      opening: [],
      importLine: (names, file) => `import { ${names} } from '${file}';`,
      allowLines: (list) => ['/** Exceptions, for a false stop. */', `const allow: string[] = ${list};`],
    }),
};
