import { defineRecipe } from '../recipe.ts';
import { nothingFound, SECONDS, toolRules } from '../shared.ts';
import { FORMATTERS } from '../toolchains.ts';

export const formatOnEdit = defineRecipe({
  name: 'format-on-edit',
  group: 'Assist',
  summary: 'Format each file that Claude edits, and only that file.',
  notFor: 'Files changed through the shell or by people: keep the check in a git hook or CI.',
  keywords: `formatter reformat autoformat beautify prettify pretty tidy indentation whitespace style sort imports
    prettier biome black ruff isort gofmt goimports rustfmt fmt clang dprint edit save`,
  options: {
    command: { kind: 'text', about: "The formatter, writing to {file}. Default: the repository's own." },
    files: { kind: 'list', about: 'Globs of the files to format. Default: those that the formatter is for.' },
    timeout: SECONDS,
  },
  spec: (values, { formatters }) => ({
    notes: values.command || formatters.length > 0 ? [] : [nothingFound('formatter', 'command', FORMATTERS)],
    tryIt: 'Ask Claude to create a small, badly indented source file, and then open it.',
    rules: toolRules(values, formatters, FORMATTERS, ({ command, when }) => ({
      at: 'PostToolUse',
      when,
      do: { run: command },
    })),
  }),
});
