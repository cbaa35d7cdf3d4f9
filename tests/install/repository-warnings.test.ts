import { expect, test } from 'vitest';
import { planAdd } from '../../src/install/add.ts';
import { projectNotes, toolsToExclude } from '../../src/install/repository-warnings.ts';
import { sandbox } from '../support/sandbox.ts';
import { guard, installer } from './support.ts';

const planIn = (files, request = {}, scope = 'project') =>
  planAdd(installer(sandbox({ files }), scope).layout, [request.recipe ? request : { spec: guard(), ...request }]);

test.each([
  [{ '.prettierrc': '{}' }, 'node', 'project', ['add `.claude/hooks/` to .prettierignore']],
  [{ '.prettierrc': '{}' }, 'node', 'plugin', ['add `hooks/scripts/` to .prettierignore']],
  [{ '.prettierrc': '{}', '.prettierignore': '.claude\n' }, 'node', 'project', []],
  [{ '.prettierrc': '{}' }, 'node', 'user', []],
  [{ '.prettierrc': '{}' }, 'python', 'project', []],
  [{ 'packages/web/package.json': {}, 'packages/web/.prettierrc': '{}' }, 'node', 'project', []],
  [{ 'eslint.config.js': '', 'biome.json': '{}' }, 'bash', 'project', ['biome']],
  [{ 'eslint.config.js': '' }, 'node', 'project', ['eslint']],
  [{ 'ruff.toml': '' }, 'node', 'project', []],
  [{ '.flake8': '[flake8]\n' }, 'python', 'project', ['flake8 off the hooks, or its check may fail: exclude']],
  [{ '.flake8': '[flake8]\nexclude = .claude\n' }, 'python', 'project', []],
])('in %j, a %s hook of the %s scope must be kept from %j', (files, language, scope, advice) => {
  expect(toolsToExclude(planIn(files, { language }, scope))).toEqual(
    advice.map((text) => expect.stringContaining(text)),
  );
});

test('a team with no sign of Node is told, unless it asked for Node', () => {
  expect(projectNotes(planIn({ 'go.mod': '' }))).toEqual([expect.stringContaining('--lang python or --lang bash')]);
  expect(projectNotes(planIn({ 'go.mod': '' }, { language: 'node' }))).toEqual([]);
  expect(projectNotes(planIn({ 'go.mod': '', 'package.json': {} }))).toEqual([]);
  expect(projectNotes(planIn({}))).toEqual([]);
});

test("a command's missing program is pointed out, and the project's own packages count", () => {
  const request = { recipe: 'test-gate', options: { command: ['no-such-runner all'] } };
  expect(planIn({}, request).notes).toEqual([expect.stringContaining('runs no-such-runner')]);
  expect(planIn({ '.venv/bin/no-such-runner': '#!/bin/sh\n' }, request).notes).toEqual([]);
  expect(planIn({}, { recipe: 'test-gate', options: { command: ['cd api && true'] } }).notes).toEqual([]);
});
