import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path is the folder or lies under it. Links are not followed. */
export function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}
