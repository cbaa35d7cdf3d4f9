import * as v from 'valibot';
import type { ScriptAction } from '../definition.ts';

export const notify: ScriptAction<'desktop' | 'terminal'> = {
  schema: v.picklist(['desktop', 'terminal']),
  about: 'Notify the user. Where no desktop notifier works, the terminal is used.',
  words: (method) => `send a ${method} notification`,
  seconds: 10,
  needsForeground: true,
  example: (method) =>
    method === 'desktop'
      ? { given: { stubs: { 'notify-send': {} } }, expect: { ran: { 'notify-send': true } } }
      : { expect: { stdout: 'terminalSequence' } },
  question: { position: 90, label: 'Notify me', aim: 'track', ask: () => 'desktop' },
  nodeFunction: { name: 'notify', module: 'actions/notify.ts' },
  node: (method, { call, literal }) => `return ${call('input', 'place', literal(method))};`,
  python: (method, { call }) =>
    `return ${call(method === 'desktop' ? 'notify_on_desktop' : 'notify_in_terminal', 'payload', 'place')}`,
  bash: (method, { call }) => call('notify', method),
};
