import { placeOf } from '../../../analysis/source-positions.ts';
import { replacements } from '../../../claude/config/duplicates.ts';
import type { Handler } from '../../../claude/contract/handlers.ts';
import { BLOCKING_HANDLER } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_GROUP, settings } from './support/examples.ts';

const OPTIONS = ['timeout', 'async', 'asyncRewake', 'onFailure', 'headers', 'model'];

const optionOf = (handler: Handler, key: string): string => JSON.stringify(Object(handler)[key]);

export const duplicateHandler = configRule({
  id: 'duplicate-handler',
  summary: 'The same handler is given twice, and only the last copy runs.',
  explanation:
    "Of the handlers with the same command, address or prompt, and the same `if`, Claude Code runs only the last. Its `timeout`, `async` and `onFailure` then replace the other's. An identical copy in another settings file is harmless, and is only noted.",
  bad: settings({
    hooks: { PreToolUse: [GUARD_GROUP, { ...GUARD_GROUP, hooks: [{ ...BLOCKING_HANDLER, async: true }] }] },
  }),
  *check({ configuration }) {
    for (const [{ source, path, handler }, winner] of replacements(configuration.handlers)) {
      const { line } = winner.source.locate(winner.path);
      const where = winner.source === source ? `on line ${line}` : `in ${winner.source.file}:${line}`;
      const changed = OPTIONS.filter((key) => optionOf(handler, key) !== optionOf(winner.handler, key));
      const difference = changed.length > 0 ? `, which differs in ${changed.join(' and ')}` : '';
      yield {
        at: placeOf(source, [...path, 'type']),
        message: `Claude Code runs only the copy of this handler ${where}${difference}. Keep one of them.`,
        severity: changed.length > 0 || winner.source === source ? 'warning' : 'info',
      };
    }
  },
});
