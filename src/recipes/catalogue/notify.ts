import { defineRecipe } from '../recipe.ts';

const MOMENTS = { waiting: 'Notification', done: 'Stop' } as const;

export const notify = defineRecipe({
  name: 'notify',
  group: 'Track',
  summary: 'Notify you on the desktop or in the terminal when Claude waits for you or is done.',
  notFor: 'Headless runs, or telling a team: use webhook.',
  keywords: `notification notify alert ping bell beep chime ding sound popup toast banner desktop buzz attention input
    idle waiting stuck finished away know`,
  options: {
    method: { kind: 'text', about: 'Where it shows.', choices: ['desktop', 'terminal'], default: 'desktop' },
    when: { kind: 'list', about: 'When it shows.', choices: Object.keys(MOMENTS), default: ['waiting'] },
  },
  spec: ({ method, when }) => ({
    tryIt: 'Give Claude a task that needs your permission, and switch to another window.',
    rules: Object.entries(MOMENTS).flatMap(([name, at]) => (when.includes(name) ? { at, do: { notify: method } } : [])),
  }),
});
