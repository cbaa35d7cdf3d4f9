import { distance } from 'fastest-levenshtein';
import { valueAt } from '../../../claude/config/values.ts';
import { EVENT_NAMES } from '../../../claude/contract/events.ts';
import { folded } from '../../tool-names.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_GROUP, settings } from './support/examples.ts';
import { faultsOf, isEmpty, isNoteKey, rewrite } from './support/walk-config.ts';

export const unknownEvent = configRule({
  id: 'unknown-event',
  severity: 'error',
  summary: "An event's name is misspelt, or is not one that Claude Code has.",
  explanation:
    'Event names are exact and case-sensitive, and Claude Code skips the hooks under any other. A name that could belong to a newer Claude Code than Hookwright knows draws a warning instead of an error.',
  bad: settings({ hooks: { preToolUse: [GUARD_GROUP] } }),
  fixable: true,
  unsafelyFixable: true,
  *check({ configuration }) {
    for (const { source, fault, value, problem } of faultsOf(configuration, 'event')) {
      const name = String(fault.path.at(-1));
      const same = EVENT_NAMES.find((event) => folded(event) === folded(name));
      if (fault.skips === 'entry' && !same && (isNoteKey(name) || typeof value !== 'object')) continue;
      const near = EVENT_NAMES.filter((event) => distance(folded(event), folded(name)) <= 2);
      const mayBeNewer = /^[A-Z][A-Za-z]+$/.test(name) && near.length === 0;
      // If the right name is there too, renaming would give the key twice, and lose one of the lists.
      const siblings = Object.keys(valueAt(source.value, fault.path.slice(0, -1)) ?? {});
      const isAlone = siblings.filter((other) => folded(other) === folded(name)).length === 1;
      const [meant = ''] = near;
      const renaming = near.length === 1 && !siblings.includes(meant) && rewrite(source, fault.path, meant, 'key');
      yield {
        ...problem,
        severity: fault.skips === 'entry' && (mayBeNewer || isEmpty(value)) ? 'warning' : 'error',
        fix: same && isAlone ? rewrite(source, fault.path, same, 'key') : undefined,
        unsafeFix: renaming ? [renaming] : undefined,
      };
    }
  },
});
