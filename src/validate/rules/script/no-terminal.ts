import { literal, optionsOf } from '../../../analysis/values.ts';
import { findInCode, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const noTerminal = scriptRule({
  id: 'no-terminal',
  summary: 'A hook opens `/dev/tty`, but has no terminal.',
  explanation:
    'Claude Code starts hooks without a controlling terminal, so nothing is shown and nothing can be asked. For a bell, a title or a notification, print `terminalSequence`. To ask the user, answer `"permissionDecision": "ask"`.',
  bad: withCommand("printf '\\a' > /dev/tty", {}, 'Stop'),
  good: withCommand(`jq -n '{terminalSequence: "\\u0007"}'`, {}, 'Stop'),
  proof: undefined,
  *judge(hook) {
    const opened = hook.facts.files.find(({ path }) =>
      optionsOf(path).some(({ value }) => literal(value) === '/dev/tty'),
    );
    const at =
      opened?.at ??
      findInCode(hook, /(open\w*|create\w+Stream|Path)\(["'`]\/dev\/tty["'`]|\btee (-a )?\/dev\/tty\b/i)?.at;
    // It may look for its parent's terminal, or use this one only under an older Claude Code.
    if (at && !mentions(hook, /terminalSequence|\bps\b.*tty|\/proc\/.*\/fd/))
      yield {
        at,
        message:
          'A hook has no terminal, so /dev/tty cannot be opened. Print JSON with terminalSequence or systemMessage, or ask with "permissionDecision": "ask".',
      };
  },
});
