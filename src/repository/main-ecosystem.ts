import { posix } from 'node:path';
import type { RepositoryFiles } from './files.ts';
import type { Ecosystem } from './tools/tool.ts';

const SOURCES: Readonly<Record<Ecosystem, RegExp>> = {
  node: /(?<!\.config|\.min|^\.\w+)\.([cm]?[jt]sx?|vue|svelte)$/,
  python: /\.py$/,
  rust: /\.rs$/,
  go: /\.go$/,
  ruby: /\.rb$/,
  php: /\.php$/,
  other: /\.(java|kt|swift|cs|dart|exs?|zig|scala|hs|c|cc|cpp)$/,
};
const NOT_OWN =
  /^(\..*|node_modules|vendor|third[-_]?party|target|dist|build|out|venv|docs?|examples?|fixtures?|Pods)$/;
const MOST_FOLDERS = 2000;

/** The language with the most source files, if there are any. */
export function mainEcosystem(files: RepositoryFiles): Ecosystem | undefined {
  const folders = ['.'];
  const sources: string[] = [];
  for (const folder of folders)
    for (const name of files.names(folder)) {
      const path = posix.join(folder, name);
      if (name.includes('.')) sources.push(name);
      else if (folders.length < MOST_FOLDERS && !NOT_OWN.test(name) && files.isFolder(path)) folders.push(path);
    }
  return (Object.keys(SOURCES) as Ecosystem[])
    .map((ecosystem) => ({ ecosystem, count: sources.filter((name) => SOURCES[ecosystem].test(name)).length }))
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => b.count - a.count)[0]?.ecosystem;
}
