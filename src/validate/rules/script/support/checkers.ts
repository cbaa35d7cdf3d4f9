// Programs that are run for their verdict: tests, linters and type checkers.
import type { Command } from '../../../../analysis/facts.ts';
import { knownText } from '../../../../analysis/values.ts';

/** A command as one line, with `…` for what only a run could tell. */
export const lineOf = ({ name, args }: Command): string =>
  [name, ...args.map((arg) => knownText(arg) || '…')].join(' ');

const RUNNER =
  /^(cd \S+ && |(ba)?sh -c |timeout \S+ |(npx|bunx|uvx|(uv|poetry|pipenv|pdm) run|(pnpm|npm|yarn|bundle) exec|python[\d.]* -m) (-\S+ )*)+/;
const CHECKER =
  /^((pnpm |yarn )?(tsc|vue-tsc|eslint|oxlint|stylelint|jest|vitest|biome (check|lint|ci))|node --test|pytest|unittest|mypy|(based)?pyright|flake8|pylint|ruff check|shellcheck|rubocop|rspec|phpstan|phpunit|golangci-lint|swiftlint|yamllint|hadolint|markdownlint|(prettier|black) .*--check|go (test|vet)|cargo (test|check|clippy)|(deno|dotnet|mix) (test|check|lint)|(npm|pnpm|yarn|bun|make|just) (-\S+ |run )*(test|lint|type-?check|check|tsc)[\w:-]*)(?= |$)/;

/** The check that a command makes, as in `npm test`. Nothing for one that is there to change files. */
export function checkIn(command: Command): string | undefined {
  const line = lineOf(command);
  const changes = /[-:](fix|write|apply|autocorrect|auto-correct|version)\b|^(bundle exec )?rubocop.* -[aA]\b/.test(
    line,
  );
  const emits = /\btsc\b/.test(line) && /--(build|outDir)| -b\b/.test(line);
  return changes || emits ? undefined : CHECKER.exec(line.replace(RUNNER, ''))?.[0];
}

/** A project whose `npm test` prints a failure on stdout. */
export const FAILING_TESTS = { 'package.json': { scripts: { test: 'echo "Sum is wrong." && exit 1' } } };
