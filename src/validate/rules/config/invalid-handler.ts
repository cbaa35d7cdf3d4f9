import { placeOf } from '../../../analysis/source-positions.ts';
import { checkHandler, evidentType } from '../../../claude/config/check-handler.ts';
import { isFrontmatter } from '../../../claude/config/source.ts';
import { isObject, valueAt } from '../../../claude/config/values.ts';
import type { Edit } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { type FoundFault, faultsOf, rewrite, unquoted } from './support/walk-config.ts';

function fixFor({ source, fault, value }: FoundFault): Edit | undefined {
  const [path, key] = [fault.path.slice(0, -1), String(fault.path.at(-1))];
  const handler = valueAt(source.value, path);
  if (!isObject(handler)) return undefined;
  if (value === undefined) {
    const type = key === 'type' && !isFrontmatter(source) ? evidentType(handler) : undefined;
    const offset = placeOf(source, path).offset + 1;
    const space = /^\s*/.exec(source.text.slice(offset))?.[0];
    return type && { in: source, offset, length: 0, replacement: `${space}"type": "${type}",${space ? '' : ' '}` };
  }
  const meant = unquoted(value) ?? (typeof value === 'string' ? value.toLowerCase() : undefined);
  const isCured = checkHandler({ ...handler, [key]: meant }, []).every((flaw) => flaw.path[0] !== key);
  return meant !== undefined && isCured ? rewrite(source, fault.path, meant) : undefined;
}

export const invalidHandler = configRule({
  id: 'invalid-handler',
  severity: 'error',
  summary: 'A handler lacks its `type` or a required key, or a value has the wrong type.',
  explanation:
    '`type` has no default, each type has its required keys, and `timeout` is a number without quotes. Claude Code skips a handler that breaks one of these. Under `PreToolUse` or `PermissionRequest` it skips the whole file instead.',
  bad: guardWith({ type: undefined }),
  fixable: true,
  check: ({ configuration }) =>
    faultsOf(configuration, 'handler').map((found) => ({ ...found.problem, fix: fixFor(found) })),
});
