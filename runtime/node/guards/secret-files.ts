// Files that usually hold secrets, for `readOnly`.
import table from '../../tables/secret-files.json' with { type: 'json' };
import { fileMatcher } from '../file-matcher.ts';
import { joinPath, projectRelative } from '../paths.ts';
import type { Place } from '../place.ts';
import { diskOf } from '../searches/disk.ts';
import { shownBy } from '../searches/reached.ts';
import { findSecret } from '../secret-checks.ts';
import type { Command } from '../shell/model.ts';

const MOST_FILES = 10_000;
const SECRET_SETTING = new RegExp(table.setting, 'im');

export const secretFileMatcher = (place: Place): ReturnType<typeof fileMatcher> =>
  fileMatcher(place, Object.values(table.names).join(' ').split(' '));

/** Whether a command may print from a file that is secret by its name, by git ignoring it, or by its content. */
export function showsSecrets(command: Command, place: Place): boolean {
  const disk = diskOf(place);
  const isNamed = secretFileMatcher(place);
  const root = joinPath(place.projectDir);
  const inIgnoredFolder = (path: string): boolean => {
    const folder = joinPath(path, '..');
    return folder !== root && folder !== path && (disk.isIgnored(folder, true) === true || inIgnoredFolder(folder));
  };
  // An ignored folder is what a tool built or fetched. A file that is ignored by itself is somebody's local settings.
  const isPrivate = (path: string): boolean =>
    disk.isIgnored(path, false) === true && !path.endsWith('.log') && !inIgnoredFolder(path);
  const holdsKey = (text: string): boolean => findSecret(text) !== undefined || SECRET_SETTING.test(text);
  try {
    const shown = shownBy(command, [], disk);
    if (shown.length > MOST_FILES) return true;
    // Every file is read before any verdict, so that a module can ask Claude Code for all of them at once.
    const texts = shown.map(({ path }) => place.read?.(path));
    return shown.some(({ path, selects }, at) => {
      const text = texts[at];
      const printed = selects && text !== undefined ? selects(text, path) : (text ?? '');
      if (printed === undefined) return false;
      const real = joinPath(place.realPath?.(path) ?? path);
      if (projectRelative(real, place) === undefined || isNamed(path) || isPrivate(real)) return true;
      // The lines of a private key say nothing of what they are.
      return holdsKey(printed) || (text?.includes('PRIVATE KEY-----') && holdsKey(text));
    });
  } catch (error) {
    if (error instanceof RangeError) return true;
    throw error;
  }
}
