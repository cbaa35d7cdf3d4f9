import { placeOf } from '../../../analysis/source-positions.ts';
import { switchesIn } from '../../../claude/config/disabling-settings.ts';
import { configRule } from './support/config-rule.ts';
import { WORKING_GUARD } from './support/examples.ts';

export const hooksDisabled = configRule({
  id: 'hooks-disabled',
  summary: 'A setting turns these hooks off.',
  explanation:
    "`disableAllHooks` in any settings file turns off the hooks of all the others, and of plugins. A project's shared settings cannot turn them back on against yours; `settings.local.json` can. A managed policy can do the same with `allowManagedHooksOnly` or `strictPluginOnlyCustomization`.",
  bad: { ...WORKING_GUARD, '.claude/settings.local.json': { disableAllHooks: true } },
  *check({ configuration: { sources, handlers, modules } }) {
    for (const { key, source, covers, advice } of switchesIn(sources)) {
      const off = [...handlers, ...modules].filter(
        (each) => each.state.is === 'disabled' && covers(each.source),
      ).length;
      if (off === 0) continue;
      const message = `${key} turns off ${off === 1 ? 'a hook that is' : `${off} hooks that are`} configured here. ${advice}`;
      yield { at: placeOf(source, [key], 'key'), message };
    }
  },
});
