import { folderAt, type RepositoryFiles } from '../files.ts';
import { emptyTask, scriptAt, type Task } from '../script.ts';
import { readDocument } from '../yaml-value.ts';

export function taskfile(files: RepositoryFiles): Task[] {
  return files.matching('.', /^taskfile(\.dist)?\.ya?ml$/i).flatMap((file) =>
    readDocument(files, file)
      .get('tasks')
      .entries.map(([name, task]): Task => {
        const commands = task.get('cmds').or(task.get('cmd')).or(task).list;
        const where = { folder: folderAt('.', task.get('dir').text), origin: 'task' } as const;
        const isHeading = (line: string, index: number): boolean =>
          index < task.lines[0] && line.trim().replace(/["']/g, '').startsWith(`${name}:`);
        return {
          ...emptyTask('task', name, '.', file, files.lines(file).findLastIndex(isHeading) + 1),
          scripts: commands.map((command) => scriptAt(command.get('cmd').or(command), where)),
          needs: [
            ...task.get('deps').list.map((dep) => dep.get('task').or(dep)),
            ...commands.map((each) => each.get('task')),
          ].map(({ text }) => text),
        };
      }),
  );
}
