import { literal } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { anchored, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const packageRunner = scriptRule({
  id: 'package-runner',
  summary: 'A hook starts `npx` or its like on every call.',
  explanation:
    'The runner adds its own start-up to each call, and may go to the network. A guard that times out there lets the call through. Install the package, and run it from `node_modules/.bin`. It is a warning when it names a version to fetch each time, such as `@latest`, and a hint otherwise.',
  bad: withCommand('npx -y some-guard@latest'),
  good: { ...withCommand(anchored('node_modules/.bin/some-guard')), 'node_modules/.bin/some-guard': '#!/bin/sh\n' },
  proof: undefined,
  *judge({ facts, event }) {
    if (!isToolEvent(event) && !hasTrait(event, 'onEveryPrompt')) return;
    const runs = facts.commands.filter(
      ({ name, args }) =>
        /^(npx|bunx|uvx|pipx)$/.test(name) || (/^(pnpm|yarn)$/.test(name) && literal(args[0]) === 'dlx'),
    );
    const first = runs.find(
      ({ when, args }) =>
        when.length === 0 && !args.some((arg) => /^--(no-install|no|offline)$/.test(literal(arg) ?? '')),
    );
    if (!first) return;
    const fetches = first.args.some((arg) => /.@(latest|next)$/.test(literal(arg) ?? ''));
    const message = `${first.name} starts on every call, which is slow and may go to the network; a hook that times out is skipped. Install the package, and run it directly.`;
    yield { at: first.at, message, severity: fetches ? 'warning' : 'info' };
  },
});
