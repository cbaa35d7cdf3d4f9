import { basename, dirname } from 'node:path';
import { hooksIn } from '../../../claude/config/unread-files.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS } from './support/examples.ts';
import { faultsOf } from './support/walk-config.ts';

/** Names that people expect to load. Any other may be meant for `claude --settings`. */
const EXPECTED_TO_LOAD = /^\.?((claude-)?hooks?|settings?([.-]local|\.json)?|claude|config|skill)(\.\w+)?$/i;

export const unreadFile = configRule({
  id: 'unread-file',
  severity: 'error',
  summary: 'Hooks are in a file that Claude Code never reads.',
  explanation:
    "There is no `.claude/hooks.json`. Claude Code reads hooks from `settings.json` and `settings.local.json`, a plugin's `hooks/hooks.json` or manifest, and the frontmatter of skills and agents. A file that may be meant for `--settings`, or for a dispatcher of your own, draws a warning; a copy of those hooks is only noted.",
  bad: { '.claude/hooks.json': { hooks: GUARD_HOOKS } },
  *check({ configuration }) {
    const loaded = new Set(configuration.sources.filter(({ notLoaded }) => !notLoaded).flatMap(hooksIn));
    for (const { source, fault, problem } of faultsOf(configuration, 'unread')) {
      const own = hooksIn(source);
      const isCopy = own.length > 0 && own.every((hook) => loaded.has(hook));
      // At the top of a repository, such a file may be a template, or another program's.
      const isAtTop = !source.pluginRoot && dirname(source.file) === configuration.site.projectDir;
      const name = basename(source.file);
      const isExpected = EXPECTED_TO_LOAD.test(name) && !(isAtTop && /^(hooks|settings|CLAUDE)/.test(name));
      const hasOwnReader = own.length === 0 && loaded.size > 0;
      const message = `${fault.cause}, so the hooks in it do not run from here. ${fault.advice}`;
      yield { at: problem.at, message, severity: isCopy ? 'info' : isExpected && !hasOwnReader ? 'error' : 'warning' };
    }
  },
});
