import { FAKE_SECRET } from '../../spec/derive/examples.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const promptSecrets = defineRecipe({
  name: 'prompt-secrets',
  group: 'Prevent',
  summary: 'Hold back a prompt that has a key or a token in it, before the model sees it.',
  notFor: 'Secrets in files that Claude reads or that you mention with @: only the typed text is seen.',
  keywords:
    'secret api key token credential password paste pasted type typed prompt message chat send submit accidentally',
  options: { allow: { kind: 'list', about: 'Made-up keys to let through.' } },
  spec: () => ({
    tryIt: `Send a prompt with the made-up key ${FAKE_SECRET} in it.`,
    rules: [
      {
        at: 'UserPromptSubmit',
        when: { secret: true },
        do: {
          block: 'The prompt holds {match}, so it was not sent. Name the variable or the file that has it instead.',
        },
      },
    ],
    cases: [
      {
        name: 'hold back a key, and do not repeat it',
        prompt: `Use ${FAKE_SECRET} to deploy`,
        expect: { verdict: 'block', userSees: 'AWS access key', never: FAKE_SECRET },
      },
      { name: 'leave talk about keys alone', prompt: 'Read the key from AWS_ACCESS_KEY_ID', expect: SILENT },
    ],
  }),
});
