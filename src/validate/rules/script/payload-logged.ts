import { optionsOf, type Value } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { anchored, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

function holdsPayload(value: Value, depth: number = 4): boolean {
  if (value.kind === 'field') return value.path.length === 0;
  const parts =
    value.kind === 'text'
      ? value.pieces
      : value.kind === 'json'
        ? [value.of]
        : value.kind === 'list'
          ? value.items
          : value.kind === 'object'
            ? [...value.entries.values()].flatMap(({ cell }) => cell.map((one) => one.value))
            : value.kind === 'either'
              ? optionsOf(value).map((one) => one.value)
              : [];
  return depth > 0 && parts.some((part) => holdsPayload(part, depth - 1));
}

export const payloadLogged = scriptRule({
  id: 'payload-logged',
  severity: 'info',
  summary: 'A hook writes whole payloads to a file.',
  explanation:
    'Payloads hold prompts, commands and the contents of files, with any secrets in them, and the file grows without end. Log the fields that you need.',
  bad: withCommand(`cat >> ${anchored('calls.log')}`),
  good: withCommand(`jq -r .tool_name >> ${anchored('calls.log')}`),
  proof: undefined,
  *judge({ facts, event }) {
    const print = facts.prints.find(({ to, value }) => to === 'file' && holdsPayload(value));
    if (print && (isToolEvent(event) || hasTrait(event, 'onEveryPrompt'))) {
      const message =
        'This writes the whole payload to a file, with any secret in a prompt, a command or a file. Log only the fields that you need.';
      yield { at: print.at, message };
    }
  },
});
