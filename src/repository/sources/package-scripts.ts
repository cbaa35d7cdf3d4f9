import type { RepositoryFiles } from '../files.ts';
import { packageManagerOf } from '../package-managers.ts';
import { scriptAt, type Task } from '../script.ts';
import { readDocuments, type YamlValue } from '../yaml-value.ts';

function startOf(manager: string, name: string): string {
  // `bun test` is Bun's own runner, and not the script.
  return name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
}

function taskOf(body: YamlValue, rest: Pick<Task, 'runner' | 'name' | 'folder' | 'start'>): Task {
  const scripts = body.list.map((line) =>
    scriptAt(line, {
      folder: rest.folder,
      origin: 'task',
      text: line.text.replace(/^@php /, '').replace(/^@/, 'composer '),
    }),
  );
  return { ...rest, file: body.file, line: body.lines[0], scripts, needs: [`pre${rest.name}`, `post${rest.name}`] };
}

/** The scripts of package.json and composer.json. */
export function packageScripts(files: RepositoryFiles): Task[] {
  return files.projects.flatMap((folder) => {
    const scriptsIn = (name: RegExp): [string, YamlValue][] =>
      readDocuments(files, folder, name).flatMap((document) => document.get('scripts').entries);
    const manager = packageManagerOf(files, folder)?.name ?? 'npm';
    return [
      ...scriptsIn(/^package\.json$/).map(([name, body]) =>
        taskOf(body, { runner: 'package', name, folder, start: startOf(manager, name) }),
      ),
      ...scriptsIn(/^composer\.json$/).map(([name, body]) =>
        taskOf(body, { runner: 'composer', name, folder, start: `composer ${name}` }),
      ),
    ];
  });
}
