import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { buildHook } from '../../src/spec/build-hook.ts';
import { readSpec } from '../../src/spec/check.ts';
import { withVersion } from '../../src/spec/check-placeholders.ts';
import { casesOf } from '../../src/spec/derive/cases.ts';
import { validate } from '../../src/validate/validate.ts';
import { installer } from '../install/support.ts';
import { complaints } from '../recipes/support.ts';
import { bash, LANGUAGES, placeHook, specific, write } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const specOf = (rule, rest) => ({ name: 'mine', purpose: 'assist', rules: [{ at: 'PreToolUse', ...rule }], ...rest });
const build = (spec, language = 'node') => buildHook(withVersion(spec), { language, scriptDir: '.' });
const inField = (field, pattern) => ({ matches: { field, pattern } });
const HOSTILE = `$(touch ran) \`touch ran\` "'; touch ran; {match} \${a}\n`;

describe.each(LANGUAGES)('in %s', (language) => {
  test('`not` leaves {match} and `allow` to the other conditions', async () => {
    const rule = { when: { path: ['*.md'], not: { path: ['docs/'] } }, do: { deny: 'No {match}.' } };
    const hook = placeHook(sandbox(), specOf(rule, { allow: ['README.md'] }), language);
    expect(specific(await hook.fire('PreToolUse', write('a.md'))).permissionDecisionReason).toBe(
      'No a.md. (hook: mine)',
    );
    for (const file of ['docs/a.md', 'README.md', 'a.ts'])
      expect((await hook.fire('PreToolUse', write(file))).stdout).toBe('');
  });

  test('a field stays text in a message and in a command', async () => {
    const box = sandbox();
    const when = { prints: `printf %s {tool_input.command} > seen; echo "{tool_name}" '{cwd}'` };
    const deny = '{match}|{tool_input.command}|{agent_id}|\\{cwd} ${HOME} {"a": 1}';
    const answer = await placeHook(box, withVersion(specOf({ when, do: { deny } })), language).fire(
      'PreToolUse',
      bash(HOSTILE),
    );
    expect(specific(answer).permissionDecisionReason.replace(/\n/g, '')).toBe(
      `Bash {cwd}|${HOSTILE.trim()}||{cwd} \${HOME} {"a": 1} (hook: mine)`,
    );
    expect([box.read('seen'), box.exists('ran')]).toEqual([HOSTILE, false]);
  });

  test('a condition on the content also sees an Edit', async () => {
    const rule = { matcher: 'Write|Edit', when: inField('tool_input.content', 'TODO'), do: { deny: 'No.' } };
    const hook = placeHook(sandbox(), specOf(rule), language);
    const edit = (new_string) =>
      hook.fire('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: 'a', old_string: 'TODO', new_string } });
    expect([(await edit('TODO!')).stdout.includes('deny'), (await edit('done')).stdout]).toEqual([true, '']);
  });

  test('a background hook gets no finding', async () => {
    const box = sandbox();
    installer(box).add({
      spec: specOf({ do: { log: { maxMegabytes: 1 } } }, { purpose: 'track', async: true }),
      language,
    });
    expect((await validate({ site: box.site })).findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  });
});

test.each([
  [{ do: { deny: '{tool_nam}' } }, /no placeholder at PreToolUse.*tool_name/],
  [{ matcher: 'Bash', do: { run: 'echo {tool_input.comand}' } }, /not in the input of Bash.*command/],
  [{ do: { run: 'echo "a {cwd}"' } }, /inside quotes/],
  [{ do: { run: 'sh -c {tool_input.command}' } }, /run as code/],
  [{ when: { not: { path: ['a'] } }, do: { deny: '{match}' } }, /needs a condition/],
  [{ at: 'Stop', if: 'Bash', do: { warn: 'Hm.' } }, /never runs at Stop/],
  [{ if: 'Bash(a *) | Bash(b *)', do: { run: 'true' } }, /one permission rule/],
  [{ if: 'WebFetch(domain:a)', do: { run: 'true' } }, /never matches WebFetch/],
  [{ if: 'Bash(git push *)', do: { approve: 'Fine.' } }, /runs: \["git push"\]/],
])('%j is refused', (rule, message) => {
  expect(() => build(specOf(rule))).toThrow(message);
});

test.each([
  [{ at: 'PostToolUse', matcher: 'Bash', when: inField('tool_response.output', 'a') }, /has no output.*stdout/],
  [{ matcher: 'Write|Edit', when: inField('tool_input.path', 'a') }, /has no path.*file_path/],
  [{ if: 'Bash(git *)', when: { runs: ['terraform apply'] } }, /keeps `terraform apply`/],
  [{ if: 'Bash(npm *)', when: { runs: ['npm publish', 'pnpm publish'] } }, /keeps `pnpm publish`/],
  [{ if: 'Bash(git push:*)', when: { runs: ['git commit'] } }, /keeps `git commit`/],
  [{ at: 'PostToolUse', matcher: 'Bash', when: inField('tool_response.stderr', 'a') }],
  [{ matcher: 'Write|Grep', when: inField('tool_input.path', 'a') }],
  [{ matcher: 'Edit', when: inField('tool_input.content', 'a') }],
  [{ matcher: 'Write|mcp__a__b', when: inField('tool_input.path', 'a') }],
  [{ if: 'Bash(git push *)', when: { runs: ['git', 'git push --force'] } }],
  [{ if: 'Bash(uv run *)', when: { runs: ['pytest'] } }],
])('a spec file with %j is refused only if the rule can never act', (rule, message = undefined) => {
  const box = sandbox({ files: { 'spec.json': specOf({ ...rule, do: { warn: 'Hm.' } }, { purpose: 'assist' }) } });
  const read = expect(() => readSpec(box.path('spec.json')));
  if (message) read.toThrow(message);
  else read.not.toThrow();
});

test('a spec file without a version keeps its literal braces, and with version 2 they are an error', async () => {
  const spec = specOf({ do: { deny: 'Name it feature/{ticket}, with {user_id} and {cmd}.' } });
  const box = sandbox({ files: { 'old.json': spec, 'new.json': { ...spec, version: 2 } } });
  const add = (file) => box.hookwright(['add', '--spec', file, '--yes', '--no-host']);
  expect(await add('new.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('{ticket} is no placeholder'),
  });
  expect(await add('old.json')).toMatchObject({ code: 0, stdout: expect.stringContaining('{ticket} stays as it is') });
  expect(box.read('.claude/hooks/mine.cjs')).toContain('feature/{ticket}, with {user_id} and {cmd}.');
});

test('braces that are no placeholder stay, and in a stored spec all do', async () => {
  const run = `jq '{tool_name}' | awk '{print}' \${A} @{u} HEAD^{tree} %{http_code} {} "{\\"a\\":1}"`;
  expect(withVersion(specOf({ do: { run } })).version).toBeUndefined();
  const box = sandbox();
  const hooks = installer(box);
  hooks.add({ spec: specOf({ do: { deny: 'Write {name} or {cwd}.' } }) });
  hooks.update('mine', { language: 'python' });
  expect(box.read('.claude/hooks/mine.py')).toContain('"Write {name} or {cwd}."');
});

test.each([
  [{ when: { runs: ['kubectl delete'], ...inField('tool_input.command', 'prod') } }, 2],
  [{ when: { path: ['src/'], ...inField('tool_input.file_path', '\\.sql$') } }, 2],
  [{ when: { path: ['*.md'], not: { path: ['docs/'] } } }, 2],
  [{ matcher: 'WebFetch', when: { not: inField('tool_input.url', '^https://docs\\.') } }, 1],
  [{ if: 'Bash(git *)', when: { runs: ['git push'] } }, 1],
])('the derived cases of %j pass, and miss each condition in turn', async (rule, misses) => {
  const box = sandbox();
  const spec = specOf({ ...rule, do: { deny: 'Not here.' } });
  installer(box).add({ spec });
  expect(complaints(await runCaseFile('.claude/hooks/mine.cases.yaml', box.site))).toEqual([]);
  expect(casesOf(spec).filter((each) => each.expect.silent && !each.malformed)).toHaveLength(misses);
});

test('Bash names the nearest spec that it can serve', async () => {
  const attempt = () => build(specOf({ when: { runs: ['git push'] }, do: { deny: 'No.' } }), 'bash');
  const message = await Promise.resolve()
    .then(attempt)
    .catch((error) => error.message);
  const hook = placeHook(sandbox(), parse(message.split('\n\n')[1]), 'bash');
  const answers = await Promise.all(['git -C a push', 'git pushed'].map((line) => hook.fire('PreToolUse', bash(line))));
  expect(answers.map(({ stdout }) => stdout.includes('deny'))).toEqual([true, false]);
});

test('in a real session `if` spares the process, and --add-dir is part of the project', async () => {
  const box = sandbox({ home: { 'extra dir/keep': '' } });
  const spec = withVersion(specOf({ if: 'Bash(echo *)', do: { run: 'echo {tool_input.command} >> seen' } }));
  installer(box).add([
    { spec },
    { recipe: 'stay-in-project' },
    { recipe: 'stay-in-project', name: 'second', language: 'python' },
  ]);
  const files = ['extra dir/a', 'b'].map((name) => `${box.homeDir}/${name}`);
  const steps = [
    ...['true', 'echo a'].map((command) => ({ tool: 'Bash', input: { command } })),
    ...files.map((file_path) => ({ tool: 'Write', input: { file_path, content: '' } })),
  ];
  await runSession(
    { path: HOST },
    { ...box, steps, args: ['--allowedTools', 'Bash,Write', '--add-dir', `${box.homeDir}/extra dir`] },
  );
  expect([box.read('seen'), ...files.map(box.exists)]).toEqual(['echo a\n', true, false]);
});
