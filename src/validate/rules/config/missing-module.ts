import { placeOf } from '../../../analysis/source-positions.ts';
import { isFile } from '../../../claude/config/files.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { plugin } from './support/examples.ts';

const MODULE = {
  'hooks/guard.js': "export function register(on) {\n  on('tool.call', () => ({ deny: 'Not here.' }));\n}\n",
};

export const missingModule = configRule({
  id: 'missing-module',
  severity: 'error',
  summary: "A plugin's `modules` names a file that does not exist.",
  explanation:
    "Paths under `modules` start at the folder of the hooks file, not at the top of the plugin. Claude Code skips a module that it cannot find, and loads the plugin's other hooks.",
  bad: plugin({ ...MODULE, 'hooks/hooks.json': { modules: ['./hooks/guard.js'] } }),
  good: plugin({ ...MODULE, 'hooks/hooks.json': { modules: ['./guard.js'] } }),
  proof: { ...ONLY_GOOD_BLOCKS, pluginDir: '.' },
  check: ({ configuration }) =>
    configuration.modules
      .filter(({ file }) => !isFile(file))
      .map(({ source, path, file }) => ({
        at: placeOf(source, path),
        message: `Claude Code skips this module, because ${file} does not exist. The path starts at this file's folder.`,
      })),
});
