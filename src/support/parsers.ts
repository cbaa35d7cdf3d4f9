// Parsers that many runs never need. Each is built into a file of its own, and loaded on first use: compiling them all
// would slow every command's start.
import { createRequire } from 'node:module';
import { packagePath } from './package-files.ts';

interface Parsers {
  acorn: typeof import('acorn');
  '@sveltejs/acorn-typescript': typeof import('@sveltejs/acorn-typescript');
  '@lezer/python': typeof import('@lezer/python');
  yaml: typeof import('yaml');
}

export const PARSER_FILES: Readonly<Record<keyof Parsers, string>> = {
  acorn: 'dist/parsers/javascript.cjs',
  '@sveltejs/acorn-typescript': 'dist/parsers/typescript.cjs',
  '@lezer/python': 'dist/parsers/python.cjs',
  yaml: 'dist/parsers/yaml.cjs',
};

const loaded: Partial<Parsers> = {};

export function loadParser<Name extends keyof Parsers>(name: Name): Parsers[Name] {
  loaded[name] ??= createRequire(import.meta.url)(packagePath(PARSER_FILES[name]));
  return loaded[name] as Parsers[Name];
}
