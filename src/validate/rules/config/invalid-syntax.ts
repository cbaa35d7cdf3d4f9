import { trailingCommas } from '../../../claude/config/json-syntax.ts';
import type { Source } from '../../../claude/config/model.ts';
import { isFrontmatter } from '../../../claude/config/source.ts';
import type { Edit } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, settings } from './support/examples.ts';
import { faultsOf } from './support/walk-config.ts';

/** Offered only when the commas are all that is wrong. */
function withoutTrailingCommas(source: Source): Edit | undefined {
  const commas = isFrontmatter(source) ? [] : trailingCommas(source.text);
  const replacement = [-1, ...commas].map((comma, index) => source.text.slice(comma + 1, commas[index])).join('');
  try {
    JSON.parse(replacement);
  } catch {
    return undefined;
  }
  return commas.length > 0 ? { in: source, offset: 0, length: source.text.length, replacement } : undefined;
}

export const invalidSyntax = configRule({
  id: 'invalid-syntax',
  severity: 'error',
  summary: 'A file is not strict JSON, or its frontmatter is not YAML.',
  explanation:
    "Claude Code reads settings and plugin files as strict JSON. One comment or trailing comma makes it skip the whole file, and `claude -p` does so without a word. A byte-order mark is fine in settings, but not in a plugin's `hooks.json`.",
  bad: settings(`${JSON.stringify({ hooks: GUARD_HOOKS }, null, 2).replace(/\n}$/, ',\n}')}\n`),
  fixable: true,
  check: ({ configuration }) =>
    faultsOf(configuration, 'syntax').map(({ source, problem }) => ({
      ...problem,
      fix: withoutTrailingCommas(source),
    })),
});
