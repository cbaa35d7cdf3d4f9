// Whether the interpreter that a project really gets can run a generated hook.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { launcherName } from '../analysis/launcher-name.ts';
import { foldersUpFrom, isFile } from '../claude/config/files.ts';
import { findProgram } from '../support/find-program.ts';
import { askInterpreter } from '../support/interpreter.ts';
import { UserError } from '../support/user-error.ts';
import { isOlder } from '../validate/rules/config/needs-newer-host.ts';
import type { Layout } from './layout.ts';
import type { Draft } from './plan.ts';
import type { PreparedHook } from './request.ts';
import { projectFolders } from './required-programs.ts';

interface Interpreter {
  title: string;
  oldest: string;
  program: RegExp;
  /** The files in which version managers look for a folder's version. */
  versionFiles: string[];
  /** Its line in the files that name several tools. */
  line: RegExp;
}

const SHARED_FILES = ['.tool-versions', 'mise.toml', '.mise.toml'];

const NODE: Interpreter = {
  title: 'Node',
  oldest: '20',
  program: /^node$/,
  versionFiles: ['.node-version', '.nvmrc'],
  line: /^node(?:js)?\b[\s="'[]*(\d+(?:\.\d+)?)/m,
};

const INTERPRETERS: Partial<Record<string, Interpreter>> = {
  python: {
    title: 'Python',
    oldest: '3.9',
    program: /^py(thon[\d.]*)?$/,
    versionFiles: ['.python-version'],
    line: /^python\b[\s="'[]*(\d+\.\d+)/m,
  },
  node: NODE,
  ts: { ...NODE, oldest: '22.18' },
};

/** Asked of Node itself, since its version does not tell: 23.0 cannot, and some systems build Node without it. */
const cannotStrip = (where: string, version: string): string =>
  `${where} is ${version} and does not run TypeScript, which takes Node 22.18 or later with type stripping, or Bun`;

/** Why the `node` of a folder cannot run a TypeScript file. */
export function typeScriptFault(folder: string, env: NodeJS.ProcessEnv): string | undefined {
  const program = findProgram('node', env);
  const answer = program && askInterpreter(program, folder, env);
  return answer && 'version' in answer && !answer.stripsTypes ? cannotStrip('node', answer.version) : undefined;
}

export const isShim = (program: string = ''): boolean => /[\\/]shims[\\/]/.test(program);

function faultIn(folder: string, hook: PreparedHook, { root, site }: Layout): string | undefined {
  const interpreter = INTERPRETERS[hook.language];
  const launcher = launcherName(hook.needs[0] ?? '', site.env);
  if (!interpreter || !findProgram(launcher, site.env)) return undefined;
  // A runner such as uv is not asked, since that could make an environment.
  const name = interpreter.program.test(launcher) ? launcher : hook.language === 'python' && '.venv/bin/python';
  const program = name === launcher ? findProgram(name, site.env) : name && join(root, name);
  if (!program || !existsSync(program)) return undefined;
  const answer = askInterpreter(program, folder, site.env);
  const where = `${name} in ${relative(root, folder) || 'this project'}`;
  if ('failure' in answer) return `${where} does not start (${answer.failure})`;
  if (hook.language === 'ts' && !hook.spec.launcher?.[1])
    return answer.stripsTypes ? undefined : cannotStrip(where, answer.version);
  const { title, oldest } = hook.language === 'ts' ? NODE : interpreter;
  return isOlder(answer.version, oldest)
    ? `${where} is ${answer.version}, and the hook needs ${title} ${oldest}`
    : undefined;
}

/** Why a hook cannot run at the project's top, or in a subfolder that pins its own version. */
export function interpreterFault(hook: PreparedHook, layout: Layout): { why: string; isAtTop: boolean } | undefined {
  const names = [...(INTERPRETERS[hook.language]?.versionFiles ?? []), ...SHARED_FILES];
  const top = layout.site.projectDir;
  const pinsOf = (folder: string): string =>
    names.map((name) => (isFile(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '')).join('');
  const pinned = new Map(
    projectFolders(top)
      .reverse()
      .map((folder) => [pinsOf(folder), folder]),
  );
  pinned.delete('');
  for (const folder of new Set([top, ...pinned.values()])) {
    const why = faultIn(folder, hook, layout);
    if (why) return { why, isAtTop: folder === top };
  }
  return undefined;
}

export function checkInterpreter(draft: Draft, hook: PreparedHook, force: boolean): void {
  const fault = interpreterFault(hook, draft.layout);
  if (!fault) return;
  const cannot = `${hook.record.name} cannot run ${fault.isAtTop ? 'here' : 'in every folder'}: ${fault.why}.`;
  const other = hook.language === 'ts' ? 'get the same hook as a .cjs file with --lang node' : 'choose another --lang';
  if (fault.isAtTop && !force)
    throw new UserError(`${cannot} Nothing was changed.\nChange that version, ${other}, or go ahead with --force.`);
  draft.notes.push(cannot);
}

/** Why the pinned interpreter is too old, from the version files alone. It starts no program. */
export function pinnedTooOld(language: string, folder: string, env: NodeJS.ProcessEnv): string | undefined {
  const interpreter = INTERPRETERS[language];
  const program = findProgram(language === 'python' ? 'python3' : 'node', env);
  if (!interpreter || !isShim(program)) return undefined;
  const { title, oldest, versionFiles, line } = interpreter;
  const files = foldersUpFrom(folder).flatMap((each) =>
    [...versionFiles, ...SHARED_FILES].map((name) => join(each, name)),
  );
  for (const file of files.filter(isFile)) {
    const isShared = SHARED_FILES.some((name) => file.endsWith(name));
    const [, version] = (isShared ? line : /^v?(\d+(?:\.\d+)?)/).exec(readFileSync(file, 'utf8').trim()) ?? [];
    if (!version) continue;
    const isOld = isOlder(version, oldest) && !oldest.startsWith(`${version}.`);
    return isOld ? `${file} chooses ${title} ${version}, and the hook needs ${oldest}` : undefined;
  }
  return undefined;
}
