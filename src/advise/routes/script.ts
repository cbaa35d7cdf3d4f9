import { asSentence, type Route } from './route.ts';

export const script: Route = {
  name: 'script',
  label: 'Script',
  reason: 'One-time set-up is run by a person, once; a hook would run it again and again.',
  keywords:
    'once setup set-up bootstrap initial initialise install dependencies seed clone onboarding provision machine',
  applies: ({ description }) =>
    /\b(one.(time|off|shot)|(just|only) once|once(?= after| when| on|,|\.|$)|first.time|bootstrap|fresh (clone|checkout|machine)|after cloning|initial set-?up|new (laptop|machine))\b/i.test(
      description,
    ) && !/\b(each|every|per) (session|turn|edit|prompt)\b/i.test(description),
  destination: ({ description, mentions: { commands } }) => ({
    file: 'scripts/setup.sh',
    text: ['#!/bin/sh', `# ${asSentence(description)}`, 'set -eu', ...commands, ''].join('\n'),
    notes: ['Make it executable, and name it in the README.'],
  }),
};
