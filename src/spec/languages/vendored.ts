// The files of the runtime that a script needs beside it. They follow from its text, so an edited script gets them too.
import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { AGENTS } from '../../../runtime/node/agents.ts';
import { LOGGED_FIELDS } from '../../../runtime/node/call-record.ts';
import { KEY_FIELDS } from '../../../runtime/node/payload.ts';
import secrets from '../../../runtime/secret-patterns.json' with { type: 'json' };
import { DECISIONS } from '../../claude/contract/decisions.ts';
import { CONTEXT_CAP } from '../../claude/contract/limits.ts';
import { filesLoadedBy, packagePath, readPackageFile } from '../../support/package-files.ts';
import type { HookFile } from '../built-hook.ts';

/** Not `lib`, which many .gitignore files exclude. */
export const RUNTIME_FOLDER = 'hookwright';
const NODE_FILES = 'dist/runtime/node';
/** Keeps a project's ruff, flake8 and black away from the copy, which must stay as its record has it. */
const UNLINTED = '# flake8: noqa\n# fmt: off\n';

/** File contents by their path in the runtime's folder. */
type Files = Map<string, string>;

function nodeFiles(script: string, isScaffold: boolean): Files {
  const read = (name: string): string => readPackageFile(NODE_FILES, name);
  const entries = script.match(/(?<=hookwright\/)((hook|shell|actions)(?=\.cjs)|(module|shell)(?=\.mjs))\.\w+/g) ?? [];
  const files: Files = new Map(entries.map((name) => [name, read(name)]));
  // `matches` and the conditions beside it are what an edit most often adds.
  const used = `${script}\nmatches`;
  for (const text of files.values())
    for (const name of filesLoadedBy(text, isScaffold ? text.match(/(?<=^module\.exports\.)\w+/gm)?.join(' ') : used))
      files.set(name, read(name));
  for (const name of files.has('hook.cjs') ? ['hook.cjs', ...entries] : entries) {
    const types = name.replace(/\.(.)js$/, '.d.$1ts');
    files.set(types, read(types));
  }
  return files;
}

/** The functions and classes of each Python module. */
function pythonExports(): [module: string, names: string[]][] {
  return readdirSync(packagePath('runtime/python'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!__)\.py$/.test(file))
    .map((file): [string, string[]] => [
      file.slice(0, -'.py'.length).replace(/[\\/]/g, '.'),
      readPackageFile('runtime/python', file).match(/(?<=^(def|class) )\w+/gm) ?? [],
    ])
    .filter(([, names]) => names.length > 0)
    .sort(([one], [other]) => (one < other ? -1 : 1));
}

function pythonFiles(script: string): Files {
  const files: Files = new Map();
  const imports = script
    .replace(/#.*/g, '')
    .match(/^\s*(from hookwright\b\S* import (\([^)]*|(.*\\\r?\n)*.*)|import .*\bhookwright\b)/gm);
  if (!imports) return files;
  const add = (module: string): void => {
    const name = `${module}.py`;
    if (files.has(name) || !existsSync(packagePath('runtime/python', name))) return;
    const text = readPackageFile('runtime/python', name);
    files.set(name, UNLINTED + text);
    add(posix.join(name, '../__init__'));
    for (const [, dots = '', path = ''] of text.matchAll(/^ *from (\.+)([\w.]+) import/gm))
      add(posix.join(name, '../'.repeat(dots.length), path.replaceAll('.', '/')));
    // Data that both runtimes read lies in runtime/, and is copied to the top of the package.
    for (const data of text.match(/(?<=")[\w/-]+\.json(?=")/g) ?? [])
      if (existsSync(packagePath('runtime', data))) files.set(data, readPackageFile('runtime', data));
  };
  // After `import hookwright`, a name can stand anywhere.
  const words = new Set((imports.some((line) => /^\s*import/.test(line)) ? script : imports.join(' ')).match(/\w+/g));
  const modules = pythonExports();
  for (const [module, names] of modules) if (names.some((name) => words.has(name))) add(module.replaceAll('.', '/'));
  for (const module of ['facts', 'hook']) add(module);
  if (Object.keys(DECISIONS).some((event) => words.has(event))) add('events');
  const rows = modules.map(([module, names]) => `    "${module}": "${names.join(' ')}",`);
  files.set('exports.py', [`${UNLINTED}EXPORTS = {`, ...rows, '}', ''].join('\n'));
  const types = [
    'from .events import *',
    'from .hook import Hook as Hook, Payload as Payload',
    ...modules.map(
      ([module, names]) => `from .${module} import ${names.map((name) => `${name} as ${name}`).join(', ')}`,
    ),
  ];
  return files.set('__init__.pyi', [`${UNLINTED}# pyright: reportMissingImports=false`, ...types, ''].join('\n'));
}

/** The facts that hook.jq reads, taken from the same source as Node's and Python's. */
const BASH_FACTS = {
  decisions: DECISIONS,
  contextCap: CONTEXT_CAP,
  keyFields: KEY_FIELDS,
  loggedFields: LOGGED_FIELDS,
  agents: AGENTS,
  secrets,
};

function bashFiles(script: string): Files {
  const sourced = script.match(/(?<=lib\/)(common|actions)\.sh/g);
  if (!sourced) return new Map();
  const names = [...sourced, 'secrets.jq', 'hook.jq', 'rules.sh', 'agents.sh', 'agents.jq'];
  const files: Files = new Map(names.map((name) => [name, readPackageFile('runtime/bash', name)]));
  return files.set('facts.json', `${JSON.stringify(BASH_FACTS, null, 2)}\n`);
}

/** A Node scaffold gets every export of the files that it names, since its body is yet to be written. */
export function runtimeFor(path: string, script: string, isScaffold: boolean = false): HookFile[] {
  const inFolder = (folder: string, files: Files): HookFile[] =>
    [...files].map(([name, text]) => ({ path: posix.join(path, '..', folder, name), text, role: 'runtime' }));
  if (path.endsWith('.sh')) return inFolder('lib', bashFiles(script));
  const files = path.endsWith('.py') ? pythonFiles(script) : nodeFiles(script, isScaffold);
  if (files.size === 0) return [];
  files.set('LICENSES.txt', readPackageFile(NODE_FILES, 'LICENSES.txt'));
  return inFolder(RUNTIME_FOLDER, files.set('.gitattributes', '* linguist-generated\n'));
}
