import type { Command } from '../../../analysis/facts.ts';
import { literal } from '../../../analysis/values.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { mayRunOnMac } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** A command line, the only system that takes it, and what works on both. */
const FLAGS: [usage: RegExp, only: 'linux' | 'darwin', what: string, instead: string][] = [
  [/^grep (.* )?(-[a-zA-Z]*P|--perl-regexp)/, 'linux', 'grep -P', 'grep -E'],
  [/^sed (-\w+ )*-i [^ ]/, 'linux', 'sed -i without a suffix', 'sed -i.bak'],
  [/^sed (-\w+ )*-i {2}/, 'darwin', "sed -i ''", 'sed -i.bak'],
  [/^stat (-\w+ )*(-c|--format)/, 'linux', 'stat -c', 'wc -c or date -r'],
  [/^stat (-\w+ )*-f ?%/, 'darwin', 'stat -f', 'wc -c or date -r'],
  [/^date (-\w+ )*(-d|--date)/, 'linux', 'date -d', 'arithmetic on date +%s'],
  [/^date (-\w+ )*(-v|-j)/, 'darwin', 'date -v or -j', 'arithmetic on date +%s'],
  [/^realpath (-m|--relative)/, 'linux', 'this option of realpath', 'cd and pwd -P'],
  [/^base64 (.* )?-D/, 'darwin', 'base64 -D', 'base64 --decode'],
  [/^find -E /, 'darwin', 'find -E', '-name'],
];

const SYSTEMS = { linux: 'Linux', darwin: 'macOS' };

const hasFallback = ({ at }: Command): boolean =>
  /^[^\n]*\|\| *(echo|printf|date|stat|realpath|readlink|python)/.test(at.in.text.slice(at.offset, at.offset + 300));

export const platformSpecificFlag = scriptRule({
  id: 'platform-specific-flag',
  summary: 'A command has an option that only GNU, or only BSD, tools take.',
  explanation:
    'On the other system the command fails, and a guard that depends on it lets the call through. It is a warning on the system that lacks the option, and for a GNU option in files that others get; otherwise a hint. A command with a fallback, or behind a test of the system, is left alone.',
  bad: shellGuard(shellScript(undefined, 'echo "$command" | grep -qP "deploy"')),
  good: shellGuard(shellScript(undefined, 'echo "$command" | grep -qE "deploy"')),
  proof: undefined,
  *judge(hook) {
    const uses = hook.facts.commands.flatMap((command) => {
      const line = [command.name, ...command.args.map((arg) => literal(arg) ?? '…')].join(' ');
      const flag = FLAGS.find(([usage]) => usage.test(line));
      return flag ? [{ command, flag }] : [];
    });
    for (const {
      command,
      flag: [, only, what, instead],
    } of firstOfEach(uses, ({ flag }) => flag)) {
      const hasBoth = uses.some((use) => use.command.name === command.name && use.flag[1] !== only);
      if (hasBoth || /\b(uname|OSTYPE)\b/.test(command.at.in.text)) continue;
      const message = `Only ${SYSTEMS[only]} has ${what}. Elsewhere this command fails, and the hook goes on without its result. Use ${instead}.`;
      const mayFail = only === 'linux' ? mayRunOnMac(hook) && !hasFallback(command) : process.platform !== 'darwin';
      yield { at: command.at, message, severity: mayFail ? 'warning' : 'info' };
    }
  },
});
