import type { SpecRule } from '../../spec/schema.ts';
import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';

const MOMENTS = { waiting: 'Notification', done: 'Stop' } as const;

const URL_VARIABLES = { slack: 'SLACK_WEBHOOK_URL', discord: 'DISCORD_WEBHOOK_URL', ntfy: 'NTFY_URL' };

export const notify = defineRecipe({
  name: 'notify',
  group: 'Track',
  summary:
    'Notify you when Claude waits for you or is done: on the desktop, in the terminal, by a sound, or in Slack, Discord or ntfy.',
  notFor: "Sending an event's data to your own service: use webhook.",
  keywords: `notification notify alert ping bell beep chime ding sound popup toast banner desktop buzz attention input
    idle waiting stuck finished away know slack discord ntfy phone`,
  options: {
    method: {
      kind: 'text',
      about: 'Where it shows. The last three need curl.',
      choices: ['desktop', 'terminal', 'sound', 'slack', 'discord', 'ntfy'],
      default: 'desktop',
    },
    when: { kind: 'list', about: 'When it shows.', choices: Object.keys(MOMENTS), default: ['waiting'] },
    urlVariable: {
      kind: 'text',
      about: `The environment variable with the webhook's or the topic's address. Default: ${Object.values(URL_VARIABLES).join(', ')}.`,
    },
  },
  spec({ method, when, urlVariable }) {
    const action: SpecRule['do'] =
      method === 'slack' || method === 'discord' || method === 'ntfy'
        ? { chat: { service: method, urlVariable: urlVariable ?? URL_VARIABLES[method] } }
        : { notify: method };
    if (urlVariable && !(action.chat && /^[A-Z_][A-Z\d_]*$/.test(urlVariable)))
      throw new UserError(
        'notify: urlVariable is for slack, discord and ntfy, and takes the name of a variable, not the address.',
      );
    return {
      notes: action.chat && [
        `Export the address as ${action.chat.urlVariable} before you start Claude Code. It is written to no file.`,
      ],
      tryIt: 'Give Claude a task that needs your permission, and switch to another window.',
      rules: Object.entries(MOMENTS).flatMap(([name, at]) => (when.includes(name) ? { at, do: action } : [])),
    };
  },
});
