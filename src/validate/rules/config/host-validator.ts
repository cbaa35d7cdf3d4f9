import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, settings } from './support/examples.ts';

/** It runs after all other rules, to leave out what they have found. */
export const hostValidator = configRule({
  id: 'host-validator',
  severity: 'error',
  summary: "Your Claude Code's own validators find something that no other rule does.",
  explanation:
    'When Claude Code is installed, `claude doctor` and `claude plugin validate` are asked about copies of the settings and plugin files. In those copies every command and address is replaced, and `env` and `modules` are left out. It is an error when Claude Code refuses the file, and a warning otherwise. `--no-host` skips this rule.',
  bad: settings({ feedbackSurveyRate: 7, hooks: GUARD_HOOKS }),
  good: settings({ feedbackSurveyRate: 0.5, hooks: GUARD_HOOKS }),
  needsHost: true,
  check: async (context) =>
    context.host ? (await import('../../claude-validators/index.ts')).askClaudeValidators(context.host, context) : [],
});
