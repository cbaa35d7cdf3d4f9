// Follows imports into the project's own files.
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { foldersUpFrom, isFile } from '../../claude/config/files.ts';
import { filesLoadedBy } from '../../support/package-files.ts';
import type { ScriptFile } from '../facts.ts';
import { isVendored } from '../script-files.ts';
import { loadScript } from '../shell/follow-command.ts';
import type { FileSpan } from '../source-positions.ts';
import { codeOfFile } from '../source-positions.ts';
import { constant, external, object, type Value } from '../values.ts';
import { PYTHON_MODULES } from './python-names.ts';
import { runUnit } from './run-code.ts';
import type { Run } from './run-state.ts';

function importFile(file: string, at: FileSpan, run: Run): Value {
  const { state, library, process, interpreter } = run;
  const known = run.modules.get(file);
  if (known) return known;
  const details = { how: 'imported' as const, args: [], language: library.language, interpreter };
  const load = (path: string): ScriptFile | undefined =>
    loadScript(state, constant(path), { at, process: { ...process, configured: false } }, details)?.script;
  const script = load(file);
  // The code of Hookwright's runtime is not followed, but all its files must be there.
  const parts = new Set(script && isVendored(file) ? filesLoadedBy(script.text, run.unit.code.text) : []);
  for (const part of parts)
    for (const next of filesLoadedBy(load(join(dirname(file), part))?.text ?? '')) parts.add(next);
  // A circular import gets this placeholder.
  run.modules.set(file, external(`package ${file}`));
  const module = script && !isVendored(file) && runUnit(run, codeOfFile(script), false);
  if (module) run.modules.set(file, module);
  else state.unknownCode();
  return run.modules.get(file) as Value;
}

const folderOfUnit = ({ unit, state }: Run): string =>
  unit.code.file ? dirname(unit.code.file) : state.context.projectDir;

function notePackage(name: string, at: FileSpan, { state, tries, library, interpreter, process }: Run): void {
  if (tries.length > 0 || process.hasOwnPackages || process.env('PYTHONPATH') || process.env('NODE_PATH')) return;
  state.note('packages', at, { name, language: library.language, interpreter });
}

export function importPython(source: string, at: FileSpan, run: Run): Value {
  const [, dots = '', name = ''] = /^(\.*)(.*)$/.exec(source) ?? [];
  if (!dots && PYTHON_MODULES.has(name.split('.')[0] ?? '')) return external(name);
  const added = [...run.libraryState.entries.keys()].flatMap((key) => /^sys\.path (.*)/.exec(key)?.[1] ?? []);
  const here = resolve(folderOfUnit(run), '../'.repeat(Math.max(dots.length - 1, 0)));
  const folders = dots ? [here] : [...added, run.mainFolder ?? here];
  const bases = folders.map((folder) => join(folder, ...name.split('.')));
  const file = bases.flatMap((base) => [`${base}.py`, join(base, '__init__.py')]).find(isFile);
  if (file) return importFile(file, at, run);
  const top = name.split('.')[0] ?? '';
  const mayBeLocal =
    dots ||
    folders.some((folder) => existsSync(join(folder, top))) ||
    run.libraryState.entries.has('sys.path undefined');
  if (!mayBeLocal) notePackage(top, at, run);
  return external(name);
}

const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '.json', '/index.js', '/index.ts'];

/** `isExact`: Node's `import` tries no endings. */
export function importJavaScript(source: string, at: FileSpan, run: Run, isExact: boolean = false): Value {
  if (source.startsWith('node:') || isBuiltin(source)) return external(source.replace(/^node:|\/promises$/g, ''));
  const folder = folderOfUnit(run);
  if (!source.startsWith('.') && !isAbsolute(source)) {
    const name = /^(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? '';
    const isInstalled = foldersUpFrom(folder).some((above) => existsSync(join(above, 'node_modules', name)));
    if (!isInstalled && run.interpreter === 'node' && /^(@\w|\w)[^:]*$/.test(source)) notePackage(name, at, run);
    return external(`package ${source}`);
  }
  const base = resolve(folder, source);
  const guesses = isExact ? [] : [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts')];
  const file = guesses.find(isFile) ?? base;
  if (file.endsWith('.json') || (run.tries.length > 0 && !isFile(file))) return object([], true);
  return importFile(file, at, run);
}
