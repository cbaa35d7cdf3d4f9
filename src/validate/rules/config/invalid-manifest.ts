import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, plugin } from './support/examples.ts';
import { faultsOf } from './support/walk-config.ts';

const HOOKS = { 'hooks/guards.json': { hooks: GUARD_HOOKS } };

export const invalidManifest = configRule({
  id: 'invalid-manifest',
  severity: 'error',
  summary: "A plugin's manifest or hooks file has a value that stops it from loading.",
  explanation:
    'A plugin whose manifest has no usable name, or a path that does not start with `./`, does not load, and neither do its hooks. A hooks file that the manifest names must exist inside the plugin.',
  bad: plugin(HOOKS, { hooks: 'hooks/guards.json' }),
  good: plugin(HOOKS, { hooks: './hooks/guards.json' }),
  proof: { ...ONLY_GOOD_BLOCKS, pluginDir: '.' },
  check: ({ configuration }) => faultsOf(configuration, 'manifest').map(({ problem }) => problem),
});
