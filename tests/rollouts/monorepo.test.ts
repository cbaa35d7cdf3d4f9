import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edit, SETTINGS } from '../install/support.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { bash, commit, equip, type, work, write } from './support.ts';

const NO_NPM = '.claude/hooks/no-npm.sh';
const NO_GENERATED = '.claude/hooks/no-generated.py';
const API = 'packages/api';
const sumTest = (expected) =>
  `import assert from 'node:assert';\nassert.equal(1 + 2, ${expected}, 'the sum is off');\n`;

const files = {
  'package.json': {
    private: true,
    type: 'module',
    packageManager: 'pnpm@10.0.0',
    scripts: { test: 'pnpm -r test' },
    devDependencies: { prettier: '3' },
  },
  'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
  '.prettierrc': { singleQuote: true },
  '.gitignore': 'node_modules\n',
  [`${API}/package.json`]: { name: 'api', type: 'module', scripts: { test: 'node --test' } },
  [`${API}/sum.test.js`]: sumTest(3),
  [SETTINGS]: {
    hooks: {
      PreToolUse: [
        { matcher: 'bash', hooks: [{ type: 'command', command: NO_NPM, timeout: 5 }] },
        {
          matcher: 'Edit|Write',
          hooks: [{ type: 'command', command: `python3 $CLAUDE_PROJECT_DIR/${NO_GENERATED}`, timeout: 5 }],
        },
      ],
    },
  },
  [NO_NPM]: `#!/bin/bash
if [[ $(jq -r .tool_input.command) == npm\\ * ]]; then
  echo "Blocked: use pnpm here." >&2
  exit 1
fi
`,
  [NO_GENERATED]: `import json
import sys

if "/generated/" in json.load(sys.stdin)["tool_input"]["file_path"]:
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "Run the generator."}))
`,
};

function installPackages(folder) {
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules/.bin/prettier'), join(folder, 'node_modules/.bin/prettier'));
}

test('a monorepo repairs its hooks and adds two, which then work in a package and in a worktree', async () => {
  const box = sandbox({ git: true, files });
  equip(box, { pnpm: `cd ${API} && exec node --test` });
  installPackages(box.projectDir);
  await type(box, `chmod -x ${NO_NPM}`);

  const fixed = await type(box, 'hookwright validate --fix', { code: 1 });
  expect(fixed).toMatch(/Fixed 4 findings.*misplaced-output-key.*exit-1-does-not-block/);
  await type(box, "hookwright try --bash 'npm install' --save 'stops npm' --expect block");
  await type(box, "hookwright try --bash 'pnpm install' --save 'leaves pnpm'");
  await type(box, `hookwright try --write ${API}/generated/a.js --save 'stops generated' --expect block`);
  expect(await type(box, 'hookwright test', { code: 1 })).toContain('Failed: no-generated, no-npm');
  edit(box, NO_NPM, (text) => text.replace('exit 1', 'exit 2'));
  edit(box, NO_GENERATED, (text) =>
    text.replace(/dumps\(\{(.*)\}\)/, 'dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", $1}})'),
  );

  const inPackage = { cwd: API };
  expect(await type(box, 'hookwright suggest', inPackage)).toContain("test-gate --set 'command=pnpm test'");
  const added = await type(box, 'hookwright add format-on-edit test-gate --yes --no-host', inPackage);
  expect(added).toMatch(/create in \.\.\/\.\.\/\.claude\/hooks\/: .*format-on-edit\.cases\.yaml/);
  expect(added).toContain(`Start Claude Code in ${box.projectDir}.`);
  expect(added).not.toContain('note:');
  const [, exclusion] = added.match(/Keep prettier off the hooks.*?`(.*?)` to \.prettierignore/);
  box.write({ '.prettierignore': `${exclusion}\n` });
  await type(box, 'node_modules/.bin/prettier --write .');
  expect(await type(box, 'hookwright update --dry-run')).toContain('Up to date');
  expect(await type(box, 'hookwright doctor', { ...inPackage, code: 1 })).toContain('Start Claude Code in');
  commit(box);

  const tree = join(box.root, 'tree');
  box.git('worktree', 'add', '--quiet', tree);
  installPackages(tree);
  await type(box, 'hookwright validate --strict', { cwd: tree });
  expect(await type(box, 'hookwright test', { cwd: join(tree, API) })).toContain('4 of 4 hooks passed');

  const session = await work(box, tree, [
    bash(`cd ${API}`),
    bash('npm --version'),
    write(join(tree, API, 'generated/a.js'), ''),
    write(join(tree, API, 'more.test.js'), sumTest(4).replaceAll("'", '"')),
  ]);
  const heard = ['use pnpm here', 'Run the generator.', '`pnpm test` did not pass'];
  expect(heard.filter((text) => !session.modelSaw(text))).toEqual([]);
  expect(box.exists(join(tree, API, 'generated'))).toBe(false);
  expect(readFileSync(join(tree, API, 'more.test.js'), 'utf8')).toBe(sumTest(4));
  expect(box.git('status', '--porcelain')).toBe('');
});
