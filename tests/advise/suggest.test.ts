import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { suggest } from '../../src/advise/suggest.ts';
import { installer } from '../install/support.ts';
import { CLI, sandbox } from '../support/sandbox.ts';

const workflow = (steps, { job = '', on = '[push, pull_request]' } = {}) =>
  `on: ${on}\njobs:\n  check:\n    runs-on: ubuntu-latest\n${job}    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const ci = (...commands) => ({ '.github/workflows/ci.yml': workflow(commands.map((command) => `run: ${command}`)) });
const npm = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });
const preCommit = (hooks) => ({ '.pre-commit-config.yaml': `repos:\n  - repo: somewhere\n    hooks:\n${hooks}` });
const UV = { 'uv.lock': 'version = 1\n' };
const PRETTIER = 'prettier --write --ignore-unknown {file}';

/** The suggestions for these files, after checking that each quotes real lines. */
async function suggestionsFor(files, home) {
  const box = sandbox({ files, home });
  const { suggestions } = await suggest(box.site);
  for (const { evidence } of suggestions) {
    expect(evidence.length).toBeGreaterThan(0);
    for (const { file, line, text } of evidence) expect(box.read(file).split('\n')[line - 1]).toContain(text);
  }
  return suggestions;
}

const commandsOf = async (recipe, files) =>
  (await suggestionsFor(files)).filter((each) => each.recipe === recipe).map(({ options }) => options.command);

describe('gates are verbatim', () => {
  test.each([
    [
      'a GitHub step',
      ci('npm ci && npm run test:unit -- --bail'),
      npm({ 'test:unit': 'jest' }),
      ['npm run test:unit -- --bail'],
    ],
    [
      'one line of a block',
      ci('|\n          pip install -e .\n          pytest -x \\\n            tests | tee log'),
      {},
      ['pytest -x tests'],
    ],
    ['a folded step', ci('>\n          cargo test\n          --all-features'), {}, ['cargo test --all-features']],
    ['a step with variables set', ci('RUST_LOG=off cargo +stable test'), {}, ['RUST_LOG=off cargo +stable test']],
    [
      'a step that leaves slow tests out',
      ci('pytest -m "not integration" --ignore=tests/e2e'),
      {},
      ['pytest -m "not integration" --ignore=tests/e2e'],
    ],
    [
      'a working directory',
      { '.github/workflows/ci.yml': workflow(['run: go test ./...\n        working-directory: my api']) },
      { 'my api/go.mod': 'module a\n' },
      ["cd 'my api' && go test ./..."],
    ],
    [
      'a GitLab job, through extends and an anchor',
      {
        '.gitlab-ci.yml':
          '.base: &base\n  script:\n    - cd api\n    - poetry run pytest -q\n.unit:\n  <<: *base\nunit:\n  extends: .unit\n  after_script: [!reference [.base, script]]\n',
      },
      { 'api/setup.py': '' },
      ['cd api && poetry run pytest -q'],
    ],
    [
      'a GitLab include',
      {
        '.gitlab-ci.yml': 'include:\n  - local: /ci/test.yml\n',
        'ci/test.yml': 'unit:\n  script: go test -race ./...\n',
      },
      {},
      ['go test -race ./...'],
    ],
    [
      'a CircleCI command',
      {
        '.circleci/config.yml':
          'commands:\n  check:\n    steps:\n      - run:\n          command: yarn test --ci\njobs:\n  build:\n    working_directory: ~/repo\n    steps: [checkout, check]\n',
      },
      npm({ test: 'jest' }),
      ['yarn test --ci'],
    ],
    ['a husky hook', { '.husky/pre-push': 'pnpm vitest run\n' }, {}, ['pnpm vitest run']],
    [
      'a plain git hook',
      {
        '.git/hooks/pre-commit': '#!/bin/sh\ngo test -short ./... || exit 1\n',
        '.git/hooks/pre-push.sample': 'pytest',
      },
      {},
      ['go test -short ./...'],
    ],
    [
      'a lefthook job',
      { 'lefthook.yml': 'pre-push:\n  commands:\n    tests:\n      run: bundle exec rspec\n' },
      {},
      ['bundle exec rspec'],
    ],
    [
      'a local pre-commit hook',
      preCommit('      - id: tests\n        entry: uv run pytest -q\n        pass_filenames: false\n'),
      {},
      ['uv run pytest -q'],
    ],
    [
      'a Makefile',
      { Makefile: 'GO ?= go\n.PHONY: test\ntest: build ## Run the tests\n\t@$(GO) test ./...\nbuild:\n\tgo build\n' },
      { 'go.mod': 'module a\n' },
      ['make test'],
    ],
    [
      'a justfile',
      { justfile: 'set shell := ["bash", "-c"]\n\ntest *args:\n    cargo nextest run {{args}}\n' },
      {},
      ['just test'],
    ],
    ['a Taskfile', { 'Taskfile.yml': 'tasks:\n  test:\n    cmds:\n      - go test ./...\n' }, {}, ['task test']],
    [
      'a script of the repository',
      ci('./scripts/verify.sh'),
      { 'scripts/verify.sh': '#!/bin/sh\n${PREFIX}pytest\n' },
      ['./scripts/verify.sh'],
    ],
    ['npm', npm({ test: 'node scripts/own-runner.js' }), {}, ['npm test']],
    ['pnpm', npm({ test: 'vitest run' }), { 'pnpm-lock.yaml': 'lockfileVersion: 9\n' }, ['pnpm test']],
    ['yarn', npm({ test: 'jest' }, { packageManager: 'yarn@4.1.0' }), {}, ['yarn test']],
    [
      'bun, whose own `test` is not the script',
      npm({ test: 'vitest run' }),
      { 'bun.lock': '{"lockfileVersion": 1}' },
      ['bun run test'],
    ],
    ['uv', UV, { 'pyproject.toml': '[dependency-groups]\ndev = ["pytest>=8"]\n' }, ['uv run pytest']],
    [
      'Poetry',
      { 'pyproject.toml': '[tool.poetry.group.dev.dependencies]\npytest = "^8"\n' },
      {},
      ['poetry run pytest'],
    ],
    ['a Swift package', { 'Package.swift': '.testTarget(name: "ATests"),' }, {}, ['swift test']],
    ['a .NET solution', { 'A.sln': 'Project("{1}") = "A.Tests", "A.Tests.csproj"' }, {}, ['dotnet test']],
    [
      'a Cargo workspace',
      { 'Cargo.toml': '[workspace]\n' },
      { 'crates/a/Cargo.toml': '[package]\n' },
      ['cargo test --workspace'],
    ],
    [
      'tests, types and a linter',
      ci('cargo clippy -- -D warnings', 'uv run mypy src', 'cargo test'),
      {},
      ['cargo test', 'cargo clippy -- -D warnings', 'uv run mypy src'],
    ],
    [
      'two packages',
      ci('pnpm --filter web test', 'pnpm --filter @x/api test'),
      {
        'apps/web/package.json': { scripts: { test: 'jest' } },
        'apps/b/package.json': { name: '@x/api', scripts: { test: 'jest' } },
      },
      ['pnpm --filter web test', 'pnpm --filter @x/api test'],
    ],
    [
      'many packages',
      { 'pnpm-workspace.yaml': 'packages: [p/*]\n' },
      Object.fromEntries([1, 2, 3].map((n) => [`p/${n}/package.json`, { scripts: { test: 'jest' } }])),
      ['pnpm -r test'],
    ],
    [
      'a matrix variable, which falls back to the script',
      ci('npm test -- --shard=${{ matrix.shard }}'),
      npm({ test: 'jest' }),
      ['npm test'],
    ],
  ])('%s', async (_, files, more, expected) => {
    expect(await commandsOf('test-gate', { ...files, ...more })).toEqual(expected);
  });

  test.each([
    ["npm's placeholder", npm({ test: 'echo "Error: no test specified" && exit 1' })],
    ['a watcher', npm({ test: 'jest --watchAll' })],
    ['browser tests', { ...ci('npm run test:e2e'), ...npm({ 'test:e2e': 'playwright test', test: 'cypress run' }) }],
    [
      'a step that is given a secret',
      {
        ...npm({ test: 'jest' }),
        '.github/workflows/ci.yml': workflow(['run: npm test\n        env:\n          KEY: ${{ secrets.STRIPE }}']),
      },
    ],
    [
      'a job that is given a secret',
      {
        '.github/workflows/ci.yml': workflow(['run: pytest'], { job: '    env:\n      KEY: ${{ secrets.STRIPE }}\n' }),
      },
    ],
    ['a command that names a secret', { '.gitlab-ci.yml': 'live:\n  script: pytest --token $API_TOKEN\n' }],
    ['a deploy job', { '.gitlab-ci.yml': 'ship:\n  stage: deploy\n  script: [pytest tests/live]\n' }],
    [
      'a CircleCI context',
      {
        '.circleci/config.yml':
          'jobs:\n  live:\n    steps: [run: pytest]\nworkflows:\n  all:\n    jobs:\n      - live: {context: aws}\n',
      },
    ],
    ['a script that goes on to publish', { ...ci('npm test'), ...npm({ test: 'jest', posttest: 'npm publish' }) }],
    ['a target that deploys first', { Makefile: 'test: stack\n\tpytest\nstack:\n\tkubectl apply -f stack.yml\n' }],
    ['a step whose failure is ignored', ci('mypy src || true')],
    [
      'a comment, and an install',
      ci('|\n          # pytest\n          pip install pytest\n          echo "cargo test"'),
    ],
    [
      "another project's files",
      { 'node_modules/a/package.json': { scripts: { test: 'jest' } }, 'examples/b/go.mod': 'module b\n' },
    ],
  ])('none for %s', async (_, files) => {
    expect(await commandsOf('test-gate', files)).toEqual([]);
  });

  test('a step that cannot be repeated is still the evidence for the usual command', async () => {
    const [gate] = await suggestionsFor({ 'pytest.ini': '[pytest]\n', ...ci('pytest $EXTRA') });
    expect(gate).toMatchObject({ options: { command: 'pytest' } });
    expect(gate.evidence[0].text).toBe('- run: pytest $EXTRA');
  });

  test.each([
    ['CI starts a database', ci('docker compose up -d db', 'pytest')],
    ['the tests connect to one', { ...ci('pytest'), 'tests/conftest.py': 'import psycopg\n' }],
    ['most of the code is in another language', { ...ci('pytest'), 'tool.py': '', 'src/a.ts': '', 'src/b.ts': '' }],
  ])('none where %s', async (_, files) => {
    expect(await commandsOf('test-gate', files)).toEqual([]);
    expect(await commandsOf('test-gate', { ...ci('pytest'), 'tool.py': '' })).toEqual(['pytest']);
  });

  test("a token for the coverage report does not hide the job's tests", async () => {
    const job = '    env:\n      TOKEN: ${{ secrets.CODECOV_TOKEN }}\n';
    expect(await commandsOf('test-gate', { '.github/workflows/ci.yml': workflow(['run: pytest'], { job }) })).toEqual([
      'pytest',
    ]);
  });
});

describe('formatters write one file', () => {
  test.each([
    [
      'Prettier, from a check',
      npm({ fmt: 'prettier --check --config "my config.json" .' }),
      ["prettier --write --ignore-unknown --config 'my config.json' {file}"],
    ],
    ['Prettier, from its settings alone', { '.prettierrc': '{}' }, [PRETTIER]],
    [
      'Prettier, from lint-staged',
      { 'lint-staged.config.js': "export default {\n  '*.ts': ['prettier --write'],\n};\n" },
      [PRETTIER],
    ],
    [
      "Prettier, under Yarn's Plug'n'Play",
      npm({}, { packageManager: 'yarn@4.1.0', devDependencies: { prettier: '^3' } }),
      [`yarn ${PRETTIER}`],
    ],
    [
      'Biome, over a leftover Prettier',
      { ...ci('npx @biomejs/biome ci .'), '.prettierrc': '{}' },
      ['biome check --write --linter-enabled=false --no-errors-on-unmatched {file}'],
    ],
    [
      'Prettier, where Biome only lints',
      { 'biome.json': { formatter: { enabled: false } }, ...ci('npx biome ci'), '.prettierrc': '{}' },
      [PRETTIER],
    ],
    [
      'ruff, through uv',
      { ...UV, ...ci('uv run --frozen ruff format --check .') },
      ['uv run --frozen ruff format --force-exclude {file}'],
    ],
    [
      'black, where ruff only lints',
      { 'pyproject.toml': '[tool.poetry]\n[tool.black]\n[tool.ruff]\n' },
      ['poetry run black {file}'],
    ],
    [
      'black after isort, with their options',
      preCommit('      - id: isort\n        args: [--profile, black]\n      - id: black\n        args: [-l, "100"]\n'),
      ['isort --filter-files --profile black {file} && black -l 100 {file}'],
    ],
    [
      'rustfmt, with the toolchain',
      { 'Cargo.toml': '[package]\nedition = "2021"\n', ...ci('cargo +nightly fmt --all -- --check') },
      [expect.stringContaining('rustfmt +nightly --config skip_children=true --edition')],
    ],
    [
      'rustfmt without cargo',
      ci('rustfmt --check --edition 2024 src/main.rs'),
      ['rustfmt --config skip_children=true --edition 2024 {file}'],
    ],
    ['a setting in a manifest of one line', { 'package.json': '{"name":"a","prettier":{"semi":false}}' }, [PRETTIER]],
    ["Swift's own", { '.swift-format': '{"version": 1}' }, ['swift format --in-place {file}']],
    ['gofmt, from inside a test', { Makefile: 'fmt:\n\t@test -z "$$(gofmt -s -l .)"\n' }, ['gofmt -w -s {file}']],
    [
      'a lefthook job in a folder',
      {
        'web/package.json': {},
        'lefthook.yml': 'pre-commit:\n  jobs:\n    - root: web/\n      run: npx prettier --check {staged_files}\n',
      },
      [`cd web && ${PRETTIER}`],
    ],
    ['none where ruff is run, but never to format', { 'ruff.toml': 'line-length = 99\n', ...ci('ruff check .') }, []],
    [
      'none for a plug-in that has the name in its own',
      npm({}, { devDependencies: { 'eslint-config-prettier': '^9' } }),
      [],
    ],
  ])('%s', async (_, files, expected) => {
    expect(await commandsOf('format-on-edit', files)).toEqual(expected);
  });

  test('only the files that the repository formats', async () => {
    const [{ options }] = await suggestionsFor(npm({ format: 'prettier -w "{src,lib}/**/*.{ts,css}" "*.md"' }));
    expect(options.files).toEqual(['src/**/*.{ts,css}', 'lib/**/*.{ts,css}', '*.md']);
  });
});

describe('linters', () => {
  test.each([
    ['ESLint, without its fixes', npm({ lint: 'eslint --fix src' }), ['eslint {file}']],
    [
      'ruff, from its action',
      { '.github/workflows/ci.yml': workflow(['uses: astral-sh/ruff-action@v3']) },
      ['ruff check --force-exclude --no-fix --no-fix-only {file}'],
    ],
    [
      'pre-commit, for all that it runs',
      preCommit('      - id: ruff\n      - id: no-commit-to-branch\n'),
      ['SKIP=no-commit-to-branch pre-commit run --files {file}'],
    ],
    [
      'pre-commit, without the formatter that has a hook of its own',
      { ...preCommit('      - id: ruff\n      - id: ruff-format\n'), 'requirements.txt': 'ruff\n' },
      [expect.stringMatching(/^SKIP=ruff-format pre-commit run --files \{file\}/)],
    ],
    ['none where pre-commit only formats', { ...preCommit('      - id: black\n'), 'requirements.txt': 'black\n' }, []],
    [
      'one hook for many packages',
      Object.fromEntries(
        [1, 2, 3].flatMap((n) => [
          [`p/${n}/package.json`, {}],
          [`p/${n}/eslint.config.js`, 'export default []'],
        ]),
      ),
      ['folder=$(dirname {file}) && cd "$folder" && eslint {file}'],
    ],
  ])('%s', async (_, files, expected) => {
    expect(await commandsOf('lint-on-edit', files)).toEqual(expected);
  });
});

const MONOREPO = {
  ...UV,
  ...ci(
    'pnpm test',
    'pnpm typecheck',
    'pnpm lint',
    'uv run pytest',
    'uv run ruff check',
    'uv run ruff format --check',
    'gitleaks detect',
  ),
  ...npm({ test: 'vitest run', typecheck: 'tsc --noEmit', lint: 'eslint . && prettier -c .' }),
  'pnpm-lock.yaml': 'lockfileVersion: 9\n',
  'pyproject.toml': '[project]\n',
  '.github/workflows/ship.yml': workflow(['run: npm publish'], { on: '{push: {tags: [v*]}}' }),
};

test('at most eight, the tests first, each under its own name', async () => {
  const suggestions = await suggestionsFor(MONOREPO);
  expect(suggestions).toHaveLength(8);
  expect(suggestions[0].recipe).toBe('test-gate');
  expect(new Set(suggestions.map(({ name }) => name)).size).toBe(8);
  expect(suggestions.find(({ recipe }) => recipe === 'protect-files').options).toEqual({
    protect: ['pnpm-lock.yaml', 'uv.lock'],
    ask: ['.github/workflows/ship.yml'],
  });
});

test('add accepts the command of each suggestion, which is then no longer made', async () => {
  const box = sandbox({ files: MONOREPO });
  const { suggestions } = (await box.hookwright(['suggest', '--json'])).json();
  const script = [
    `hookwright() { "${process.execPath}" "${CLI}" "$@" --dry-run --json; }`,
    ...suggestions.map(({ add }) => add),
  ];
  const { stdout, stderr } = await box.run('sh', ['-ec', script.join('\n')]);
  expect(stderr).toBe('');
  const planned = stdout.split(/^(?=\{)/m).flatMap((report) => JSON.parse(report).hooks);
  expect(planned.map(({ name }) => name)).toEqual(suggestions.map(({ name }) => name));

  installer(box).add(planned.map(({ name, recipe, options }) => ({ name, recipe, options })));
  const left = (await suggest(box.site)).suggestions.map(({ summary }) => summary);
  expect(suggestions.filter(({ summary }) => left.includes(summary))).toEqual([]);
});

test('a byte-order mark and Windows line ends change nothing', async () => {
  const saved = Object.entries(MONOREPO).map(([file, content]) => {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
    return [file, `\uFEFF${text.replaceAll('\n', '\r\n')}`];
  });
  expect(await suggestionsFor(Object.fromEntries(saved))).toEqual(await suggestionsFor(MONOREPO));
});

test('no evidence, no suggestion', async () => {
  expect(await suggestionsFor({ 'README.md': 'Run prettier and pytest.', 'a.py': '', 'package.json': {} })).toEqual([]);
});

test("a job that someone's own hook does is left out, at any level", async () => {
  const files = npm({ test: 'jest', lint: 'eslint . && prettier -c .' });
  const hook = (command) => [{ hooks: [{ type: 'command', command }] }];
  const own = {
    '.claude/settings.json': { hooks: { PostToolUse: hook('sh "$CLAUDE_PROJECT_DIR"/.claude/tidy.sh') } },
    '.claude/tidy.sh': '# eslint is too slow\nnpx prettier --write .\n',
  };
  const home = { '.claude/settings.json': { hooks: { Stop: hook('npm run test || exit 2') } } };
  expect(await suggestionsFor(files)).toHaveLength(3);
  expect((await suggestionsFor({ ...files, ...own }, home)).map(({ recipe }) => recipe)).toEqual(['lint-on-edit']);
});

test('a broken or endless file is passed over, and a link out of the repository is not read', async () => {
  const laughs = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `a${n}: &a${n} [${Array(9).fill(`*a${n - 1}`)}]`).join('\n');
  const box = sandbox({
    files: {
      'go.mod': 'module a\n',
      '.github/workflows/ci.yml': 'jobs: [\n',
      '.gitlab-ci.yml': `a0: &a0 [x]\n${laughs}\nb: &b {script: *a8, <<: *b}\n`,
    },
    home: { outside: 'test:\n\tpytest\n' },
  });
  symlinkSync(`${box.homeDir}/outside`, box.path('Makefile'));
  const { suggestions, unread } = await suggest(box.site);
  expect(suggestions.map(({ options }) => options.command)).toEqual(['go test ./...', 'gofmt -w {file}']);
  expect(unread).toEqual([{ file: '.github/workflows/ci.yml', reason: expect.stringMatching(/^line \d/) }]);
});

test('a hook that cannot work does no job', async () => {
  const withHook = (matcher) => ({
    ...npm({ format: 'prettier -w .' }),
    '.claude/settings.json': {
      hooks: { PostToolUse: [{ matcher, hooks: [{ type: 'command', command: 'npx prettier -w .' }] }] },
    },
  });
  expect(await commandsOf('format-on-edit', withHook('Write|Edit'))).toEqual([]);
  expect(await commandsOf('format-on-edit', withHook('Write(*.ts)'))).toEqual([PRETTIER]);
});

test.each([
  ['commit-message', { 'commitlint.config.js': "export default { extends: ['@commitlint/config-conventional'] };" }],
  ['no-skip-hooks', { '.husky/pre-commit': 'npx lint-staged\n' }],
  ['protect-branches', preCommit('      - id: no-commit-to-branch\n')],
  ['dangerous-commands', { 'infra/envs/prod/main.tf': 'provider "aws" {}\n' }],
])('%s is proposed on its evidence, until it is installed', async (recipe, files) => {
  expect((await suggestionsFor(files)).map((each) => each.recipe)).toContain(recipe);
  const box = sandbox({ files });
  installer(box).add({ recipe });
  expect((await suggest(box.site)).suggestions.map((each) => each.recipe)).not.toContain(recipe);
});

test('with no lockfile, none is protected', async () => {
  const [{ add }] = await suggestionsFor({ '.gitignore': '.env\n' });
  expect(add).toBe('hookwright add protect-files --set protect=');
});
