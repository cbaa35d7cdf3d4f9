import { valueAt } from '../../../claude/config/values.ts';
import { BLOCKING_HANDLER } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_GROUP, settings } from './support/examples.ts';
import { isNoteKey } from './support/walk-config.ts';

const WRITE_GROUP = { matcher: 'Write', hooks: [BLOCKING_HANDLER] };
const withKeyTwice = JSON.stringify({ hooks: { PreToolUse: [GUARD_GROUP], again: [WRITE_GROUP] } }, null, 2);

export const duplicateKey = configRule({
  id: 'duplicate-key',
  severity: 'error',
  summary: 'A key is given twice, so its first value is lost.',
  explanation:
    'Where an object has a key twice, Claude Code keeps only the last. Pasting a second `hooks` block, or a second list for one event, silently drops the first. Merge them. It is a warning when no handler is lost.',
  bad: settings(`${withKeyTwice.replace('again', 'PreToolUse')}\n`),
  good: settings({ hooks: { PreToolUse: [GUARD_GROUP, WRITE_GROUP] } }),
  *check({ configuration }) {
    for (const source of configuration.sources.filter(({ value }) => value !== undefined)) {
      for (const { path, span, value } of source.overriddenKeys()) {
        if (!path.includes('hooks') || isNoteKey(String(path.at(-1)))) continue;
        const kept = JSON.stringify(valueAt(source.value, path));
        const texts = JSON.stringify(value ?? null).match(/"(matcher|command|url|prompt|tool)":"(\\.|[^"\\])*"/g) ?? [];
        yield {
          at: { in: source, offset: span.offset, length: span.length },
          message: `"${path.at(-1)}" is given again on line ${source.locate(path, 'key').line}, and Claude Code keeps only that one. Merge the two.`,
          severity: texts.some((text) => !kept?.includes(text)) ? 'error' : 'warning',
        };
      }
    }
  },
});
