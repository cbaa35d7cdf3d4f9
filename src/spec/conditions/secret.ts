import { writesSecret as findWritten } from '../../../runtime/node/guards/written-secret.ts';
import { secret as findSecret } from '../../../runtime/node/text-conditions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import type { ConditionDefinition } from '../definition.ts';
import { FAKE_SECRET } from '../derive/examples.ts';
import { yes } from '../value-schemas.ts';

export const secret: ConditionDefinition<true> = {
  schema: yes,
  about: 'The prompt, or the text that a tool is about to write, holds a key or a token.',
  order: 50,
  words: () => 'the new text holds a key or a token',
  finds: 'the kind of secret',
  worksAt: (event) => isToolEvent(event) || hasTrait(event, 'hasPrompt'),
  tools: EDIT_TOOLS,
  hidesPrompt: true,
  example: (_, holds, event) => ({
    [isToolEvent(event) ? 'content' : 'prompt']: `key: ${holds ? FAKE_SECRET : 'from the environment'}`,
  }),
  findUnlessAllowed: (call, place, _, allow) => findSecret(call, place, allow),
  jobs: () => [{ words: 'secrets', sign: /AKIA|ghp_|PRIVATE KEY|gitleaks|trufflehog|secretlint/ }],
  question: { position: 50, label: 'The new text holds a key or a token', ask: () => true },
  nodeFunction: { name: 'secret', module: 'text-conditions.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call, rule }) =>
    isToolEvent(rule.event)
      ? call('secret_in_call', 'payload', 'place', 'ALLOW')
      : call('secret_in_prompt', 'payload', 'ALLOW'),
  bash: (_, { call }) => call('has_secret'),
};

export const writesSecret: ConditionDefinition<true> = {
  schema: yes,
  about: 'A shell command writes a key or a token to a file.',
  order: 55,
  words: () => 'the command writes a key or a token to a file',
  finds: 'the kind of secret',
  worksAt: isToolEvent,
  tools: SHELL_TOOLS,
  example: (_, holds) => ({ bash: `echo "key: ${holds ? FAKE_SECRET : 'from the environment'}" > example.txt` }),
  findUnlessAllowed: (call, place, _, allow) => findWritten(call, place, allow),
  nodeFunction: { name: 'writesSecret', module: 'guards/written-secret.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call }) => call('writes_secret', 'payload', 'place', 'ALLOW'),
  bash: (_, { call }) => call('writes_secret'),
};
