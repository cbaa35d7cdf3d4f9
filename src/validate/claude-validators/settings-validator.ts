// Asks `claude doctor` about copies of the settings.

import { join } from 'node:path';
import type { Source } from '../../claude/config/model.ts';
import type { JsonObject } from '../../claude/config/values.ts';
import { DOCTOR_PRINTS_SINCE } from '../../claude/contract/limits.ts';
import { type Host, hostVersion } from '../../engines/real/find-host.ts';
import { runHostCommand } from '../../engines/real/host-command.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { isOlder } from '../rules/config/needs-newer-host.ts';
import { sanitisedSettings } from './sanitised-copy.ts';
import { type ClaudeValidator, isAboutCopy, pathIn, type ValidatorMessage } from './validator-message.ts';

const SLOTS: Partial<Record<Source['kind'], string>> = {
  user: 'home/.claude/settings.json',
  project: 'project/.claude/settings.json',
  local: 'project/.claude/settings.local.json',
};

/** `claude doctor` prints this setting back, which tells whether the file that holds it was loaded. */
const MARK = { autoUpdatesChannel: 'stable' };

/** What `claude doctor` prints, with paths that start at the slots. */
function doctor(host: Host, files: Record<string, JsonObject>): Promise<string> {
  return withScratch(async (root) => {
    writeTree(root, { 'home/.keep': '', 'project/.keep': '', ...files });
    const { stdout } = await runHostCommand(host, ['doctor'], {
      cwd: join(root, 'project'),
      homeDir: join(root, 'home'),
    });
    return stdout.replaceAll(`${root}/`, '');
  });
}

function entriesFor(source: Source, output: string): ValidatorMessage[] {
  return Array.from(output.matchAll(/^- (\S+) › (\S+): (.*)$/gm))
    .filter(([, file]) => file === SLOTS[source.kind])
    .map(([, , dotted = '', text = '']) => ({ source, path: pathIn(source.value, dotted), text }));
}

/** One validator for each run of `claude doctor`, which can load only one file of each kind. */
export function settingsValidators(host: Host, sources: readonly Source[]): ClaudeValidator[] {
  const asked = sources.filter(({ kind }) => SLOTS[kind]);
  const isFirst = (source: Source): boolean => asked.find(({ kind }) => kind === source.kind) === source;
  if (asked.length === 0) return [];
  const copies = new Map(
    asked.filter(isFirst).map((source) => [source, sanitisedSettings(source.value as JsonObject)]),
  );
  const validator: ClaudeValidator = {
    name: 'claude doctor',
    async complaints() {
      if (isOlder((await hostVersion(host)) ?? DOCTOR_PRINTS_SINCE, DOCTOR_PRINTS_SINCE)) return undefined;
      const files = [...copies].map(([{ kind }, { value }]) => [SLOTS[kind], value]);
      const output = await doctor(host, Object.fromEntries(files));
      if (!output.includes('Auto-update')) return undefined;
      return [...copies].flatMap(([source, copy]) =>
        entriesFor(source, output).filter(({ path }) => !isAboutCopy(path, copy)),
      );
    },
    async refuses(source) {
      const copy = sanitisedSettings(source.value as JsonObject);
      const output = await doctor(host, { [SLOTS[source.kind] as string]: { ...copy.value, ...MARK } });
      const isFaithful = entriesFor(source, output).every(({ path }) => !isAboutCopy(path, copy));
      return isFaithful && /channel: latest/.test(output);
    },
  };
  const later = asked.filter((source) => !isFirst(source));
  return [validator, ...settingsValidators(host, later)];
}
