import type { RepositoryFiles } from '../files.ts';
import { type Script, scriptAt } from '../script.ts';
import { readDocuments } from '../yaml-value.ts';

/** A configuration in JavaScript is never run; its plain `'glob': 'command'` members are read as text. */
function fromJavaScript(files: RepositoryFiles, file: string, folder: string): Script[] {
  let globs: string[] | undefined;
  return files.lines(file).flatMap((line, index) =>
    [...line.matchAll(/(["'`])(.+?)\1(\s*:)?/g)].flatMap(([, , text = '', isKey]): Script[] => {
      if (isKey) globs = [text];
      if (isKey || !globs || line.trim().startsWith('//')) return [];
      return [{ text, file, lines: [index + 1, index + 1], folder, origin: 'git-hook', globs, getsFileNames: true }];
    }),
  );
}

function scriptsIn(files: RepositoryFiles, folder: string): Script[] {
  const tables = [
    ...readDocuments(files, folder, /^package\.json$/).map((document) => document.get('lint-staged')),
    ...readDocuments(files, folder, /^\.lintstagedrc(\.json|\.ya?ml)?$/),
  ];
  const declared = tables
    .flatMap(({ entries }) => entries)
    .flatMap(([glob, commands]) =>
      commands.list.map((command) =>
        scriptAt(command, { folder, origin: 'git-hook', globs: [glob], getsFileNames: true }),
      ),
    );
  const programmed = files.matching(folder, /^(\.lintstagedrc|lint-staged\.config)\.[cm]?[jt]s$/);
  return [...declared, ...programmed.flatMap((file) => fromJavaScript(files, file, folder))];
}

export function lintStaged(files: RepositoryFiles): Script[] {
  return files.projects.flatMap((folder) => scriptsIn(files, folder));
}
