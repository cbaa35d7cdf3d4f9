import { join } from 'node:path';

const isWindows = process.platform === 'win32';

/** Windows has no letter case in names, and spells this one `Path`. A copy of its environment would hide it as PATH. */
export function withUsualPath<Env extends NodeJS.ProcessEnv>(env: Env): Env {
  if (!isWindows) return env;
  const renamed = Object.entries(env).map(([name, value]) => [/^path$/i.test(name) ? 'PATH' : name, value]);
  return Object.fromEntries(renamed);
}

/** The variables that name a home. On Windows, Node gives a child our own values for some that it lacks. */
export function homeEnv(home: string): Record<string, string> {
  if (!isWindows) return { HOME: home };
  return {
    HOME: home,
    USERPROFILE: home,
    HOMEDRIVE: home.slice(0, 'C:'.length),
    HOMEPATH: home.slice('C:'.length),
    APPDATA: join(home, 'AppData/Roaming'),
    LOCALAPPDATA: join(home, 'AppData/Local'),
  };
}

export function tempEnv(folder: string): Record<string, string> {
  return { TMPDIR: folder, ...(isWindows && { TEMP: folder, TMP: folder }) };
}

/** What programs on Windows need of an environment that is otherwise cleared. */
export function systemEnv(): NodeJS.ProcessEnv {
  const { PATHEXT, ComSpec, SystemRoot, ProgramFiles } = process.env;
  return isWindows ? { PATHEXT, ComSpec, SystemRoot, ProgramFiles } : {};
}
