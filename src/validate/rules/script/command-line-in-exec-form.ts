import { wordsOf } from '../../../analysis/analyse-handlers.ts';
import { SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { scriptRule } from './support/script-rule.ts';

const SCRIPT = `\${CLAUDE_PROJECT_DIR}/${SHELL_FILE}`;

export const commandLineInExecForm = scriptRule({
  id: 'command-line-in-exec-form',
  severity: 'error',
  summary: 'A handler with `args` holds a command line where one program belongs.',
  explanation:
    'Once `args` is present, even empty, no shell is involved: `command` is the name of one program, and each argument is passed as it is. Move the other words into `args`, or remove `args` to get a shell.',
  bad: { ...shellGuard(), ...withCommand(`bash ${SCRIPT}`, { args: [] }) },
  good: { ...shellGuard(), ...withCommand('bash', { args: [SCRIPT] }) },
  *judge(hook) {
    const { command, args } = hook.handler;
    if (!args) return;
    const exists = hook.facts.launches.some((launch) => launch.how === 'direct' && launch.configured && launch.exists);
    const isPathWithSpace = /^(\$\{CLAUDE_PLUGIN_DATA|[A-Z]:)/.test(command);
    if (/\s/.test(command) && !exists && !isPathWithSpace) {
      const message = `With args, Claude Code looks for one program called "${command}", finds none, and ${onItsFailure(hook)}. Keep the program in command and move the rest into args, or remove args.`;
      yield { at: hook.at, message };
    }
    for (const { text, at } of wordsOf(hook).slice(1)) {
      const message = `With args there is no shell, so ${text} is passed to the program as an argument. Remove args and write a command line.`;
      if (/^(\|\|?|&&|2?>>?|2>&1|>&2)$/.test(text)) yield { at, message, severity: 'warning' };
    }
  },
});
