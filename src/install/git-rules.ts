// Keeps local hooks out of git, and the files of shared hooks in it.
import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { isFolder } from '../claude/config/files.ts';
import { askGit } from '../support/git.ts';
import { codexFile } from './agents/codex.ts';
import { DELIVERIES } from './delivery/index.ts';
import { isShellFile, type Layout, layoutAt, PACKAGE_NAME, RECORDS_NAME } from './layout.ts';
import type { Draft } from './plan.ts';

const BLOCK_END = '# End of the lines from Hookwright';

/** Undefined without git, outside a repository, or when the answer is no. */
function git({ root, site }: Layout, args: string[], input?: string): string | undefined {
  const { status, stdout } = askGit(args, { cwd: root, env: site.env, input });
  return status === 0 ? stdout : undefined;
}

const fromRoot = (layout: Layout, path: string): string => relative(layout.root, path).replaceAll('\\', '/');

/** The rule that decides about each path which has one. A pattern with `!` lets the path in. */
function rulesFor(layout: Layout, paths: string[], ...flags: string[]): Map<string, { at: string; pattern: string }> {
  const input = paths.map((path) => fromRoot(layout, path)).join('\0');
  const answer = git(layout, ['check-ignore', '--verbose', '-z', '--stdin', ...flags], input) ?? '';
  return new Map(
    Array.from(answer.matchAll(/(.*?)\0(.*?)\0(.*?)\0(.*?)\0/gs), ([, file, line, pattern = '', path = '']) => [
      join(layout.root, path),
      { at: `${file}:${line}`, pattern },
    ]),
  );
}

/** Rewrites Hookwright's own block at the top of an ignore file. With no lines, the block goes. */
function editBlock(draft: Draft, path: string, title: string, edit: (lines: string[]) => string[]): void {
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  const text = draft.read(path)?.toString('latin1') ?? '';
  const heading = asBytes(`# Hookwright: ${title}`);
  const rows = text.replace(/^\xEF\xBB\xBF/, '').split(/(?<=\n)/);
  const mark = text.slice(0, text.length - rows.join('').length);
  const start = rows.findIndex((row) => row.trimEnd() === heading);
  const end = rows.findIndex((row, index) => start >= 0 && index > start && row.trimEnd() === BLOCK_END);
  const old = rows.slice(start + 1, Math.max(end, 0)).map((row) => Buffer.from(row.trimEnd(), 'latin1').toString());
  const lines = [...new Set(edit(old))];
  if (lines.join('\n') === old.join('\n')) return;
  const block = lines.length > 0 ? [heading, ...lines.map(asBytes), BLOCK_END].map((line) => `${line}\n`) : [];
  const edited = end < 0 ? [...block, ...rows] : rows.toSpliced(start, end - start + 1, ...block);
  const after = mark + edited.join('');
  draft.write(path, 'ignore', after ? Buffer.from(after, 'latin1') : undefined);
}

function remainingFiles(draft: Draft): string[] {
  const { folder, recordsFile } = draft.layout;
  const listed = isFolder(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const paths = listed.filter((item) => item.isFile()).map((item) => join(item.parentPath, item.name));
  return paths.filter((path) => path !== recordsFile && draft.read(path));
}

/** All the work trees of a repository share one exclude file. */
function hasLocalHooksElsewhere(layout: Layout, top: string, prefix: string): boolean {
  const trees = (git(layout, ['worktree', 'list', '--porcelain']) ?? '').match(/(?<=^worktree ).*/gm) ?? [];
  return trees.some(
    (tree) => tree !== top && existsSync(layoutAt(layout.site, 'local', join(tree, prefix)).recordsFile),
  );
}

interface Exclusions {
  file: string;
  top: string;
  prefix: string;
  pattern(path: string): string;
}

/** The repository's private ignore file. Undefined outside a repository. */
function exclusionsOf(layout: Layout): Exclusions | undefined {
  const answer = git(layout, ['rev-parse', '--git-path', 'info/exclude', '--show-toplevel', '--show-prefix']);
  const [exclude, top = '', prefix = ''] = answer?.split('\n') ?? [];
  const pattern = (path: string): string => `/${(prefix + fromRoot(layout, path)).replace(/[[\]*?\\]/g, '\\$&')}`;
  return exclude ? { file: resolve(layout.root, exclude), top, prefix, pattern } : undefined;
}

/** For local settings that are there to stay, with or without hooks. */
export function keepSettingsPrivate(draft: Draft): void {
  const exclusions = exclusionsOf(draft.layout);
  if (!exclusions) return;
  const { file, pattern } = exclusions;
  editBlock(draft, file, 'local settings', (lines) => [...lines, pattern(draft.layout.settingsFile)]);
}

function keepOutOfGit(draft: Draft): void {
  const { layout, records } = draft;
  const exclusions = exclusionsOf(layout);
  if (!exclusions) return;
  const { file, top, prefix, pattern } = exclusions;
  const isNeeded = records.hooks.length > 0 || records.disabledHandlers || hasLocalHooksElsewhere(layout, top, prefix);
  // A settings file that came with the first hook, and has gained other settings since, is still personal.
  const isLeftBehind = records.origins.file === 'absent' && draft.settings.bytes() !== undefined;
  editBlock(draft, file, `local hooks in /${prefix}`, () => [
    ...(isNeeded || isLeftBehind ? [pattern(layout.settingsFile)] : []),
    ...(isNeeded || remainingFiles(draft).length > 0 ? [`${pattern(layout.folder)}/`] : []),
    ...DELIVERIES.flatMap((delivery) => delivery.privateFolders?.(draft) ?? []).map((folder) => `${pattern(folder)}/`),
  ]);
  if (records.hooks.length === 0) return;

  const settings = fromRoot(layout, layout.settingsFile);
  if (git(layout, ['ls-files', '--', settings]))
    draft.notes.push(`Git tracks ${settings}, so it is not private. Run: git rm --cached ${settings}`);
  for (const [path, rule] of rulesFor(layout, [layout.settingsFile, layout.folder], '--no-index')) {
    if (rule.pattern.startsWith('!'))
      draft.notes.push(`${rule.at} (${rule.pattern}) lets ${fromRoot(layout, path)} into git. Narrow that rule.`);
  }
}

function keepInGit(draft: Draft): void {
  const { layout, records } = draft;
  const ignoreFile = draft.pathOf('.gitignore');
  const owned = records.hooks
    .flatMap((hook) => [RECORDS_NAME, ...Object.keys(hook.files), ...hook.runtime])
    .filter((file) => !file.startsWith('../'));
  const outside = DELIVERIES.flatMap((delivery) => delivery.sharedFiles?.(draft) ?? []);
  if (records.hooks.some(({ codex }) => codex)) outside.push(codexFile(layout));
  if (records.disabledHandlers) owned.push(RECORDS_NAME);
  if (records.package) owned.push(PACKAGE_NAME);
  // Git does not look inside an ignored folder, so each folder on the way needs its own line.
  const linesFor = (file: string): string[] =>
    file.split('/').map((_, depth, parts) => `!/${parts.slice(0, depth + 1).join('/')}`);
  const asked = [layout.settingsFile, ignoreFile, ...outside, ...owned.map((file) => draft.pathOf(file))];
  const rules = owned.length > 0 ? rulesFor(layout, asked) : new Map();
  const isIgnored = (path: string): boolean => rules.get(path)?.pattern.startsWith('!') === false;

  for (const path of [layout.settingsFile, ignoreFile, ...outside].filter(isIgnored)) {
    const { at, pattern } = rules.get(path);
    const what = fromRoot(layout, path === ignoreFile ? layout.folder : path);
    draft.notes.push(
      `${at} (${pattern}) keeps ${what} out of git, so teammates and worktrees will not get it. Narrow that rule.`,
    );
  }
  const fixable = isIgnored(ignoreFile) ? [] : owned.filter((file) => isIgnored(draft.pathOf(file)));
  const useful = owned.flatMap(linesFor);
  editBlock(draft, ignoreFile, 'the hooks need these files in git', (lines) => [
    ...lines.filter((line) => useful.includes(line)),
    ...fixable.flatMap(linesFor),
  ]);
  editBlock(draft, draft.pathOf('.gitattributes'), 'bash cannot run a script with CRLF line ends', () =>
    owned
      .filter(isShellFile)
      .map((file) => `/${file} text eol=lf`)
      .sort(),
  );
  // The other runtimes have a folder to themselves, with attributes of its own.
  const generated = owned.filter((file) => file === RECORDS_NAME || file.startsWith('lib/'));
  editBlock(draft, draft.pathOf('.gitattributes'), 'generated files, which a review can skip', () =>
    generated.map((file) => `/${file} linguist-generated`).sort(),
  );
}

/** Call it last: it follows from the records and files of the draft. */
export function keepGitRules(draft: Draft): void {
  if (draft.layout.scope === 'local') keepOutOfGit(draft);
  else if (draft.layout.scope !== 'user') keepInGit(draft);
}
