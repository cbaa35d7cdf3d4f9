import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as v from 'valibot';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import type { FileChange } from '../claude/config/edit/transaction.ts';
import { packagePath, packageVersion, readPackageFile } from '../support/package-files.ts';
import { parseDocument } from '../support/parse-document.ts';
import { UserError } from '../support/user-error.ts';
import type { Layout } from './layout.ts';
import { fingerprint } from './records.ts';

const SKILL = 'skills/create-hooks';
const RECORD = 'hookwright-skill.json';
const RECORD_VERSION = 1;
/** Where the skill's launcher finds this copy of the CLI. It differs between machines, so git ignores it. */
const CLI_PATH = 'scripts/cli-path';

const recordSchema = v.object({
  version: v.literal(RECORD_VERSION),
  files: v.record(v.pipe(v.string(), v.regex(/^(\w[\w-]*\/)*[\w.-]+$/, 'must be a file of the skill.')), v.string()),
});

export interface SkillPlan {
  folder: string;
  changes: FileChange[];
}

function shippedFiles(): Record<string, string> {
  const names = readdirSync(packagePath(SKILL), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(packagePath(SKILL), join(parentPath, name)).replaceAll('\\', '/'));
  return {
    ...Object.fromEntries(names.sort().map((name) => [name, readPackageFile(SKILL, name)])),
    '.gitignore': `/${CLI_PATH}\n`,
  };
}

function writtenBefore(recordFile: string): Record<string, string> {
  const bytes = readBytes(recordFile);
  return bytes ? parseDocument(recordFile, new TextDecoder().decode(bytes), recordSchema).files : {};
}

/** Installs the skill, or brings it up to this release. Only `force` overwrites a file that was edited. */
export function planSkill({ scope, root }: Layout, force: boolean = false): SkillPlan {
  const folder = join(root, scope === 'user' ? '' : '.claude', SKILL);
  const files = shippedFiles();
  const known = force ? {} : writtenBefore(join(folder, RECORD));
  const fingerprints = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, fingerprint(text)]));
  const present = (name: string): string | undefined => {
    const bytes = readBytes(join(folder, name));
    return bytes && fingerprint(bytes);
  };
  const edited = Object.keys(files).find(
    (name) => ![undefined, known[name], fingerprints[name]].includes(present(name)),
  );
  if (edited && !force)
    throw new UserError(
      `${join(folder, edited)} is not as Hookwright wrote it. Nothing was changed.\nOverwrite it with --force.`,
    );
  const record = { version: RECORD_VERSION, hookwright: packageVersion(), files: fingerprints };
  const retired = Object.keys(known).filter((name) => !(name in files) && present(name) === known[name]);
  const wanted: [string, string | undefined][] = [
    ...Object.entries({
      ...files,
      [CLI_PATH]: `${packagePath('dist/cli.js')}\n`,
      [RECORD]: `${JSON.stringify(record, null, 2)}\n`,
    }).filter(([name, text]) => present(name) !== fingerprint(text)),
    ...retired.map((name): [string, undefined] => [name, undefined]),
  ];
  const changes = wanted.map(([name, text]) => ({
    path: join(folder, name),
    before: readBytes(join(folder, name)),
    after: text === undefined ? undefined : Buffer.from(text),
  }));
  return { folder, changes };
}
