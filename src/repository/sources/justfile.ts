import type { RepositoryFiles } from '../files.ts';
import { emptyTask, type Task } from '../script.ts';
import { joinedLines } from './makefile.ts';

const QUOTED = /"[^"]*"|'[^']*'/g;

function recipesIn(files: RepositoryFiles, file: string, folder: string): Task[] {
  const variables = new Map(
    Array.from(files.text(file).matchAll(/^(?:export )?([\w-]+) *:= *(["'])(.*)\2 *$/gm), ([, name, , value]) => [
      name,
      value,
    ]),
  );
  const tasks: Task[] = [];
  let current: Task | undefined;
  for (const { text, lines } of joinedLines(files.lines(file))) {
    if (/^\s+\S/.test(text)) {
      const filled = text.replace(/\{\{ *([\w-]+) *\}\}/g, (whole, name) => variables.get(name) ?? whole);
      current?.scripts.push({ text: filled.replace(/^[\s@-]+/, ''), file, lines, folder, origin: 'task' });
    } else if (/^[^\s#]/.test(text)) {
      const [, name, parameters = '', needs = ''] =
        /^@?([\w-]+)([^:]*):(?!=)([^#]*)/.exec(text.replace(QUOTED, '0')) ?? [];
      const needsArgument = parameters.split(/\s+/).some((each) => /^[+$]*[\w-]+$/.test(each));
      current = name && !needsArgument ? emptyTask('just', name, folder, file, lines[0]) : undefined;
      current?.needs.push(...(needs.match(/[\w-]+/g) ?? []));
      if (current) tasks.push(current);
    }
  }
  return tasks;
}

export function justfile(files: RepositoryFiles): Task[] {
  return files.projects.flatMap((folder) =>
    files.matching(folder, /^\.?justfile$/i).flatMap((file) => recipesIn(files, file, folder)),
  );
}
