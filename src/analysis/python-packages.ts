import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathsIn } from '../claude/config/files.ts';
import type { Site } from '../claude/config/site.ts';
import { findProgram } from '../support/find-program.ts';

/** Whether an interpreter on PATH has a package, judged by its folders. Undefined where they cannot tell. */
export function hasPythonPackage(
  name: string,
  interpreter: string,
  site: Site,
  settings: NodeJS.ProcessEnv,
): boolean | undefined {
  const env = { ...site.env, ...settings };
  const program = findProgram(interpreter, env);
  if (!program || env.PYTHONPATH || process.platform !== 'linux') return undefined;
  const own = [program, realpathSync(program)].map((file) => dirname(dirname(file)));
  const foldersIn = (prefix: string): string[] =>
    pathsIn(join(prefix, 'lib')).filter((path) => basename(path).startsWith('python3'));
  // A version manager's shim has no library beside it.
  if (own.flatMap(foldersIn).length === 0) return undefined;
  const installed = [...own, '/usr/local', join(site.homeDir, '.local')]
    .flatMap(foldersIn)
    .flatMap((folder) => [...pathsIn(join(folder, 'site-packages')), ...pathsIn(join(folder, 'dist-packages'))]);
  return installed.some(
    (path) =>
      basename(path)
        .replace(/^_+editable_+\./, '')
        .split(/[.-]/)[0] === name,
  );
}
