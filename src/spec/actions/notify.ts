import * as v from 'valibot';
import type { ScriptAction } from '../definition.ts';

const PYTHON = { desktop: 'notify_on_desktop', terminal: 'notify_in_terminal', sound: 'notify_by_sound' };
const PROGRAM = { desktop: 'notify-send', sound: 'afplay' };

export const notify: ScriptAction<keyof typeof PYTHON> = {
  schema: v.picklist(['desktop', 'terminal', 'sound']),
  about: 'Notify the user. Where no desktop notifier or sound player works, the terminal is used.',
  words: (method) => (method === 'sound' ? 'play a sound' : `send a ${method} notification`),
  seconds: 10,
  needsForeground: true,
  example: (method) =>
    method === 'terminal'
      ? { expect: { stdout: 'terminalSequence' } }
      : { given: { stubs: { [PROGRAM[method]]: {} } }, expect: { ran: { [PROGRAM[method]]: true } } },
  question: { position: 90, label: 'Notify me', aim: 'track', ask: () => 'desktop' },
  nodeFunction: { name: 'notify', module: 'actions/notify.ts' },
  node: (method, { call, literal }) => `return ${call('input', 'place', literal(method))};`,
  python: (method, { call }) => `return ${call(PYTHON[method], 'payload', 'place')}`,
  bash: (method, { call }) => call('notify', method),
};

const schema = v.strictObject({
  service: v.picklist(['slack', 'discord', 'ntfy']),
  urlVariable: v.pipe(
    v.string(),
    v.regex(/^[A-Z_][A-Z\d_]*$/, 'must be the name of an environment variable, such as CHAT_URL, not the address.'),
  ),
});

export const chat: ScriptAction<v.InferOutput<typeof schema>> = {
  schema,
  about: "Post the notification with curl, in the service's own format, to the address in an environment variable.",
  words: ({ service, urlVariable }) => `post a notification to ${service}, at the address in ${urlVariable}`,
  similar: ['notify'],
  seconds: 10,
  cost: 'one HTTP request',
  example: ({ urlVariable }) => ({
    given: { env: { [urlVariable]: 'https://example.invalid/' }, stubs: { curl: {} } },
    expect: { ran: { curl: true } },
  }),
  nodeFunction: { name: 'postToChat', module: 'actions/notify.ts' },
  node: ({ service, urlVariable }, { call, literal }) =>
    `return ${call('input', 'place', literal(service), literal(urlVariable))};`,
  python: ({ service, urlVariable }, { call, literal }) =>
    `return ${call('post_to_chat', 'payload', 'place', literal(service), literal(urlVariable))}`,
  bash: ({ service, urlVariable }, { call }) => call('post_to_chat', service, urlVariable),
};
