import { placeOf } from '../../../analysis/source-positions.ts';
import { entriesOf, valueAt } from '../../../claude/config/values.ts';
import { HANDLER_TYPES } from '../../../claude/contract/handlers.ts';
import { BLOCKING_HANDLER, bashCall } from '../../examples.ts';
import { IGNORE_KEY } from '../../rule.ts';
import { adviceFor, keysOf } from './ignored-key.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith, settings } from './support/examples.ts';
import { moved } from './support/json-edits.ts';
import { groupsOf, isNoteKey } from './support/walk-config.ts';

const GROUP_KEYS = ['matcher', 'hooks'];
const HANDLER_KEYS = new Set([...HANDLER_TYPES.flatMap(keysOf), IGNORE_KEY]);

export const misplacedKey = configRule({
  id: 'misplaced-key',
  summary: '`if`, `matcher` or another key stands at the wrong level.',
  explanation:
    'A group has only `matcher` and `hooks`. Everything else, `if` and `timeout` included, belongs on the handler. Claude Code ignores a key at the wrong level, so the hook fires more often than it seems to.',
  bad: settings({ hooks: { PreToolUse: [{ matcher: 'Bash', if: 'Bash(git push *)', hooks: [BLOCKING_HANDLER] }] } }),
  good: guardWith({ if: 'Bash(git push *)' }),
  proof: { scenario: bashCall(), bad: { verdict: 'block' }, good: { verdict: 'none' } },
  unsafelyFixable: true,
  *check({ configuration }) {
    for (const source of configuration.sources) {
      for (const key of ['matcher', 'if'].filter(
        (each) => typeof valueAt(source.value, ['hooks', each]) === 'string',
      )) {
        const message = `Claude Code ignores "${key}" beside the events. Move it into each ${key === 'if' ? 'handler' : 'group'}.`;
        yield { at: placeOf(source, ['hooks', key], 'key'), message };
      }
    }
    for (const { source, path, matcher, handlers } of groupsOf(configuration)) {
      for (const [key, value] of entriesOf(valueAt(source.value, path))) {
        if (GROUP_KEYS.includes(key) || isNoteKey(key) || (key === 'enabled' && value === true)) continue;
        const advice = HANDLER_KEYS.has(key) ? 'Move it into each handler.' : adviceFor(key, GROUP_KEYS);
        const isMovable =
          HANDLER_KEYS.has(key) && handlers.length > 0 && handlers.every(({ handler }) => !(key in handler));
        yield {
          at: placeOf(source, [...path, key], 'key'),
          message: `Claude Code ignores "${key}" on a group. ${advice}`,
          unsafeFix: isMovable
            ? moved(
                source,
                [...path, key],
                handlers.map((entry) => entry.path),
              )
            : undefined,
        };
      }
      for (const entry of handlers.filter(({ handler }) => 'matcher' in handler)) {
        const message =
          'Claude Code ignores "matcher" on a handler, so it narrows nothing. Move it to the group, beside "hooks".';
        const own = [...entry.path, 'matcher'];
        const unsafeFix = matcher === undefined && handlers.length === 1 ? moved(source, own, [path]) : undefined;
        yield { at: placeOf(source, own, 'key'), message, unsafeFix };
      }
    }
  },
});
