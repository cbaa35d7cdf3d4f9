import { isFile, isFolder } from '../../../claude/config/files.ts';
import { isExecutable } from '../../../support/find-program.ts';
import { anchored, lines, SHELL_BLOCK, SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { isOptional, shortName } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

export const scriptNotExecutable = scriptRule({
  id: 'script-not-executable',
  severity: 'error',
  summary: 'A script is run directly, but has no executable bit.',
  explanation:
    'The system refuses to start it, and Claude Code goes on without the hook. Use `chmod +x` and commit the change, or name the interpreter in the command, which needs no executable bit. In the bad example the file has none.',
  bad: shellGuard(lines(...SHELL_BLOCK)),
  good: { ...withCommand(`sh ${anchored(SHELL_FILE)}`), [SHELL_FILE]: lines(...SHELL_BLOCK) },
  fixable: true,
  *judge(hook) {
    const direct = hook.facts.launches.filter(({ how }) => how === 'direct');
    for (const launch of firstOfEach(direct, ({ file }) => file)) {
      const { at, file, script } = launch;
      const name = shortName(hook, file);
      if (isFolder(file)) yield { at, message: `${name} is a folder, so the hook cannot start. Name the script.` };
      const isMended = hook.facts.commands.some((command) => command.name === 'chmod' && command.time < launch.time);
      if (!isFile(file) || isExecutable(file) || isMended) continue;
      const message = `${name} has no executable bit, so it cannot start and Claude Code ${onItsFailure(hook)}. Run chmod +x on it, or name its interpreter.`;
      yield {
        at,
        message,
        severity:
          isOptional(launch) || hook.facts.launches.some((other) => other.file === file && other.how !== 'direct')
            ? 'warning'
            : 'error',
        fix: script && { makeExecutable: file },
      };
    }
  },
});
