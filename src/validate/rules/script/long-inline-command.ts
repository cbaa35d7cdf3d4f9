import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const LONGEST = 300;
const WORDS = 'deploy release publish promote rollout migrate provision teardown'.split(' ');
const CHECKS = WORDS.map((word) => `*${word}*) echo "Blocked: no ${word} here." >&2; exit 2;;`).join(' ');

export const longInlineCommand = scriptRule({
  id: 'long-inline-command',
  severity: 'info',
  summary: `A command line is longer than ${LONGEST} characters.`,
  explanation:
    'Code inside a JSON string is quoted twice, and is hard to review, lint and test. Move it into a script.',
  bad: withCommand(`case $(jq -r .tool_input.command) in ${CHECKS} esac`),
  proof: undefined,
  *judge({ handler: { command }, at }) {
    if (command.length > LONGEST) {
      const message = `This command has ${command.length} characters, which is hard to review and to quote. Move it into a script.`;
      yield { at, message };
    }
  },
});
