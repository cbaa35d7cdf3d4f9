import type { RepositoryFiles } from '../files.ts';
import { emptyTask, type Task } from '../script.ts';

const LONGEST_LINE = 10_000;

/** Each line with those that a backslash joins to it. */
export function joinedLines(lines: readonly string[]): { text: string; lines: [number, number] }[] {
  const joined: ReturnType<typeof joinedLines> = [];
  for (const [index, text] of lines.entries()) {
    const last = joined.at(-1);
    if (last?.text.endsWith('\\'))
      Object.assign(last, { text: `${last.text}\n${text}`, lines: [last.lines[0], index + 1] });
    else joined.push({ text, lines: [index + 1, index + 1] });
  }
  return joined.filter(({ text }) => text.length < LONGEST_LINE);
}

/** Fills in the variables that the file sets. Make's `$(shell …)` becomes the shell's own substitution. */
function expand(text: string, variables: ReadonlyMap<string, string>): string {
  let expanded = text;
  for (let depth = 0; depth < 3 && expanded.length < LONGEST_LINE; depth++)
    expanded = expanded.replace(/(?<!\$)\$[({](\w+)[)}]/g, (whole, name) => variables.get(name) ?? whole);
  return expanded.replaceAll('$(shell ', () => '$(').replaceAll('$$', () => '$');
}

function targetsIn(files: RepositoryFiles, file: string, folder: string): Task[] {
  const lines = joinedLines(files.lines(file));
  const variables = new Map([['MAKE', 'make']]);
  for (const { text } of lines) {
    const [, name, value = ''] = /^(?:export )?(\w+) *(?:\?|::?)?= *([^#]*)/.exec(text) ?? [];
    if (name && !variables.has(name)) variables.set(name, value.trim());
  }
  const tasks = new Map<string, Task>();
  let current: Task[] = [];
  for (const { text, lines: range } of lines) {
    const [, names, needs = '', inline] = /^([\w./%-][\w./% -]*)::?(?![:=])([^#;=]*)(?:;(.*)|#.*|$)/s.exec(text) ?? [];
    if (names) {
      const targets = names.trim().split(/ +/);
      current = targets.map((name) => {
        const task = tasks.get(name) ?? emptyTask('make', name, folder, file, range[0]);
        task.needs.push(...(expand(needs, variables).match(/[^\s\\|]+/g) ?? []));
        tasks.set(name, task);
        return task;
      });
    }
    const body = text.startsWith('\t') ? text : inline;
    if (body === undefined) continue;
    const command = expand(body, variables).replace(/^[\s@+-]+/, '');
    const script = { text: command, file, lines: range, folder, origin: 'task' } as const;
    for (const task of current) task.scripts.push(script);
  }
  return [...tasks.values()].filter(({ name }) => !/^\.|%/.test(name));
}

export function makefile(files: RepositoryFiles): Task[] {
  return files.projects.flatMap((folder) =>
    files.matching(folder, /^(GNUm|[Mm])akefile$/).flatMap((file) => targetsIn(files, file, folder)),
  );
}
