// Slack's and Discord's webhooks take only their own message format, and an http handler posts the event's payload.

import { readBytes } from '../claude/config/edit/atomic-write.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import { rulesOf } from '../spec/rules.ts';
import type { Spec } from '../spec/schema.ts';
import { UserError } from '../support/user-error.ts';
import type { Layout } from './layout.ts';

const SERVICES = [
  { name: 'Slack', address: /^https?:\/\/hooks\.slack(-gov)?\.com\/services\//i },
  { name: 'Discord', address: /^https?:\/\/(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\//i },
];

/** Refuses a hook that posts to such a service. Returns a note on one that is installed already. */
export function refuseChatServices(spec: Spec, layout: Layout): string[] {
  return rulesOf(spec).flatMap(({ event, action: { name, argument } }) => {
    if (name !== 'http') return [];
    const service = SERVICES.find(({ address }) => address.test(argument.url));
    if (!service) return [];
    const message =
      `${service.name} takes only its own message format, and rejects what ${spec.name} sends. ` +
      `Export the address as ${service.name.toUpperCase()}_WEBHOOK_URL in your shell, and run ` +
      `\`hookwright add notify --set method=${service.name.toLowerCase()} --set when=${hasTrait(event, 'notifiesUser') ? 'waiting' : 'done'}\`.`;
    if (readBytes(layout.recordsFile)?.includes(argument.url)) return message;
    throw new UserError(message);
  });
}
