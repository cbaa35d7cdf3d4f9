import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { canStop } from '../../spec/can-stop.ts';
import type { Purpose, SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { ANY_EVENT, MATCHER, SECONDS } from '../shared.ts';

/** The action for a failed check: the strictest one that the event accepts. */
function onFailedCheck(event: EventName, message: string): { purpose: Purpose; action: SpecRule['do'] } {
  if (accepts(event, 'blockOnce')) return { purpose: 'gate', action: { blockOnce: message } };
  const action = (['deny', 'block', 'context'] as const).find((kind) => accepts(event, kind)) ?? 'warn';
  return { purpose: canStop(event) ? 'enforce' : 'assist', action: { [action]: message } };
}

export const runCommand = defineRecipe({
  name: 'run-command',
  group: 'Assist',
  summary: 'Run your own command at an event: to clean up, to save state, or to check an identity.',
  notFor: 'One-time set-up, which belongs in a script that people run.',
  keywords: `custom script execute trigger cleanup clean temp docker containers teardown shut kill backup snapshot
    checkpoint stash save regenerate rebuild refresh sync identity account login logged whoami`,
  options: {
    event: { ...ANY_EVENT, required: 'SessionEnd' },
    command: { kind: 'text', about: 'A shell command. {file} is the file that a tool names.', required: 'make clean' },
    mode: {
      kind: 'text',
      about:
        'run: for its effect. context: Claude reads its output. check: its failure stops the action, where the event allows. Default: context at SessionStart, otherwise run.',
      choices: ['run', 'context', 'check'],
    },
    matcher: MATCHER,
    timeout: SECONDS,
  },
  spec({ event: at, command, mode = hasTrait(at, 'startsSession') ? 'context' : 'run', matcher }) {
    if (mode === 'run') return { purpose: 'assist', rules: [{ at, matcher, do: { run: command } }] };
    if (mode === 'context') {
      const rule = { at, matcher, when: { prints: command }, do: { context: '{match}' } };
      return { purpose: 'context', rules: [rule] };
    }
    const { purpose, action } = onFailedCheck(at, `The check \`${command}\` failed:\n{match}`);
    return { purpose, rules: [{ at, matcher, when: { fails: { command } }, do: action }] };
  },
});
