import type { RepositoryFiles } from '../files.ts';
import type { Script } from '../script.ts';
import { joinedLines } from './makefile.ts';

/** The commands of tox.ini. They need tox's environments, so they only show how the project's tools are used. */
function commandsIn(files: RepositoryFiles, file: string, folder: string): Script[] {
  let [section, key] = ['', ''];
  return joinedLines(files.lines(file)).flatMap(({ text: line, lines }): Script[] => {
    section = /^\[(.*)\]/.exec(line)?.[1] ?? section;
    const [, name, value = line] = /^([\w-]+) *=(.*)/s.exec(line) ?? [];
    key = name ?? (/^[^\s#;]/.test(line) ? '' : key);
    const text = value
      .replace(/^\s*([\w,!-]+: )?(- ?)?/, '')
      .replace(/\{posargs(?::([^{}]*))?\}/g, '$1')
      .replace(/\{(toxinidir|tox_root)\}/g, '.')
      .replace(/\{env_?python\}/g, 'python');
    const isCommand = section.startsWith('testenv') && key === 'commands' && /^\w/.test(text);
    return isCommand ? [{ text, file, lines, folder, origin: 'task', getsFileNames: true }] : [];
  });
}

export function tox(files: RepositoryFiles): Script[] {
  return files.projects.flatMap((folder) =>
    files.matching(folder, /^tox\.ini$/).flatMap((file) => commandsIn(files, file, folder)),
  );
}
