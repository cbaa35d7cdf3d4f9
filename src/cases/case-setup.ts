import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { hasTrait } from '../claude/contract/event-traits.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { ToolInput } from '../claude/contract/tools.ts';
import { findProgram } from '../support/find-program.ts';
import { askGit } from '../support/git.ts';
import { isInside } from '../support/is-inside.ts';
import { writeTree } from '../support/scratch.ts';
import { UserError } from '../support/user-error.ts';
import type { Case, CaseEvent } from './case-schema.ts';
import { type Folders, NEW_TEXT, OLD_TEXT, pathIn } from './case-to-scenario.ts';
import { statOf } from './paths.ts';
import type { ScratchProject } from './scratch-project.ts';
import { pathWithout, stubFiles } from './stubs.ts';

/** The session started in a linked worktree, or Claude entered one under the project. */
export type Worktree = 'started' | 'entered';

const ENTERED_WORKTREE = '.claude/worktrees/task';

export const foldersOf = ({ workDir, site }: ScratchProject): Folders => ({
  projectDir: workDir,
  homeDir: site.homeDir,
});

/** Links are followed, since installed packages and some scripts are linked in. */
function isScratch(project: ScratchProject, path: string): boolean {
  return statOf(path) ? isInside(project.root, realpathSync(path)) : isScratch(project, dirname(path));
}

/** In a linked worktree `.git` is a file, and git knows where a file such as `.git/HEAD` lies. */
function placeOf(project: ScratchProject, name: string): string {
  const { workDir: cwd, site } = project;
  if (!name.startsWith('.git/') || !statOf(join(cwd, '.git'))?.isFile()) return pathIn(foldersOf(project), name);
  const { stdout } = askGit(['rev-parse', '--git-path', name.slice('.git/'.length)], { cwd, env: site.env });
  return resolve(cwd, stdout.trim());
}

function put(project: ScratchProject, files: Case['files'] = {}): void {
  for (const [name, content] of Object.entries(files)) {
    const path = placeOf(project, name);
    if (!isScratch(project, path))
      throw new UserError(`${name} lies outside the scratch project. Choose a path in it.`);
    if (content === false) rmSync(path, { recursive: true, force: true });
    else if (name.endsWith('/')) mkdirSync(path, { recursive: true });
    else writeTree(project.root, { [relative(project.root, path)]: content });
  }
}

function commit(project: ScratchProject, worktree?: Worktree): void {
  const { projectDir, env } = project.site;
  if (!findProgram('git', env)) throw new UserError('This case needs git, which is not on PATH. Install it.');
  const git = (cwd: string, ...args: string[]): void => {
    const identity = ['-c', 'user.name=Hookwright', '-c', 'user.email=cases@example.com'];
    const options = { cwd, env: { ...env, GIT_CONFIG_NOSYSTEM: '1' }, limitSeconds: 120 };
    const { status, stderr } = askGit([...identity, ...args], options);
    if (status !== 0) throw new Error(`git ${args[0]} failed in the scratch project: ${stderr}`);
  };
  git(projectDir, 'init', '--quiet', '--template=', '--initial-branch=main');
  git(projectDir, 'add', '--all');
  git(projectDir, 'commit', '--quiet', '--allow-empty', '--message=Start');
  if (!worktree) return;
  git(projectDir, 'checkout', '--quiet', '--detach');
  if (worktree === 'entered') {
    project.workDir = join(projectDir, ENTERED_WORKTREE);
    git(projectDir, 'worktree', 'add', '--quiet', project.workDir, 'main');
    return;
  }
  const first = join(project.root, 'first-checkout');
  renameSync(projectDir, first);
  git(first, 'worktree', 'add', '--quiet', '--no-checkout', projectDir, 'main');
  // Moved rather than checked out, so that the files which the case's .gitignore names come along.
  for (const name of readdirSync(first)) if (name !== '.git') renameSync(join(first, name), join(projectDir, name));
  git(projectDir, 'reset', '--quiet');
}

/**
 * Gives the scratch project the case's files, repository and stubs. `filled` gives the case with `{project}` and
 * `{home}` replaced, which changes when Claude enters a worktree.
 */
export function setUpCase(project: ScratchProject, filled: () => Case, worktree?: Worktree): void {
  const { files, git, stubs = {} } = filled();
  const stubbed = (isFile: boolean): Record<string, string> =>
    Object.fromEntries(
      Object.entries(stubs).flatMap(([name, stub]) =>
        stub === 'missing' || name.includes('/') !== isFile ? [] : stubFiles(name, stub, project.stubLogs),
      ),
    );
  put(project, { ...files, ...stubbed(true) });
  if (git || worktree) commit(project, worktree);
  if (worktree === 'entered') put(project, { ...filled().files, ...stubbed(true) });
  put(project, filled().changes);
  // Changed files get a future time, so that hooks see them as edited during the turn, which has not begun yet.
  const later = new Date(Date.now() + 600_000);
  for (const name of Object.keys(filled().changes ?? {})) {
    const path = pathIn(foldersOf(project), name);
    const changed = [path, dirname(path)].find((each) => existsSync(each));
    if (changed) utimesSync(changed, later, later);
  }
  writeTree(project.binDir, stubbed(false));
  const missing = Object.keys(stubs).filter((name) => stubs[name] === 'missing');
  const { env } = project.site;
  Object.assign(env, filled().env);
  if (missing.length > 0) env.PATH = pathWithout(missing, env.PATH ?? '', project.shadowDir);
}

function notebookWith(id: string = 'a1'): string {
  const cell = { id, cell_type: 'code', source: [], metadata: {}, outputs: [], execution_count: null };
  return JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 });
}

/** Creates what an event implies is on disk: Claude's current folder, and the file that the tool reads or wrote. */
export function setUpEvent(project: ScratchProject, step: CaseEvent, { event, fields }: Scenario): void {
  if (typeof fields.cwd === 'string' && fields.cwd !== '' && isScratch(project, fields.cwd)) {
    mkdirSync(fields.cwd, { recursive: true });
  }
  const input: ToolInput = Object(fields.tool_input);
  const isBeforeEdit = fields.tool_name === 'Edit' && !hasTrait(event, 'hasToolResult');
  const name =
    step.write ?? step.edit ?? step.read ?? input.notebook_path ?? (isBeforeEdit ? input.file_path : undefined);
  const path = typeof name === 'string' && name && pathIn(foldersOf(project), name);
  if (!path || !isScratch(project, path) || statOf(path)?.isDirectory()) return;
  if (!existsSync(path) && (isBeforeEdit || input.notebook_path)) {
    // Claude Code refuses an edit of text that is not there, before any hook hears of it.
    const text = isBeforeEdit ? String(input.old_string ?? OLD_TEXT) : notebookWith(input.cell_id);
    if (text) put(project, { [path]: text });
    return;
  }
  if (name === input.notebook_path || (isBeforeEdit && step.edit === undefined)) return;
  const isWritten = hasTrait(event, 'hasToolResult') && step.read === undefined;
  if (isWritten && (step.content !== undefined || !existsSync(path)))
    put(project, { [path]: step.content ?? NEW_TEXT });
  else if (step.write === undefined && !existsSync(path)) put(project, { [path]: OLD_TEXT });
}
