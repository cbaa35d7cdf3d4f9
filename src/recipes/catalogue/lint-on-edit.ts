import { defineRecipe } from '../recipe.ts';
import { nothingFound, positiveNumber, SECONDS, toolsToUse } from '../shared.ts';
import { LINTERS } from '../toolchains.ts';

export const lintOnEdit = defineRecipe({
  name: 'lint-on-edit',
  group: 'Assist',
  summary: 'Lint each file that Claude edits, and give it the findings.',
  notFor: 'A check of the whole project, such as a type checker: run that once with test-gate.',
  keywords: `linter lint static analysis eslint ruff biome flake8 pylint rubocop clippy mypy shellcheck stylelint
    golangci pre-commit warnings errors problems issues violations diagnostics unused syntax feedback edit`,
  options: {
    command: {
      kind: 'text',
      about: `The linter, failing on findings, such as "pre-commit run --files {file}". Default: the repository's own.`,
    },
    files: { kind: 'list', about: 'Globs of the files to lint. Default: those that the linter is for.' },
    timeout: SECONDS,
  },
  spec: (values, { linters }) => ({
    purpose: 'assist',
    timeout: positiveNumber('timeout', values.timeout),
    notes: values.command || linters.length > 0 ? [] : [nothingFound('linter', 'command', LINTERS)],
    tryIt: 'Ask Claude to create a small source file with an unused import.',
    rules: toolsToUse(values, linters, LINTERS).map(({ command, when }) => ({
      at: 'PostToolUse',
      when: { ...when, fails: { command } },
      do: { block: 'The edit was made, and the linter reports this. Fix what your change caused.\n{match}' },
    })),
  }),
});
