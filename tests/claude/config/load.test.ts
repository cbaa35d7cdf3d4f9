import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { discoverConfigurations } from '../../../src/claude/config/discover.ts';
import { loadConfiguration } from '../../../src/claude/config/load.ts';
import { parseSource } from '../../../src/claude/config/source.ts';
import { UserError } from '../../../src/support/user-error.ts';
import { sandbox } from '../../support/sandbox.ts';

const stop = (command, more = {}) => ({ ...more, hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });
const states = ({ handlers }) => Object.fromEntries(handlers.map(({ handler, state }) => [handler.command, state.is]));

describe('positions', () => {
  test('count from after the byte-order mark, across CRLF, and lead to the key that counts', () => {
    const source = parseSource('project', 'settings.json', '\uFEFF{"é": 1,\r\n\t"model": "a", "model": 2}');
    expect(source.notLoaded).toMatchObject({ reason: 'the setting "model" is 2', span: { line: 2, column: 25 } });
  });

  test('in frontmatter are those of the file, also where Claude Code forgives tabs', () => {
    const source = parseSource(
      'skill',
      'SKILL.md',
      '---\nhooks:\n\tStop:\n\t\t- matcher: here\n\t\t  hooks: []\n---\n',
    );
    expect(source.locate(['hooks', 'Stop', 0, 'matcher'])).toMatchObject({ line: 4, column: 14, length: 4 });
  });
});

describe('limits', () => {
  test.each([
    ['larger than the limit of 2 MB', '.claude/settings.json', JSON.stringify({ note: 'x'.repeat(2.1 * 1024 * 1024) })],
    ['deeper than the limit of 100 levels', '.claude/settings.json', '['.repeat(200_000)],
    ['deeper than the limit of 100 levels', '.claude/agents/a.md', `---\nhooks: ${'['.repeat(200_000)}\n---\n`],
    ['deeper than the limit of 100 levels', '.claude/agents/a.md', `---\nhooks:\n${'- '.repeat(50_000)}\n---\n`],
    [
      'longer than the limit of 10,000',
      '.claude/settings.json',
      { hooks: { Stop: [{ matcher: 'a'.repeat(10_001), hooks: [] }] } },
    ],
  ])('what is %s is refused by name: %s', (words, name, text) => {
    const load = () => loadConfiguration(sandbox({ files: { [name]: text } }).site);
    expect(load).toThrow(UserError);
    expect(load).toThrow(new RegExp(`${name} .*${words}`));
  });

  test('any JSON under the known keys is read without a crash, and each fault has a place', () => {
    const key = fc.constantFrom(
      'hooks',
      'PreToolUse',
      'Stop',
      'matcher',
      'type',
      'command',
      'modules',
      '__proto__',
      'env',
    );
    const value = fc.anything({ key, values: [fc.constantFrom('command', '', 0, 5, null, true)], maxDepth: 6 });
    const check = (kind, file, content) => {
      const source = parseSource(kind, file, JSON.stringify({ hooks: content, ...Object(content) }));
      return source.faults.every(({ path, part }) => source.locate(path, part).length > 0);
    };
    fc.assert(
      fc.property(fc.constantFrom('project', 'plugin'), fc.constantFrom('hooks.json', 'plugin.json'), value, check),
    );
  });
});

describe('managed settings', () => {
  const withPolicy = (policy, project = {}) => {
    const box = sandbox({
      files: {
        '.claude/settings.json': stop('project', project),
        'policy/managed-settings.json': stop('managed'),
        'policy/managed-settings.d/10-hooks.json': policy,
      },
    });
    return states(loadConfiguration({ ...box.site, managedDir: box.path('policy') }));
  };

  test('can turn off the hooks of others, and their own', () => {
    expect(withPolicy({})).toEqual({ project: 'active', managed: 'active' });
    expect(withPolicy({ allowManagedHooksOnly: true })).toEqual({ project: 'disabled', managed: 'active' });
    expect(withPolicy({ disableAllHooks: true })).toEqual({ project: 'disabled', managed: 'disabled' });
  });

  test("are beyond a project's switch", () => {
    expect(withPolicy({}, { disableAllHooks: true })).toEqual({ project: 'disabled', managed: 'active' });
  });
});

describe('discovery', () => {
  const box = sandbox({
    home: { '.claude/settings.json': stop('user') },
    files: {
      '.claude/settings.json': stop('top'),
      'app/.claude/settings.local.json': stop('app'),
      'plugins/kit/hooks/hooks.json': stop('kit'),
      'loose/hooks.json': stop('loose'),
      'node_modules/other/.claude/settings.json': stop('dependency'),
      'site/hooks.json': [{ event: 'Stop' }],
      '.cursor/hooks.json': stop('cursor'),
    },
  });
  symlinkSync(box.projectDir, box.path('app/loop'));
  const found = (...paths) =>
    discoverConfigurations(paths.map(box.path), box.site)
      .flatMap(({ handlers }) => handlers)
      .map(({ handler, source }) =>
        `${handler.command} ${source.kind} ${relative(box.projectDir, source.pluginRoot ?? box.projectDir)}`.trim(),
      );

  test('with no path finds what applies here', () => {
    expect(found()).toEqual(['user user', 'top project']);
  });

  test('with a folder finds all under it that Claude Code can load, each once', () => {
    expect(found('.', 'app').sort()).toEqual(['app local', 'kit plugin plugins/kit', 'top project']);
  });

  test('with a folder passes over a list that is only named hooks.json', () => {
    expect(discoverConfigurations([box.path('site')], box.site)).toEqual([]);
  });

  test('with a file finds the plugin that it belongs to', () => {
    expect(found('plugins/kit/hooks/hooks.json')).toEqual(['kit plugin plugins/kit']);
  });

  test('refuses a path that does not exist', () => {
    expect(() => found('absent')).toThrow(/absent does not exist/);
  });
});
