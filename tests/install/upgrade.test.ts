// Hooks as the last release wrote them. It is built from the repository's history.
import { execSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NO_HOST, ROOT, sandbox } from '../support/sandbox.ts';
import { edit, installer } from './support.ts';

const RELEASE = 'c6ae5ec';
const lacksHistory = spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`], { cwd: ROOT }).status !== 0;

const filesIn = (box, base) =>
  readdirSync(box.path(base), { recursive: true })
    .filter(
      (path) =>
        statSync(box.path(`${base}/${path}`)).isFile() &&
        /^(hooks|skills|settings)/.test(path) &&
        !path.includes('__pycache__'),
    )
    .sort();

describe.skipIf(lacksHistory)('hooks of the last release', () => {
  let release = '';
  beforeAll(() => {
    release = mkdtempSync(join(tmpdir(), 'hookwright-release-'));
    execSync(`git archive ${RELEASE} | tar -x -C "${release}"`, { cwd: ROOT });
    symlinkSync(join(ROOT, 'node_modules'), join(release, 'node_modules'));
    execSync('node_modules/.bin/tsx scripts/build.ts --quick', { cwd: release });
    // Building the type declarations would take most of the time, and they never run.
    for (const name of ['hook.d.cts', 'shell.d.cts', 'actions.d.cts', 'module.d.mts', 'shell.d.mts'])
      writeFileSync(join(release, 'dist/runtime/node', name), '');
  }, 300_000);
  afterAll(() => rmSync(release, { recursive: true }));

  test.each([
    ['Node', ['protect-files', 'git-safety'], ['--lang', 'node'], '//'],
    ['Python', ['protect-files', 'git-safety'], ['--lang', 'python'], '#'],
    ['Bash', ['block-secrets', 'prompt-secrets'], ['--lang', 'bash'], '#'],
    ['in-process', ['protect-files', 'git-safety'], ['--in-process', '--scope', 'user'], '//'],
  ])(
    '%s: they run on, edited or not, and `update` leaves what a new install would',
    async (kind, recipes, flags, comment) => {
      const [box, fresh] = [sandbox({ git: true }), sandbox({ git: true })];
      // Only a real Claude Code can vouch for a module.
      const needsHost = kind === 'in-process';
      const options = needsHost ? {} : { env: NO_HOST };
      const succeeds = async (running) => {
        const { code, stdout, stderr } = await running;
        expect(code, stdout + stderr).toBe(0);
      };
      for (const recipe of recipes) {
        const args = ['add', recipe, ...flags, '--yes', ...(needsHost ? [] : ['--no-host'])];
        await succeeds(box.run('node', [join(release, 'dist/cli.js'), ...args], options));
        await succeeds(fresh.hookwright(args, options));
      }
      const scope = kind === 'in-process' ? 'user' : 'project';
      const base = scope === 'user' ? relative(box.projectDir, box.site.configDir) : '.claude';
      const records = `${base}/hooks/hookwright.json`;
      const script = join(records, '..', JSON.parse(box.read(records)).hooks[0].script);
      edit(box, script, (text) => `${text}${comment} Ours.\n`);
      const edited = box.read(script);

      installer(box, scope).update(recipes[0]);
      installer(box, scope).update(recipes[1]);
      expect(box.read(script)).toBe(edited);
      for (const recipe of recipes) await succeeds(box.hookwright(['test', '--only', recipe], options));
      await succeeds(box.hookwright(['validate', '--no-host', '--strict'], options));

      for (const recipe of recipes) installer(box, scope).update(recipe, {}, true);
      expect(filesIn(box, base)).toEqual(filesIn(fresh, base));
      for (const path of filesIn(box, base).filter((path) => !/(settings.*|hookwright)\.json$/.test(path)))
        expect(box.read(`${base}/${path}`), path).toBe(fresh.read(`${base}/${path}`));
    },
    300_000,
  );
});
