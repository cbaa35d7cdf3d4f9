import { expect, test } from 'vitest';
import { runCaseFile } from '../../../src/cases/run-cases.ts';
import { edit, installer } from '../../install/support.ts';
import { NO_HOST, sandbox } from '../../support/sandbox.ts';

test('Python is the default in a Python repository with no Node', () => {
  const scriptIn = (files, recipe) => installer(sandbox({ files, git: true })).add({ recipe }).hooks[0].record.script;
  expect(scriptIn({ 'pyproject.toml': '' }, 'git-safety')).toBe('git-safety.py');
  expect(scriptIn({ 'pyproject.toml': '' }, 'dangerous-commands')).toBe('dangerous-commands.py');
  expect(scriptIn({ 'pyproject.toml': '', 'package.json': '{}' }, 'git-safety')).toBe('git-safety.cjs');
});

/** Stands in for uv: it starts Python with the packages of the project that it is given. */
const UV = '#!/bin/sh\nwhile [ "$1" != --project ]; do shift; done\nPYTHONPATH="$2/.venv/lib" exec python3 -B "$4"\n';

test("a hook that starts through uv is tested with the project's packages, and the next steps say what that asks", async () => {
  const spec = {
    name: 'own',
    purpose: 'enforce',
    launcher: ['uv', 'run'],
    rules: [{ at: 'UserPromptSubmit', do: { scaffold: 'Hold back deploys.' } }],
  };
  const box = sandbox({ files: { 'pyproject.toml': '', '.venv/lib/policy.py': 'WORD = "deploy"' }, home: { uv: UV } });
  box.env.PATH = `${box.homeDir}:${box.env.PATH}`;
  const input = JSON.stringify(spec);
  const added = await box.hookwright(['add', '--spec', '-', '--yes'], { input, env: NO_HOST });
  expect(added.stdout.replace(/\s+/g, ' ')).toMatch(/Teammates need uv.* everyone must run `uv sync` after cloning/);
  const body = 'import policy\n    if policy.WORD in payload["prompt"]:\n        return block("No.")';
  edit(box, '.claude/hooks/own.py', (text) => text.replace(/# TODO.*/, body));
  edit(box, '.claude/hooks/own.cases.yaml', (text) => text.replace(/todo: .*/, 'prompt: deploy it'));
  expect((await runCaseFile('.claude/hooks/own.cases.yaml', box.site)).status).toBe('passed');
});
