import { defineRecipe } from '../recipe.ts';
import { nothingFound, SECONDS, toolRules } from '../shared.ts';
import { LINTERS } from '../toolchains.ts';

/** A launcher with its options, and the linter that it starts. */
const LAUNCHED =
  /(?<=^|; )(cd [^;&]+ && )?(?:\w+=\S+ )*((?:uvx|yarn|bundle exec|(?:uv|uv tool|poetry|pdm|pipenv|hatch|rye|pixi|pipx) run)(?: -[^;&|]*?)? (?:ruff|flake8|pylint|mypy|pyright|pre-commit|prek|eslint|oxlint|biome|xo|standard|rubocop|standardrb)(?:@\S+)?)(?= (?!(?:ruff|flake8|pylint|mypy) ))/;

/** A failing launcher exits with the same code as a linter with findings, so first check that it can start the linter. */
function withLauncherCheck(command: string): string {
  return command.replace(
    LAUNCHED,
    (whole, cd = '', start) => `(${cd}${start} --version) >/dev/null || exit 127; ${whole}`,
  );
}

const FLAKE8 =
  /(?<=^|; |&& )(?![^;&|]*(?:pre-commit|prek|tox) )((?:\S*\/|python[\d.]* -m |(?:uvx|(?:uv|uv tool|poetry|pdm|pipenv|hatch|rye|pixi|pipx) run)(?: -[^;&|]*)? )?flake8(?:@\S+)?(?: [^;&|]*)?) \{file\}$/;

/** flake8 exits 1 for findings and for its own failure. Under `--exit-zero`, only the failure remains. */
function withFailureCheck(command: string): string {
  if (!FLAKE8.test(command)) return withLauncherCheck(command);
  return command.replace(FLAKE8, 'if ! $&; then $1 --exit-zero {file} >/dev/null 2>&1 && exit 1; exit 2; fi');
}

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
      about: `The linter, failing on findings, such as "eslint --max-warnings 0 {file}". Default: the repository's own.`,
    },
    files: { kind: 'list', about: 'Globs of the files to lint. Default: those that the linter is for.' },
    timeout: SECONDS,
  },
  spec: (values, { linters }) => ({
    notes: values.command || linters.length > 0 ? [] : [nothingFound('linter', 'command', LINTERS)],
    tryIt: 'Ask Claude to create a small source file with an unused import.',
    rules: toolRules(values, linters, LINTERS, ({ command, findings, when }) => ({
      at: 'PostToolUse',
      when: { ...when, fails: { command: withFailureCheck(command), ...(findings && { exitCodes: [...findings] }) } },
      do: { block: 'The edit was made, and the linter reports this. Fix what your change caused.\n{match}' },
    })),
  }),
});
