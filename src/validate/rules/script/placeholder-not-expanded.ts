import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { UNEXPANDED, withoutItsScript } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

function why({ handler }: AnalysedHook, written: string): string {
  if (/^["']/.test(written))
    return 'Its quotes are part of the name here, since no shell removes them. Leave them out.';
  if (handler.args)
    return `With args there is no shell, so ${written} stays as it is. Claude Code fills in only \${CLAUDE_PROJECT_DIR} and a plugin's placeholders, written exactly so.`;
  if (written === '~') return 'The shell does not expand ~ inside quotes. Write "$HOME/…".';
  if (written.startsWith('$'))
    return `Single quotes, or a backslash, keep the shell from expanding ${written}. Use double quotes.`;
  return `Nothing expands ${written}. Write "\${CLAUDE_PROJECT_DIR}/…".`;
}

export const placeholderNotExpanded = scriptRule({
  id: 'placeholder-not-expanded',
  severity: 'error',
  summary: 'A variable or `~` in the path of a script is taken literally.',
  explanation:
    'In a command line the shell expands variables, but not inside single quotes, and `~` not inside any quotes. With `args` there is no shell: only `${CLAUDE_PROJECT_DIR}`, `${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PLUGIN_DATA}` are filled in, with their braces, and quotes are part of the name.',
  bad: { ...shellGuard(), ...withCommand(`$CLAUDE_PROJECT_DIR/${SHELL_FILE}`, { args: [] }) },
  good: { ...shellGuard(), ...withCommand(`\${CLAUDE_PROJECT_DIR}/${SHELL_FILE}`, { args: [] }) },
  *judge(hook) {
    for (const launch of firstOfEach(hook.facts.launches, ({ file }) => file)) {
      const written = launch.exists ? undefined : UNEXPANDED.exec(launch.path)?.[0];
      const isUnavailable = hook.handler.args && written?.startsWith('${CLAUDE_PLUGIN_');
      if (!written || isUnavailable) continue;
      const message = `The script is not found. ${why(hook, written)} ${withoutItsScript(launch, hook)}.`;
      yield { at: launch.at, message };
    }
  },
});
