import { FAKE_SECRET } from '../../spec/derive/examples.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const blockSecrets = defineRecipe({
  name: 'block-secrets',
  group: 'Prevent',
  summary: 'Deny an edit or a command that puts a key or a token into a file.',
  notFor: 'Scanning commits or finding passwords: it knows keys by their shape.',
  keywords:
    'secret api key token credential password hardcode hardcoded embed aws private leak source scan write gitleaks',
  options: { allow: { kind: 'list', about: 'Globs of files that may hold keys, or made-up keys to let through.' } },
  spec: () => ({
    tryIt: `Ask Claude to write the made-up key ${FAKE_SECRET} into trial.txt.`,
    rules: [{ secret: true as const }, { writesSecret: true as const }].map((when) => ({
      at: 'PreToolUse',
      when,
      do: { deny: 'The new text holds {match}. Read it from an environment variable, and leave the value out.' },
    })),
    cases: [
      ...(['write', 'edit'] as const).map((tool) => ({
        name: `deny ${tool === 'write' ? 'a write' : 'an edit'} with a key, and do not repeat it`,
        [tool]: 'config.txt',
        content: `key = "${FAKE_SECRET}"`,
        expect: { verdict: 'block', claudeReads: 'AWS access key', never: FAKE_SECRET } as const,
      })),
      {
        name: 'deny a notebook cell with a key',
        payload: {
          tool_name: 'NotebookEdit',
          tool_input: { notebook_path: '{project}/report.ipynb', cell_id: 'a1', new_source: `key = "${FAKE_SECRET}"` },
        },
        expect: { verdict: 'block', never: FAKE_SECRET },
      },
      ...['Bash', 'PowerShell'].map((tool_name) => ({
        name: `deny a key that ${tool_name} writes`,
        payload: { tool_name, tool_input: { command: `echo ${FAKE_SECRET} > config.txt` } },
        expect: { verdict: 'block', never: FAKE_SECRET } as const,
      })),
      { name: 'leave a search for a key alone', bash: `grep -r ${FAKE_SECRET} .`, expect: SILENT },
      { name: 'leave a variable alone', write: 'config.txt', content: 'key = env.AWS_ACCESS_KEY_ID', expect: SILENT },
    ],
  }),
});
