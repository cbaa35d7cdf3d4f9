import { placeOf } from '../../../analysis/source-positions.ts';
import { valueAt } from '../../../claude/config/values.ts';
import { describeHandler } from '../../../claude/contract/handlers.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { groupsOf, isEmpty } from './support/walk-config.ts';

export const emptyHandler = configRule({
  id: 'empty-handler',
  severity: 'error',
  summary: 'A handler has nothing to run, or a group has no handler.',
  explanation:
    'A handler with an empty `command` or `prompt` loads, and then does nothing or fails each time that it fires. A group with an empty `hooks` list is harmless, and is reported as info.',
  bad: guardWith({ command: '' }),
  *check({ configuration }) {
    for (const { source, path, handler } of configuration.handlers) {
      if (describeHandler(handler).trim() !== '') continue;
      const key = handler.type === 'command' ? 'command' : 'prompt';
      yield {
        at: placeOf(source, [...path, key]),
        message: `This ${key} is empty, so the hook does nothing. Write one.`,
      };
    }
    for (const { source, path } of groupsOf(configuration)) {
      if (!isEmpty(valueAt(source.value, [...path, 'hooks']))) continue;
      const message = 'This group has no handler, so it does nothing. Add one, or remove the group.';
      yield { at: placeOf(source, [...path, 'hooks']), message, severity: 'info' };
    }
  },
});
