import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { gitHookOrCi } from '../../src/advise/routes/git-hook-or-ci.ts';
import { wishFrom } from '../../src/advise/routes/route.ts';
import { sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const CONVENTIONAL = 'everyone must write conventional commit messages';
const textFor = (box, wish) => gitHookOrCi.destination(wishFrom(wish, 'project'), (path) => existsSync(box.path(path)));
const commit = (box, ...args) => box.git('commit', '--allow-empty', ...args);

function install(box, wish) {
  const { file, text } = textFor(box, wish);
  box.write({ [file]: text });
  box.git('config', 'core.hooksPath', '.githooks');
}

function expectConventional(box) {
  box.env.GIT_EDITOR = 'true';
  box.git('switch', '--create', 'topic');
  box.write({ file: 'text' });
  box.git('add', 'file');
  commit(box, '-m', 'feat(api)!: drop v1');
  box.git('revert', '--no-commit', 'HEAD');
  commit(box);
  box.git('revert', '--no-commit', 'HEAD');
  commit(box);
  for (const flag of ['--fixup=HEAD', '--squash=HEAD', '--fixup=amend:HEAD']) commit(box, flag);
  box.git('switch', 'main');
  box.git('merge', '--no-ff', '--no-edit', 'topic');
  for (const message of ['Add a thing', 'Add a thing\n\nnote: the body does not count', 'fix: ', 'fix(): x'])
    expect(() => commit(box, '-m', message), message).toThrow(/type\(scope\): subject/);
}

test("the commit-msg hook takes conventional subjects and git's own, and no other", () => {
  const box = sandbox({ git: true });
  install(box, CONVENTIONAL);
  expectConventional(box);
});

test.skipIf(lacks('pre-commit'))(
  'and so it does under pre-commit',
  async () => {
    const box = sandbox({ git: true, files: { '.pre-commit-config.yaml': 'repos: []\n' } });
    box.write({ '.pre-commit-config.yaml': `repos:\n${textFor(box, CONVENTIONAL).text}` });
    box.git('add', '--all');
    commit(box, '-m', 'Configure');
    expect((await box.run(toolPath('pre-commit'), ['install', '-t', 'commit-msg'])).code).toBe(0);
    expectConventional(box);
  },
  60_000,
);

test('a git hook fails when any of its commands does', () => {
  const box = sandbox({ git: true });
  install(box, 'everyone must run `test -e one` and `test -e two || false` before a commit');
  for (const name of ['one', 'two']) {
    expect(() => commit(box, '-m', 'x')).toThrow();
    box.write({ [name]: '' });
  }
  commit(box, '-m', 'x');
});

const scriptOf = (text) => {
  const { jobs, ...gitlab } = parse(text);
  return jobs?.policy.steps.flatMap(({ run }) => run ?? []) ?? Object.values(gitlab).flatMap(({ script }) => script);
};
const runJob = (box, text, env) => box.run('bash', ['-ec', scriptOf(text).join('\n')], { env });
const SERVICES = [
  ['GitHub', {}],
  ['GitLab', { '.gitlab-ci.yml': '' }],
];

test.each(SERVICES)(
  'the job for %s installs the packages and runs every command',
  async (_, files) => {
    const box = sandbox({
      files: {
        ...files,
        'package.json': {
          scripts: { lint: 'checker lint', test: 'checker test' },
          devDependencies: { checker: 'file:tool' },
        },
        'tool/package.json': { name: 'checker', version: '1.0.0', bin: 'run.sh' },
        'tool/run.sh': '#!/bin/sh\necho "ran $1"; test "$1" = lint\n',
      },
    });
    const { text } = textFor(box, 'no merging unless npm run lint and npm test pass');
    const { code, stdout } = await runJob(box, text, { npm_config_offline: 'true', npm_config_audit: 'false' });
    expect([code, stdout.match(/^ran .*/gm)]).toEqual([1, ['ran lint', 'ran test']]);
  },
  60_000,
);

test.each(SERVICES)('the job for %s checks the subjects of new commits only', async (_, files) => {
  const box = sandbox({ git: true, files });
  box.git('remote', 'add', 'origin', box.projectDir);
  box.git('switch', '--create', 'topic');
  const { text } = textFor(box, 'pull requests must use conventional commits, like "feat: add x"');
  const run = () => runJob(box, text, { GITHUB_BASE_REF: 'main', CI_DEFAULT_BRANCH: 'main' });
  expect((await run()).code).toBe(0);
  commit(box, '-m', 'fix: a thing');
  expect((await run()).code).toBe(0);
  commit(box, '-m', 'Another thing');
  expect(await run()).toMatchObject({ code: 1, stdout: 'Another thing\n' });
});

test.each([
  [['uv.lock'], 'ruff and pytest', ['pip install uv', 'uv sync', 'uv run ruff check', 'uv run pytest']],
  [['requirements.txt'], 'pytest', ['pip install -r requirements.txt pytest', 'pytest']],
  [['package.json', 'package-lock.json'], 'make test and eslint', ['npm ci', 'make test', 'npx --no -- eslint .']],
])('with %s, the job for %s has its set-up', (files, commands, expected) => {
  const box = sandbox({ files: Object.fromEntries(files.map((file) => [file, ''])) });
  expect(scriptOf(textFor(box, `no merging unless ${commands} pass`).text)).toEqual(expected);
});
