import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

const files = { 'package.json': '{ "dependencies": { "old-package": "1.0.0" } }\n' };

export const askDependencies = defineRecipe({
  name: 'ask-dependencies',
  group: 'Prevent',
  summary:
    'Ask before a new dependency is added, by a package manager or in a manifest. Installing the known ones passes.',
  notFor: 'Judging whether a package is safe: that is for an audit tool.',
  keywords: 'new dependency dependencies package packages library add adding install npm pnpm yarn pip uv cargo gem',
  options: {
    decision: { kind: 'text', about: 'What a new dependency gets.', choices: ['ask', 'deny'], default: 'ask' },
    allow: { kind: 'list', about: 'Packages to let through, such as @types/*.' },
  },
  spec: ({ decision }) => ({
    tryIt: 'Ask Claude to run `false && npm install left-pad`.',
    rules: [
      {
        at: 'PreToolUse',
        when: { addsDependency: true },
        do:
          decision === 'ask'
            ? { ask: 'This adds a new dependency: {match}.' }
            : { deny: 'This adds a new dependency: {match}. Use what the project has, or ask the user to add it.' },
      },
    ],
    moreCases: [
      {
        name: 'let the lockfile be installed',
        files,
        bash: 'false && npm ci && pip install -r requirements.txt',
        expect: SILENT,
      },
      { name: 'let a known package be updated', files, bash: 'false && npm install old-package@2', expect: SILENT },
    ],
  }),
});
