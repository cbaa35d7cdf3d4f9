import type { RepositoryFiles } from '../files.ts';
import { type Script, scriptAt } from '../script.ts';
import { readDocument, readDocuments } from '../yaml-value.ts';

const CHECKING_HOOK = /^pre-(commit|push)(\.sh)?$/;
const FOLDERS = [
  '.husky',
  '.githooks',
  '.git-hooks',
  'githooks',
  'git-hooks',
  '.hooks',
  'hooks',
  'scripts',
  'scripts/hooks',
  'scripts/git-hooks',
  '.github/hooks',
  '.cargo-husky/hooks',
  '.git/hooks',
];
const WHERE = { folder: '.', origin: 'git-hook' } as const;

export function wholeFile(files: RepositoryFiles, file: string, where: Pick<Script, 'folder' | 'origin'>): Script[] {
  const text = files.text(file);
  const isShell = !text.startsWith('#!') || /^#!.*\b(ba|z|da)?sh\b/.test(text);
  return isShell ? [{ text, file, lines: [1, files.lines(file).length], ...where }] : [];
}

/** Hooks as files, husky's among them, and hooks as values of a JSON file. */
export function gitHooks(files: RepositoryFiles): Script[] {
  const [, configured] = /^\s*hooksPath\s*=\s*(.+)$/im.exec(files.text('.git/config')) ?? [];
  const asFiles = [...new Set([...FOLDERS, ...(configured && !configured.startsWith('.husky') ? [configured] : [])])]
    .flatMap((folder) => files.matching(folder, CHECKING_HOOK))
    .flatMap((file) => wholeFile(files, file, WHERE));
  const manifest = readDocument(files, 'package.json');
  const tables = [
    manifest.get('husky', 'hooks'),
    manifest.get('simple-git-hooks'),
    manifest.get('gitHooks'),
    ...readDocuments(files, '.', /^\.huskyrc(\.json)?$/).map((document) => document.get('hooks')),
    ...readDocuments(files, '.', /^\.?simple-git-hooks\.json$/),
  ];
  const asValues = tables.flatMap(({ entries }) => entries).filter(([name]) => CHECKING_HOOK.test(name));
  return [...asFiles, ...asValues.map(([, value]) => scriptAt(value, WHERE))];
}
