import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** This module runs from src/ in tests and from a chunk in dist/ otherwise, so the depth varies. dist/ has a package.json too. */
function rootAbove(folder: string): string {
  return existsSync(join(folder, 'package.json')) && !existsSync(join(folder, 'cli.js'))
    ? folder
    : rootAbove(dirname(folder));
}

/** The absolute path of a file that ships in the Hookwright package. */
export function packagePath(...parts: string[]): string {
  return join(rootAbove(import.meta.dirname), ...parts);
}

export function readPackageFile(...parts: string[]): string {
  return readFileSync(packagePath(...parts), 'utf8');
}

export function packageVersion(): string {
  return JSON.parse(readPackageFile('package.json')).version;
}

/** The files beside it that a file of the Node runtime can load. Those behind an export count only if `script` names it. */
export function filesLoadedBy(runtimeText: string, script: string = ''): string[] {
  const words = new Set(script.replace(/^\s*\/\/.*|(?<!\[)(["'])(\\.|(?!\1)[^\\\n])*\1/gm, '').match(/\w+/g));
  const used = runtimeText.replace(/^module\.exports\.(\w+) = .*/gm, (line, name) => (words.has(name) ? line : ''));
  const loads = used.matchAll(/(?:require|loadFile)\("\.\/([\w./-]+)"\)/g);
  return [...new Set(Array.from(loads, ([, name = '']) => name))];
}
