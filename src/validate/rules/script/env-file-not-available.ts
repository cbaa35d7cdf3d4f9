import { EVENT_NAMES, EVENTS } from '../../../claude/contract/events.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const COMMAND = 'echo "export STAGE=test" >> "$CLAUDE_ENV_FILE"';
const GIVEN_ON = EVENT_NAMES.filter((event) => EVENTS[event].envFile).join(', ');

export const envFileNotAvailable = scriptRule({
  id: 'env-file-not-available',
  summary: '`CLAUDE_ENV_FILE` is used on an event that does not get it.',
  explanation: `Claude Code sets it only on ${GIVEN_ON}. Elsewhere it is empty, and nothing is exported.`,
  bad: withCommand(COMMAND, {}, 'UserPromptSubmit'),
  good: withCommand(COMMAND, {}, 'SessionStart'),
  proof: undefined,
  judge: ({ facts, event }) =>
    facts.variables
      .filter(({ name }) => name === 'CLAUDE_ENV_FILE')
      .slice(0, 1)
      .map(({ at }) => ({
        at,
        message: `Claude Code does not set CLAUDE_ENV_FILE on ${event}, so nothing is exported. Move this to one of ${GIVEN_ON}.`,
      })),
});
