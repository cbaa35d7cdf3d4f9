// format-on-edit and lint-on-edit beside the repository's own check, both with the real tools.
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { suggest } from '../../src/advise/suggest.ts';
import { installer, SETTINGS } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const ci = (run) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  check:\n    runs-on: ubuntu-latest\n    steps:\n      - run: ${run}\n`,
});
const each = (names, text) => Object.fromEntries(names.map((name) => [name, text]));
const preCommit = (hooks, top = '') => ({
  '.pre-commit-config.yaml': `${top}repos:\n  - repo: local\n    hooks:\n${hooks
    .map((hook) => `      - ${JSON.stringify({ name: hook.id, language: 'system', types: ['python'], ...hook })}\n`)
    .join('')}`,
});
const crate = (name, edition) => `[package]\nname = "${name}"\nversion = "0.1.0"\n${edition}\n`;

/** A committed project with what `suggest` proposes for a recipe, or in user scope with the recipe as it is. */
async function project(recipe, tools, files, scope = 'project') {
  const box = sandbox({ files, git: true });
  box.env.PATH = [...tools.map((name) => dirname(toolPath(name))), box.env.PATH].join(delimiter);
  Object.assign(box.env, { UV_OFFLINE: '1', RUFF_NO_CACHE: 'true' });
  const proposed = (await suggest(box.site)).suggestions.filter((one) => one.recipe === recipe);
  const requests = proposed.map(({ name, options }) => ({
    name,
    options: { command: [options.command].flat(), files: options.files },
  }));
  installer(box, scope).add((scope === 'user' ? [{}] : requests).map((one) => ({ ...one, recipe, language: 'node' })));
  const settings = box.readJson(scope === 'user' ? join(box.homeDir, SETTINGS) : SETTINGS);
  const fire = async (file) => {
    const input = JSON.stringify({
      hook_event_name: 'PostToolUse',
      cwd: box.projectDir,
      tool_name: 'Write',
      tool_input: { file_path: box.path(file), content: '' },
    });
    const env = { CLAUDE_PROJECT_DIR: box.projectDir };
    let said = '';
    for (const { command, args } of settings.hooks.PostToolUse.flatMap(({ hooks }) => hooks)) {
      const words = args?.map((word) => word.replace(/\$\{CLAUDE_PROJECT_DIR\}/, box.projectDir));
      const { stdout, stderr } = await box.run(args ? command : 'sh', words ?? ['-c', command], { env, input });
      said += stdout + stderr;
    }
    return said;
  };
  const changed = () => box.git('diff', '--name-only').split('\n').filter(Boolean);
  return { box, fire, changed };
}

const UNUSED = 'import os\n';
const MESSY = 'x=1\n';
const FLAT = 'export default [{ ignores: ["gen", ".claude"] }, { rules: { "no-debugger": "warn" } }];';
const scripts = { ...each(['src/a.js', 'gen/a.js', 'old/a.js'], 'debugger;\n'), 'src/ok.js': 'export {};\n' };
const modules = { ...each(['src/a.py', 'gen/a.py', 'src/a_pb2.py'], UNUSED), 'src/ok.py': '' };

describe("lint-on-edit reports the files that the repository's check fails on, and changes none", () => {
  const rows = [
    ['eslint --max-warnings 0 --ignore-pattern old .', { 'eslint.config.mjs': FLAT }, scripts, ['src/a.js']],
    [
      'eslint --max-warnings=0 src old',
      { 'eslint.config.mjs': FLAT.replace('gen', 'x') },
      scripts,
      ['src/a.js', 'old/a.js'],
    ],
    ['eslint .', { 'eslint.config.mjs': FLAT }, scripts, []],
    [
      'oxlint --deny-warnings --ignore-pattern old',
      { '.oxlintrc.json': { ignorePatterns: ['gen'] } },
      scripts,
      ['src/a.js'],
    ],
    ['oxlint -D no-debugger', { '.gitignore': 'gen\nold\n' }, scripts, ['src/a.js']],
    [
      'biome lint --error-on-warnings .',
      { 'biome.json': { files: { includes: ['src/**'] }, linter: { rules: { suspicious: { noDebugger: 'warn' } } } } },
      scripts,
      ['src/a.js'],
    ],
    [
      'flake8',
      { 'setup.cfg': '[flake8]\nexclude =\n    # generated\n    ./gen,\n    *_pb2.py\n' },
      modules,
      ['src/a.py'],
    ],
    ['flake8 --extend-exclude gen .', {}, modules, ['src/a.py', 'src/a_pb2.py']],
    [
      'ruff check --no-fix --exclude gen',
      { 'ruff.toml': 'fix = true\n', '.gitignore': '*_pb2.py\n' },
      modules,
      ['src/a.py'],
    ],
  ];
  for (const [check, settings, sources, expected] of rows) {
    const tool = check.split(' ')[0];
    test.skipIf(lacks(tool))(check, async () => {
      const { box, fire, changed } = await project('lint-on-edit', [tool], { ...ci(check), ...settings, ...sources });
      const own = await box.run('sh', ['-c', check]);
      const names = Object.keys(sources);
      expect(names.filter((name) => own.code !== 0 && (own.stdout + own.stderr).includes(name))).toEqual(expected);
      for (const name of names)
        expect(await fire(name), name).toMatch(expected.includes(name) ? /"decision":"block"/ : /^$/);
      expect(changed()).toEqual([]);
    });
  }

  test.skipIf(lacks('ruff'))('with no repository to read, and with a broken configuration', async () => {
    const { box, fire, changed } = await project(
      'lint-on-edit',
      ['ruff'],
      { 'ruff.toml': 'fix-only = true\n', ...modules },
      'user',
    );
    expect([await fire('src/a.py'), changed()]).toEqual([expect.stringContaining('F401'), []]);
    box.write({ 'ruff.toml': 'nonsense = 1\n' });
    expect(await fire('src/a.py')).toMatch(/^(?!.*"block").*nonsense/s);
  });

  test.skipIf(lacks('flake8'))("flake8's own failure is no finding", async () => {
    const { box, fire } = await project('lint-on-edit', ['flake8'], { ...ci('flake8'), ...modules });
    for (const line of ['max-line-length = abc', 'per-file-ignores = a b c']) {
      box.write({ '.flake8': `[flake8]\n${line}\n` });
      expect(await fire('src/ok.py')).toMatch(/^(?!.*"block").*(ValueError|critical error)/s);
    }
  });

  test.skipIf(lacks('ruff', 'flake8', 'pre-commit'))('under pre-commit, whose hooks fix files', async () => {
    const hooks = [
      { id: 'ruff', entry: 'ruff check --fix', exclude: '^gen/' },
      { id: 'flake8', entry: 'flake8 --select E225' },
      { id: 'tidy', entry: 'sed -i s/os/re/' },
    ];
    const files = { ...preCommit(hooks), ...modules, 'b.py': MESSY };
    const { fire, changed } = await project('lint-on-edit', ['ruff', 'flake8', 'pre-commit'], files);
    expect(await fire('src/a.py')).toContain('F401');
    expect(await fire('b.py')).toContain('E225');
    expect([await fire('gen/a.py'), changed()]).toEqual(['', []]);
  });

  test.skipIf(lacks('uv', 'ruff'))('through uv, in a project that keeps no lockfile', async () => {
    const files = {
      ...ci('uv run ruff check .'),
      ...modules,
      'pyproject.toml': '[project]\nname = "a"\nversion = "1"\n',
    };
    const { box, fire } = await project('lint-on-edit', ['uv', 'ruff'], files);
    expect([await fire('src/a.py'), box.exists('uv.lock')]).toEqual([expect.stringContaining('F401'), false]);
  });

  test.skipIf(lacks('uv', 'ruff'))(
    "through uv: with its extra, without writing its lockfile or passing on uv's failure",
    async () => {
      const manifest = (more) =>
        `[project]\nname = "a"\nversion = "1"\n[project.optional-dependencies]\n${more}\n[tool.uv.sources]\n`;
      const files = {
        ...ci('uv run --extra dev ruff check .'),
        ...modules,
        'pyproject.toml': manifest('dev = []'),
        'uv.lock': '',
      };
      const { box, fire } = await project('lint-on-edit', ['uv', 'ruff'], files);
      expect(box.read('.claude/hooks/lint-on-edit.cjs')).toContain('uv run --frozen --extra dev ruff check');
      const broken = await fire('src/ok.py');
      expect(broken).toMatch(/^(?!.*"block").*uv\.lock/s);

      expect((await box.run('sh', ['-c', 'rm uv.lock && uv lock'])).code).toBe(0);
      const lock = box.read('uv.lock');
      box.write({ 'pyproject.toml': manifest('dev = []\nmore = []') });
      expect([await fire('src/ok.py'), await fire('src/a.py')]).toEqual(['', expect.stringContaining('F401')]);
      expect(box.read('uv.lock')).toBe(lock);
    },
  );
});

describe("format-on-edit leaves each file as the repository's own formatting does", () => {
  const python = each(['src/a.py', 'gen/a.py', 'src/gen/a.py', 'src/a_pb2.py', 'src/m/0001_a.py', 'build/a.py'], MESSY);
  const black = (text) => ({ 'pyproject.toml': `[tool.black]\n${text}\n` });
  const web = each(['src/a.ts', 'src/gen/a.ts', 'lib/a.ts'], 'let  a="b"\n');
  const rust = {
    'Cargo.toml': '[workspace]\nmembers = ["a", "b", "c"]\n[workspace.package]\nedition = "2024"\n',
    'a/Cargo.toml': crate('a', 'edition = "2021"'),
    'b/Cargo.toml': crate('b', 'edition.workspace = true'),
    'c/Cargo.toml': crate('c', ''),
  };
  const imports = 'use std::{u8, u16, u128};\nmod child;\nasync fn  a(){}\n';
  const crates = {
    ...each(['a/src/lib.rs', 'b/src/lib.rs'], imports),
    ...each(['a/src/child.rs', 'b/src/child.rs'], 'fn  b(){}\n'),
    'c/src/lib.rs': '#[rustfmt::skip]\nmod table;\nfn  c(){let async=1;}\n',
    ...each(['c/src/table.rs', 'c/tests/ui/bad.rs'], 'fn  d(){}\n'),
  };
  const rows = [
    [
      'black with extend-exclude',
      'black .',
      black(`extend-exclude = '''\n(\n  ^/gen/  # generated\n  | _pb2\\.py$\n)\n'''`),
      python,
    ],
    ['black with a pattern that is no glob', 'black .', black('exclude = "/m/\\\\d{4}_|/gen/"'), python],
    [
      'black with the options in tox.ini',
      'black -S .',
      { ...ci('tox -e lint'), 'tox.ini': '[testenv:lint]\ncommands =\n  black --check -S {posargs:.}\n' },
      { 'a.py': "x='a'\n" },
    ],
    [
      'biome where the check also wants sorted imports',
      'biome check --write src',
      { 'biome.json': {} },
      { 'src/a.ts': 'import b from "b";\nimport a from "a";\n\na(b);\n' },
    ],
    ['black with an option', "black --extend-exclude '/gen/' src", {}, python],
    ['ruff', 'ruff format --exclude gen .', { 'ruff.toml': '[format]\nexclude = ["*_pb2.py"]\n' }, python],
    [
      'black under pre-commit',
      'pre-commit run --all-files',
      preCommit(
        [{ id: 'black', entry: 'black', exclude: '(?x)^(\n gen/.* |\n .*_pb2\\.py\n)$', files: '^(src|gen)/[^m]' }],
        'exclude: ^build/\n',
      ),
      python,
    ],
    ['prettier', `prettier --write --single-quote . '!src/gen/**' '!.claude'`, { '.prettierignore': 'lib\n' }, web],
    [
      'biome',
      'biome format --write --indent-style=space --semicolons=as-needed src',
      { 'biome.json': { files: { includes: ['**', '!**/gen'] } } },
      web,
    ],
    [
      'ruff under pre-commit, with no repository to read',
      'pre-commit run --all-files',
      {
        'ruff.toml': '',
        '.pre-commit-config.yaml': [
          'exclude: "^build/.*\\\\.py$" # made by a script',
          'repos:\n- repo: local\n  hooks:',
          '  - id: other\n    name: other\n    entry: "true"\n    language: system\n    exclude: ^src/',
          '  - id: ruff-format\n    name: ruff\n    entry: ruff format\n    language: system\n    types: [python]',
          "    files: '^(src|gen|build)/[^m]'",
          '    exclude: |\n      (?x)^(\n        gen/.* |  # generated\n        .*_pb2\\.py\n      )$\n',
        ].join('\n'),
      },
      python,
      'user',
    ],
    ['rustfmt in crates of three editions', 'cargo fmt --all', rust, crates],
    ['rustfmt with no repository to read', 'cargo fmt --all', rust, crates, 'user'],
  ];
  for (const [title, own, settings, sources, scope] of rows) {
    const tools = [own.split(' ')[0], title.split(' ')[0]];
    test.skipIf(lacks(...tools))(
      title,
      async () => {
        const { box, fire, changed } = await project(
          'format-on-edit',
          tools,
          { ...ci(own), ...settings, ...sources },
          scope,
        );
        await box.run('sh', ['-c', own]);
        const wanted = changed().filter((name) => name in sources);
        const formatted = Object.fromEntries(wanted.map((name) => [name, box.read(name)]));
        expect(wanted).not.toEqual([]);
        for (const name of Object.keys(sources)) {
          box.git('checkout', '--quiet', '.');
          expect(await fire(name), name).toBe('');
          expect(changed(), name).toEqual(wanted.includes(name) ? [name] : []);
          expect(box.read(name), name).toBe(formatted[name] ?? sources[name]);
        }
      },
      90_000,
    );
  }

  test.skipIf(lacks('cargo', 'rustfmt'))('rustfmt takes a new module before it is declared', async () => {
    const { box, fire } = await project('format-on-edit', ['cargo'], { ...rust, ...crates });
    box.write({ 'a/src/new.rs': 'fn  a(){}' });
    expect([await fire('a/src/new.rs'), box.read('a/src/new.rs')]).toEqual(['', 'fn a() {}\n']);
  });

  test.skipIf(lacks('prettier', 'biome'))('prettier leaves the files of a package that has biome', async () => {
    const files = {
      '.prettierrc': '{}',
      'src/package.json': {},
      'src/biome.json': { javascript: { formatter: { quoteStyle: 'single' } } },
      ...web,
    };
    const { box, fire } = await project('format-on-edit', ['prettier', 'biome'], files);
    for (const name of ['src/a.ts', 'lib/a.ts']) await fire(name);
    expect(['src/a.ts', 'lib/a.ts'].map(box.read)).toEqual(["let a = 'b';\n", 'let a = "b";\n']);
  });

  test.skipIf(lacks('ruff'))("with no repository to read, ruff leaves black's files alone", async () => {
    const { fire, changed } = await project(
      'format-on-edit',
      ['ruff'],
      { ...black(''), 'ruff.toml': '', ...python },
      'user',
    );
    expect([await fire('src/a.py'), changed()]).toEqual(['', []]);
  });
});
