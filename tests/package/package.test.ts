import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { builtCopy, expectMainJob, filesUnder, MANIFEST, npm } from './support.ts';

const LOCAL_BIN = 'node_modules/.bin/hookwright';
const checkout = builtCopy();
const newProject = () => sandbox({ git: true, files: { 'package.json': { private: true } } });
const project = newProject();
const installed = project.path('node_modules/hookwright');
let tarball = '';

beforeAll(async () => {
  checkout.write({ 'runtime/python/__pycache__/left.pyc': '' });
  tarball = checkout.path((await npm(checkout, 'pack')).stdout.trim());
  await npm(project, 'install', '--save-dev', tarball);
});

describe('the main job and the skill work when it is installed', () => {
  test('from a tarball, in a project', () => expectMainJob(project, project.path(LOCAL_BIN)));

  test('from a tarball, globally', async () => {
    const box = sandbox({ git: true });
    await npm(box, 'install', '--global', '--prefix', join(box.root, 'prefix'), tarball);
    await expectMainJob(box, join(box.root, 'prefix/bin/hookwright'));
  });

  test('from a git URL, with the build committed', async () => {
    checkout.git('init', '--quiet');
    checkout.git('add', '--force', 'package.json', ...MANIFEST.files.filter((name) => !name.startsWith('!')));
    checkout.git('commit', '--quiet', '--message=Built');
    const box = newProject();
    await npm(box, 'install', '--save-dev', `git+file://${checkout.projectDir}`);
    await expectMainJob(box, box.path(LOCAL_BIN));
  });

  // npm clones the last commit, fetches the development packages and builds, which takes a minute or more.
  test.runIf(process.env.HOOKWRIGHT_TEST_NETWORK)(
    'from a git URL, built on the way',
    async () => {
      const box = newProject();
      const result = await box.run('npm', ['install', '--save-dev', `git+${pathToFileURL(ROOT)}`], {
        env: process.env,
      });
      expect(result.code, result.stderr).toBe(0);
      await expectMainJob(box, box.path(LOCAL_BIN));
    },
    900_000,
  );
});

test('a global install from a git URL stops, where npm would leave a dead link', async () => {
  const manifest = { name: 'hookwright', version: '0.0.0', scripts: { prepare: MANIFEST.scripts.prepare } };
  const script = readFileSync(join(ROOT, 'scripts/prepare.mjs'), 'utf8');
  const box = sandbox({ git: true, files: { 'package.json': manifest, 'scripts/prepare.mjs': script } });
  const args = ['install', '--global', '--offline', '--prefix', '../prefix', `git+file://${box.projectDir}`];
  expect(await box.run('npm', args)).toMatchObject({ code: 1, stderr: expect.stringContaining('add --install-links') });
});

describe('the package', () => {
  test('needs no other package and runs no script when it is installed', () => {
    const needs = ['dependencies', 'optionalDependencies', 'peerDependencies'];
    expect(needs.filter((key) => key in MANIFEST)).toEqual([]);
    expect(Object.keys(MANIFEST.scripts).filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
  });

  test('holds every file that is read at run time, and no source, test or cache', () => {
    const files = filesUnder(installed);
    const needed = filesUnder(checkout.projectDir).filter(
      (file) =>
        /^(dist|runtime|schemas|skills|examples\/specs|\.claude-plugin)\//.test(file) &&
        !/^runtime\/node\/|__pycache__|_cache\//.test(file),
    );
    expect(needed.filter((file) => !files.includes(file))).toEqual([]);
    const others = files.filter((file) => !needed.includes(file));
    expect(others.filter((file) => !/^(docs\/.*\.(md|svg)|[A-Z]+\.md|LICENSE|package\.json)$/.test(file))).toEqual([]);
    expect(files.filter((file) => /\.(ts|map)$/.test(file))).toEqual([]);
  });

  test.each([
    ['dist', 'dist/LICENSES.txt'],
    ['dist/runtime/node', 'dist/runtime/node/LICENSES.txt'],
  ])('has the licence of every package that is bundled in %s', (folder, notices) => {
    const read = (...parts) => readFileSync(join(installed, ...parts), 'utf8');
    // esbuild opens each module with a comment that gives its path.
    const paths = filesUnder(join(installed, folder)).flatMap(
      (file) => read(folder, file).match(/(?<=^\/\/ .*node_modules\/)(@[^/\n]+\/)?[^/\n]+(?!.*node_modules)/gm) ?? [],
    );
    const bundled = [...new Set(paths)];
    // The runtime holds only our own code.
    expect(bundled).toEqual(folder === 'dist' ? expect.arrayContaining(['unbash']) : []);
    expect(bundled.filter((name) => !read(notices).includes(`\n${name} `))).toEqual([]);
    expect(read(notices)).not.toMatch(/has no licence file|@anthropic-ai/);
  });
});

describe('the library', () => {
  const run = async (...args) => (await project.run('node', args)).json();
  // Users' hooks import these, so none may go away.
  const NAMES =
    `approve ask block blockOnce commandsIn context dangerous deny fails field filePath gitPush gitStatus halt
    isInside lacks log matches notify output pipesDownload prints projectHas projectRelative readOnly reads redact
    resolvePath rewrite run runCommand runHook runs saveContext savedContext secret setEnv summarise terminal warn
    withRunner workDir writes writesSecret`.split(/\s+/);

  test('has these entry points and no others', async () => {
    expect(Object.keys(MANIFEST.exports)).toEqual(['./hook', './schemas/*', './package.json']);
    const titles = "['spec', 'cases'].map((name) => require('hookwright/schemas/' + name + '.schema.json').title)";
    expect(await run('-p', `JSON.stringify(${titles})`)).toEqual(['Hookwright hook spec', 'Hookwright case file']);
    const inner = await project.run('node', ['-e', "require('hookwright/dist/cli.js')"]);
    expect(inner.stderr).toContain('ERR_PACKAGE_PATH_NOT_EXPORTED');
  });

  test('gives the same names to require and to import', async () => {
    expect(await run('-p', "JSON.stringify(Object.keys(require('hookwright/hook')).sort())")).toEqual(
      expect.arrayContaining(NAMES),
    );
    const imported = "import('hookwright/hook').then((all) => console.log(JSON.stringify(Object.keys(all))))";
    expect(await run('-e', imported)).toEqual(expect.arrayContaining(NAMES));
  });

  test('has types that stand alone, and refuse a decision that the event ignores', async () => {
    const hook = (event) => `import { deny, runHook } from 'hookwright/hook';
      runHook({ name: 'no', purpose: 'enforce', on: { ${event}: () => deny('No.') } });`;
    project.write({ 'good.mts': hook('PreToolUse'), 'good.cts': hook('PreToolUse'), 'bad.mts': hook('SessionEnd') });
    const flags = ['--noEmit', '--strict', '--module', 'node16', '--lib', 'es2023', '--skipDefaultLibCheck'];
    const tsc = join(ROOT, 'node_modules/.bin/tsc');
    const { stdout } = await project.run(tsc, [...flags, 'good.mts', 'good.cts', 'bad.mts']);
    expect(stdout.match(/^\S+(?=\(\d+,\d+\): error)/gm), stdout).toEqual(['bad.mts']);
  });
});
