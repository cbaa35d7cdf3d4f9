import { configRule } from './support/config-rule.ts';
import { WORKING_GUARD } from './support/examples.ts';
import { faultsOf } from './support/walk-config.ts';

export const startedInSubfolder = configRule({
  id: 'started-in-subfolder',
  summary: "The project's settings are above this folder, so a session that starts here lacks their hooks.",
  explanation:
    'Claude Code reads `.claude/settings.json` in the folder where it starts, and not in the folders above. Start it at the top of the project, or put the hooks in your user settings or a plugin.',
  bad: { '../.claude/settings.json': WORKING_GUARD['.claude/settings.json'] },
  proof: undefined,
  check: ({ configuration }) =>
    faultsOf(configuration, 'subfolder').map(({ fault, problem }) => ({
      at: problem.at,
      message: `These hooks do not run here: ${fault.cause}. ${fault.advice}`,
    })),
});
