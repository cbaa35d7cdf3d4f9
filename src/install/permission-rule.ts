import { loadedSettings } from '../claude/config/disabling-settings.ts';
import { readBytes, sameBytes } from '../claude/config/edit/atomic-write.ts';
import { SettingsEditor } from '../claude/config/edit/settings-editor.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { PermissionRule } from '../claude/config/model.ts';
import { valueAt } from '../claude/config/values.ts';
import { UserError } from '../support/user-error.ts';
import { keepSettingsPrivate } from './git-rules.ts';
import type { Layout } from './layout.ts';
import { Draft, type Plan } from './plan.ts';

function refuseIgnoredRules({ site, settingsFile }: Layout): void {
  const key = 'allowManagedPermissionRulesOnly';
  const policy = loadedSettings(loadConfiguration(site).sources).findLast(
    ({ kind, value }) => kind === 'managed' && valueAt(value, [key]) !== undefined,
  );
  if (policy && valueAt(policy.value, [key]) === true)
    throw new UserError(
      `${policy.file} sets ${key}, so Claude Code would ignore a permission rule in ${settingsFile}. Nothing was changed.\n` +
        'Ask your administrator to add the rule there. To refuse a command or a file with a hook instead, ' +
        'add block-commands or protect-files.',
    );
}

/** Adds the rules that a settings file lacks, and touches no other byte. */
export function planPermissionRules(
  layout: Layout,
  rules: readonly Pick<PermissionRule, 'behaviour' | 'rule'>[],
): Plan {
  if (layout.scope === 'plugin')
    throw new UserError('A plugin cannot hold permission rules. Use --scope project, local or user.');
  refuseIgnoredRules(layout);
  const draft = new Draft(layout);
  const before = readBytes(layout.settingsFile);
  // Not the draft's editor, whose changes are noted in the install records so that `remove` can undo them.
  const settings = new SettingsEditor(layout.scope, layout.settingsFile, before);
  for (const { behaviour, rule } of rules) {
    const { permissions } = (settings.source().value ?? {}) as { permissions?: Record<string, unknown> };
    const present = permissions?.[behaviour];
    if (!Array.isArray(present) || !present.includes(rule)) settings.insert(['permissions', behaviour], rule);
  }
  if (!sameBytes(before, settings.bytes())) {
    draft.write(layout.settingsFile, 'settings', settings.bytes());
    if (layout.scope === 'local') keepSettingsPrivate(draft);
  }
  return draft.plan('settings');
}
