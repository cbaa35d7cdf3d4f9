// A rule can be silenced for a project, for a handler, or for a line of a script.
import { join } from 'node:path';
import type { FileSpan } from '../analysis/source-positions.ts';
import { isFile } from '../claude/config/files.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { didYouMean } from '../support/closest.ts';
import { UserError } from '../support/user-error.ts';
import type { Finding } from './finding.ts';
import { IGNORE_KEY } from './rule.ts';
import { RULES } from './rules/index.ts';

const PROJECT_FILE = '.claude/hookwright-validate.json';

/** Refuses an id that names no rule, since it would silence nothing. */
export function checkRuleIds(ids: readonly string[], where: string): void {
  const known = RULES.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  const advice = didYouMean(unknown, known) || ' Use the id that a finding shows in brackets.';
  throw new UserError(`${where}: there is no rule "${unknown}".${advice}`);
}

export async function silencedInProject(projectDir: string): Promise<string[]> {
  const file = join(projectDir, PROJECT_FILE);
  if (!isFile(file)) return [];
  const ids = (await import('./project-options.ts')).readOptions(file).ignore;
  checkRuleIds(ids, file);
  return ids;
}

/** Finds the handler in whose object a place lies. */
export function handlerFinder({ handlers }: Configuration): (at: FileSpan) => ConfiguredHandler | undefined {
  let placed: { handler: ConfiguredHandler; offset: number; length: number }[] | undefined;
  return (at) => {
    placed ??= handlers.map((handler) => ({ handler, ...handler.source.locate(handler.path) }));
    return placed.find(
      ({ handler, offset, length }) =>
        offset <= at.offset && at.offset < offset + length && handler.source.file === at.in.file,
    )?.handler;
  };
}

function silencedByHandler({ handler }: ConfiguredHandler): unknown[] {
  return [(handler as { [IGNORE_KEY]?: unknown })[IGNORE_KEY]].flat();
}

/** The ids in a `hookwright-ignore` comment at the end of the line, or alone on the line above. */
function silencedByComment({ at, column }: Finding): string[] {
  const { text } = at.in;
  const start = at.offset - column + 1;
  const line = /.*/.exec(text.slice(start))?.[0] ?? '';
  const above = start > 1 ? text.slice(text.lastIndexOf('\n', start - 2) + 1, start) : '';
  const commented = /^\s*(#|\/\/)/.test(above) ? [above, line] : [line];
  return commented.flatMap((one) => /(?:#|\/\/) *hookwright-ignore:? +(.*)/.exec(one)?.[1]?.split(/[\s,]+/) ?? []);
}

export function isSilenced(finding: Finding, inProject: readonly string[]): boolean {
  const { rule, handler } = finding;
  return [...inProject, ...(handler ? silencedByHandler(handler) : []), ...silencedByComment(finding)].includes(rule);
}
