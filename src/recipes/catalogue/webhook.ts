import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';
import { ANY_EVENT, MATCHER } from '../shared.ts';

export const webhook = defineRecipe({
  name: 'webhook',
  group: 'Track',
  summary: "POST an event's payload to your service.",
  notFor:
    'A service that must not see prompts and code, or that wants its own format: the payload goes as it is. For Slack, Discord or ntfy, use notify.',
  keywords: `webhook http https post url endpoint server service send forward teams datadog splunk
    siem dashboard telemetry collector`,
  options: {
    url: {
      kind: 'text',
      about: 'The address. One that holds a secret needs the local or user scope.',
      required: 'https://hooks.example.com/claude',
    },
    event: { ...ANY_EVENT, default: 'Stop' },
    matcher: MATCHER,
    tokenVariable: { kind: 'text', about: 'The name of an environment variable to send as a bearer token.' },
  },
  spec({ url, event, matcher, tokenVariable }) {
    if (tokenVariable && !/^[A-Z_][A-Z\d_]*$/.test(tokenVariable))
      throw new UserError('webhook: tokenVariable must be the name of a variable, such as HOOK_TOKEN, not its value.');
    const headers = tokenVariable ? { Authorization: `Bearer $${tokenVariable}` } : undefined;
    return {
      notes: ['The service gets the whole payload, with any prompt, code or secret in it.'],
      rules: [{ at: event, matcher, do: { http: { url, ...(headers && { headers }) } } }],
    };
  },
});
