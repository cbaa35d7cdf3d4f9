// Asks `claude plugin validate` about a copy of a plugin's manifest and hooks files.
import { join, relative } from 'node:path';
import type { Source } from '../../claude/config/model.ts';
import { MANIFEST } from '../../claude/config/plugin.ts';
import { isManifest } from '../../claude/config/source.ts';
import { itemsOf, type JsonObject, valueAt } from '../../claude/config/values.ts';
import type { Host } from '../../engines/real/find-host.ts';
import { runHostCommand } from '../../engines/real/host-command.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { sanitisedPluginFile } from './sanitised-copy.ts';
import { type ClaudeValidator, isAboutCopy, pathIn, type ValidatorMessage } from './validator-message.ts';

/** The copy lacks the plugin's other files. */
const ABOUT_ABSENT_FILE = /not found|no such file|does not exist/i;

function complaintsIn(source: Source, report: unknown): ValidatorMessage[] {
  // A manifest's warnings are about how the plugin is presented.
  const kinds = isManifest(source) ? ['errors'] : ['errors', 'warnings'];
  return kinds
    .flatMap((kind) => itemsOf(valueAt(report, [kind])))
    .map((entry) => {
      const message = String(valueAt(entry, ['message']));
      const [, dotted = String(valueAt(entry, ['path']) ?? ''), text = message] =
        /^(hooks\.\S+): (.*)/s.exec(message) ?? [];
      return { source, path: pathIn(source.value, dotted), text };
    })
    .filter(({ text }) => !ABOUT_ABSENT_FILE.test(text));
}

export function pluginValidator(host: Host, root: string, sources: readonly Source[]): ClaudeValidator {
  const copies = sources.map((source) => ({
    source,
    name: relative(root, source.file),
    copy: sanitisedPluginFile(source.value as JsonObject),
  }));

  function ask(args: readonly string[]): Promise<unknown> {
    return withScratch(async (scratch) => {
      const files = Object.fromEntries(copies.map(({ name, copy }) => [name, copy.value]));
      writeTree(join(scratch, 'plugin'), { [MANIFEST]: { name: 'plugin' }, ...files });
      const { stdout } = await runHostCommand(host, [...args, '--json'], { cwd: scratch, homeDir: scratch });
      try {
        return JSON.parse(stdout);
      } catch {
        return undefined;
      }
    });
  }

  async function everyComplaint(): Promise<(ValidatorMessage & { isOurs: boolean })[] | undefined> {
    const answer = await ask(['plugin', 'validate', './plugin']);
    if (!valueAt(answer, ['manifest'])) return undefined;
    const reports = [valueAt(answer, ['manifest']), ...itemsOf(valueAt(answer, ['contents']))];
    return copies.flatMap(({ source, name, copy }) =>
      reports
        .filter((report) => String(valueAt(report, ['file'])).endsWith(join('plugin', name)))
        .flatMap((report) => complaintsIn(source, report))
        .map((complaint) => ({ ...complaint, isOurs: isAboutCopy(complaint.path, copy) })),
    );
  }

  let isFaithful = false;
  return {
    name: 'claude plugin validate',
    async complaints() {
      const all = await everyComplaint();
      isFaithful = all?.every(({ isOurs }) => !isOurs) ?? false;
      return all?.filter(({ isOurs }) => !isOurs);
    },
    async refuses(source) {
      if (!isFaithful || !isManifest(source)) return false;
      const plugins = itemsOf(await ask(['--plugin-dir', './plugin', 'plugin', 'list']));
      return plugins.some((each) => valueAt(each, ['scope']) === 'session' && valueAt(each, ['enabled']) === false);
    },
  };
}
