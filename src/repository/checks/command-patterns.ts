// Patterns that tell what a command does: test, check types, lint, deploy or watch.
import type { Clue } from '../package-managers.ts';
import type { Ecosystem } from '../tools/tool.ts';

export type CheckKind = 'test' | 'types' | 'lint';

export const CHECKERS: readonly (readonly [CheckKind, Ecosystem, RegExp])[] = [
  [
    'test',
    'node',
    /^(vitest|jest|mocha|_mocha|ava|tap|tape|uvu|borp|jasmine|(node|tsx) .*--test|(bun|deno|ng|react-scripts|craco) test|karma start)(?!\S)/,
  ],
  [
    'test',
    'python',
    /^(pytest|py\.test|unittest|nose2|tox|nox|(hatch|poe|rye) test|(python3? )?(\S*\/)?manage\.py test)(?!\S)/,
  ],
  ['test', 'rust', /^cargo( \+\S+)? (test|nextest run|llvm-cov|tarpaulin)\b/],
  ['test', 'go', /^((rich)?go test|gotestsum|ginkgo)\b/],
  ['test', 'ruby', /^(rspec|rake( (test|spec)\b|$)|rails test)/],
  ['test', 'php', /^(phpunit|pest|artisan test)\b/],
  [
    'test',
    'other',
    /^((mix|dart|flutter|swift|dotnet|zig build|bazel|sbt|cabal|stack) test|(mvnw?|gradlew?)( \S+)* (test|verify|check)(?!\S)|ctest|bats|busted)/,
  ],
  ['types', 'node', /^((vue-)?tsc|tsgo)( .*)? --noEmit\b|^svelte-check\b/],
  ['types', 'python', /^(mypy|(based)?pyright|(ty|pyrefly) check)\b/],
  ['types', 'php', /^(phpstan|psalm)\b/],
  ['lint', 'rust', /^cargo( \+\S+)? clippy\b(?!.* --fix)/],
  ['lint', 'go', /^(golangci-lint run|go vet|staticcheck)\b(?!.* --fix)/],
];

/** Task names that give the kind of check when none of the task's commands is recognised. */
export const TASK_NAMES: Readonly<Record<CheckKind, RegExp>> = {
  test: /^((unit[-_:]?)?tests?|tests?[-_:](unit|ci|run))$/,
  types: /^(type[-_:]?check|check[-_:]types?|(test|lint)[-:]types)$/,
  lint: /^(clippy|vet)$/,
};

/** Each ecosystem's default test command, for a project that names none. */
export const USUAL_TESTS: readonly { ecosystem: Ecosystem; command: string; clues: Clue[]; package?: string }[] = [
  {
    ecosystem: 'python',
    command: 'pytest',
    clues: [
      [/^pyproject\.toml$/, /^\[tool\.pytest[\].]/],
      [/^\.?pytest\.(ini|toml)$/],
      [/^(setup\.cfg|tox\.ini)$/, /^\[(tool:)?pytest\]/],
      [/^conftest\.py$/],
    ],
    package: 'pytest',
  },
  { ecosystem: 'rust', command: 'cargo test --workspace', clues: [[/^Cargo\.toml$/, /^\[workspace\]/]] },
  { ecosystem: 'rust', command: 'cargo test', clues: [[/^Cargo\.toml$/, /^\[package\]/]] },
  { ecosystem: 'go', command: 'go test ./...', clues: [[/^go\.mod$/, /^module /]] },
  { ecosystem: 'ruby', command: 'bundle exec rspec', clues: [[/^\.rspec$/]] },
  { ecosystem: 'php', command: 'vendor/bin/phpunit', clues: [[/^phpunit(\.dist)?\.xml(\.dist)?$/]] },
  { ecosystem: 'other', command: 'mix test', clues: [[/^mix\.exs$/]] },
  { ecosystem: 'other', command: 'mvn test', clues: [[/^pom\.xml$/, /<project\b/]] },
  { ecosystem: 'other', command: './gradlew test', clues: [[/^gradlew$/]] },
  { ecosystem: 'other', command: 'swift test', clues: [[/^Package\.swift$/, /\.testTarget\b/]] },
  { ecosystem: 'other', command: 'dotnet test', clues: [[/\.slnx?$/, /Tests?\.[cf]sproj/]] },
  { ecosystem: 'other', command: 'zig build test', clues: [[/^build\.zig$/, /\.step\("test"/]] },
];

/** A command that changes the world outside the work tree. */
export const DEPLOYS = new RegExp(
  [
    /^(npm|pnpm|yarn|bun|cargo|uv|poetry|pdm|hatch|flit|lerna|changeset|jsr|deno|vsce|mvnw?|gradlew?|dart|flutter)( \S+)* (publish|deploy)\w*(?!\S)/,
    /^(git|docker|podman|gem|dotnet nuget) push\b|^docker .*--push\b|^twine upload\b|^gh release (create|upload)\b/,
    /^(semantic-release|release-it|goreleaser|kubectl|helm|aws|gcloud|gsutil|az|vercel|heroku|ssh|scp|ansible-playbook|sudo)(?!\S)/,
    /^(terraform|tofu|pulumi) (apply|destroy|up)\b|^(fly|flyctl|wrangler|netlify|firebase|serverless|sls|cdk|sam|mkdocs) \S*deploy\b/,
    /^(deploy|publish|release)[\w-]*(\.\w+)?(?!\S)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export const NEVER_ENDS =
  /(?<!\S)(--watch(All)?(?![\w=-])|--ui\b|--looponfail\b)|^(cargo watch|vitest (watch|dev)|nodemon|watchexec|ptw|bacon)\b|^(jest|mocha|vitest|tsc)\b.* -w\b/;
export const SECRET_VARIABLE = /\$\{?\w*(TOKEN|SECRET|PASSWORD|API_KEY|ACCESS_KEY|CREDENTIALS)/;

/** Whether a run needs a browser, a service or much time, or covers a corner only. What it leaves out does not count. */
export function isSpecialRun(line: string): boolean {
  const included = line.replace(
    /\bnot \w+|--(ignore|exclude|skip|deselect|testPathIgnorePatterns)\S*?[ =]\S+|!\S+| test\/\S*/g,
    '',
  );
  return (
    !/unit\b/.test(included) &&
    /e2e|end-to-end|integration|acceptance|playwright|cypress|browser|bench(?!es)|fuzz|smoke|miri|--(doc|no-run|shard|target|collect-only)\b/i.test(
      included,
    )
  );
}
