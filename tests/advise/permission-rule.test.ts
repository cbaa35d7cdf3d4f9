import { expect, test } from 'vitest';
import { ruleClashes } from '../../src/advise/existing-setup.ts';
import { permissionRule, ruleFault } from '../../src/advise/routes/permission-rule.ts';
import { wishFrom } from '../../src/advise/routes/route.ts';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import { loadConfiguration } from '../../src/claude/config/load.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { layoutFor } from '../../src/install/layout.ts';
import { planPermissionRules } from '../../src/install/permission-rule.ts';
import { installer } from '../install/support.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const deny = (rule) => ({ behaviour: 'deny', rule });

function write(box, scope, rules) {
  const layout = layoutFor(box.site, scope);
  applyChanges(layout.root, planPermissionRules(layout, rules).changes);
}

test.each(['project', 'user'])(
  'in the %s scope the real Claude Code obeys the rules, and misses what they are said to miss',
  async (scope) => {
    const box = sandbox({ git: true });
    const { rules, misses } = permissionRule.destination(
      wishFrom('never run `git status`, and never edit db/migrations/', scope),
    ).permission;
    write(box, scope, rules.map(deny));
    const spellings = misses.filter((miss) => miss.includes('status'));
    const steps = [
      ...['git status', ...spellings].map((command) => ({ tool: 'Bash', input: { command } })),
      ...['db/migrations/1.sql', 'db/seed.sql'].map((file) => ({
        tool: 'Write',
        input: { file_path: box.path(file), content: 'x' },
      })),
    ];
    const { stream } = await runSession(
      { path: HOST },
      { ...box, env: {}, steps, args: ['--allowedTools', 'Bash', 'Write'] },
    );
    const refused = stream.at(-1).permission_denials.flatMap(({ tool_input }) => tool_input.command ?? []);
    expect([spellings.length, refused]).toEqual([2, ['git status']]);
    expect([box.exists('db/migrations/1.sql'), box.exists('db/seed.sql')]).toEqual([false, true]);
  },
);

test('a rule is added once, in the style of the file, and outlives the hooks that came with it', () => {
  const box = sandbox({ files: { [SETTINGS]: '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n' } });
  write(box, 'project', [deny('WebSearch'), deny('WebSearch')]);
  const written = box.read(SETTINGS);
  expect(written).toBe(
    '\uFEFF{\r\n\t"model": "opus",\r\n\t"permissions": {\r\n\t\t"deny": [\r\n\t\t\t"WebSearch"\r\n\t\t]\r\n\t}\r\n}\r\n',
  );
  installer(box).add({ recipe: 'notify' });
  installer(box).remove('notify');
  expect(box.read(SETTINGS)).toBe(written);
});

test.each([
  ['Bash(git push *)', undefined],
  ['mcp__github', undefined],
  ['git push', expect.stringContaining('not one rule')],
  ['Bash(a), Bash(b)', expect.stringContaining('not one rule')],
  ['Write(.env)', expect.stringContaining('Edit(.env)')],
])('the rule %s has the fault %s', (rule, fault) => {
  expect(ruleFault(rule)).toEqual(fault);
});

test('a rule or a hook that does the job already is pointed out, and others are not', () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'grep -q "terraform apply" && exit 2' }] }] };
  const box = sandbox({
    files: { [SETTINGS]: { hooks } },
    home: { [SETTINGS]: { permissions: { deny: ['Bash(terraform *)'] } } },
  });
  const clashes = (rule) => ruleClashes({ behaviour: 'deny', rules: [rule] }, loadConfiguration(box.site));
  expect(clashes('Bash(terraform apply *)')).toEqual([
    expect.stringContaining('overlaps with the deny rule Bash(terraform *) in the user settings'),
    expect.stringContaining('already looks at terraform apply'),
  ]);
  expect(clashes('Bash(kubectl *)')).toEqual([]);
});
