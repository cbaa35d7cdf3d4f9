// Whether a session that starts here gets its hooks at all.

import { switchesIn } from '../../claude/config/disabling-settings.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { type Check, orFine, shown } from './check.ts';

/** The variables behind `--bare` and `--safe-mode`. They count in Claude Code's environment, not in settings. */
const SKIPS_HOOKS = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

export function fileChecks({ site, sources, handlers, modules }: Configuration): Check[] {
  const faults = sources.flatMap(({ file, faults, notLoaded }): Check[] => {
    const fault = faults.find(({ skips }) => skips !== 'entry');
    if (!fault || fault.kind === 'subfolder') return [];
    const message = `${shown(site, file)}:${notLoaded?.span.line} is not loaded, because ${fault.cause}.`;
    // A file that is never read may be a copy, or meant for `claude --settings`.
    return [{ status: fault.kind === 'unread' ? 'warning' : 'problem', message, fix: fault.advice, file }];
  });
  return orFine(
    faults,
    handlers.length + modules.length > 0 ? 'Every configuration file loads.' : 'No hooks are in force here.',
  );
}

export function folderChecks({ sources }: Configuration): Check[] {
  const above = sources.flatMap(({ file, faults: [fault] }): Check[] => {
    if (fault?.kind !== 'subfolder') return [];
    const message = `This is a subfolder of a project: a session that starts here lacks the hooks in ${file}.`;
    return [{ status: 'problem', message, fix: fault.advice, file }];
  });
  return orFine(above, 'No project hooks are left behind in a folder above.');
}

export function policyChecks({ site, sources, handlers, modules }: Configuration): Check[] {
  const hooks = [...handlers, ...modules];
  const settings = switchesIn(sources).map(
    ({ key, source, covers, advice }): Check => ({
      status: hooks.some((hook) => covers(hook.source)) ? 'problem' : 'warning',
      message: `${key} in ${shown(site, source.file)} turns hooks off.`,
      fix: advice,
      file: source.file,
    }),
  );
  const variables = SKIPS_HOOKS.filter((name) => /^(1|true|yes|on)$/i.test(site.env[name] ?? '')).map(
    (name): Check => ({
      status: hooks.length > 0 ? 'problem' : 'warning',
      message: `${name} is set in this shell, so Claude Code skips your hooks.`,
      fix: `Run \`unset ${name}\`, and remove it from your shell's profile.`,
    }),
  );
  return orFine([...settings, ...variables], 'No setting or policy on this disk turns hooks off.');
}
