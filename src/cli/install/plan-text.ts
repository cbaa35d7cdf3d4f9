import { basename, dirname, sep } from 'node:path';
import { structuredPatch } from 'diff';
import type { Plan, PlannedChange } from '../../install/plan.ts';
import { describePrepared, type PreparedHook } from '../../install/request.ts';
import { groupBy } from '../../support/group-by.ts';
import { suspectsIn, withoutSecrets } from '../../support/suspected-secrets.ts';
import { labelled, wrap } from '../../support/wrap.ts';
import { colour, count, indent, printable, showPath } from '../output/terminal.ts';

/** `brief` only names the files. `review` prints scripts and diffs. `whole` adds the cases, and cuts no diff. */
export type Detail = 'brief' | 'review' | 'whole';

/** A longer diff would bury the rest of the plan. */
const MOST_LINES = 100;
const DIFF_LIMIT_MS = 2000;

const linesOf = (content: Buffer | string | undefined): string[] =>
  (content?.toString() ?? '').replace(/^\uFEFF/, '').split(/\r\n?|\n/);

export const actionOf = ({ before, after }: Pick<PlannedChange, 'before' | 'after'>): 'create' | 'change' | 'delete' =>
  before && after ? 'change' : after ? 'create' : 'delete';

export function diffLines(before: Buffer | string | undefined, after: Buffer | string | undefined): string[] {
  const [old, next] = [before, after].map((content) => linesOf(content).join('\n')) as [string, string];
  const patch = structuredPatch('', '', old, next, '', '', { context: 2, timeout: DIFF_LIMIT_MS });
  if (!patch) return ['(too many differences to show)'];
  // Settings often hold keys, and the lines around a change show them. What the plan adds is shown as it will be.
  const wordsOfSecrets = (text: string): string[] =>
    suspectsIn(text).flatMap(({ value }) => value.match(/[^\s"'\\,]+/g) ?? []);
  const present = new Set(wordsOfSecrets(old));
  const isHidden = (line: string): boolean =>
    !line.startsWith('+') || wordsOfSecrets(line).some((word) => present.has(word));
  return patch.hunks.flatMap(({ oldStart, lines }) => [
    ...(old ? [`@@ line ${oldStart}`] : []),
    ...lines.filter((line) => !line.startsWith('\\')).map((line) => (isHidden(line) ? withoutSecrets(line) : line)),
  ]);
}

/** Only the private scopes take secrets. What the others commit is shown as it is. */
export const shownIn = ({ scope }: Plan['layout'], text: string): string =>
  scope === 'local' || scope === 'user' ? withoutSecrets(text) : text;

function painted(lines: readonly string[], isWhole: boolean, isDiff: boolean = true): string[] {
  const paints: Record<string, (text: string) => string> = { '+': colour.green, '-': colour.red, '@': colour.dim };
  const shown = isWhole || lines.length <= MOST_LINES ? lines : lines.slice(0, MOST_LINES - 10);
  const left = lines.length - shown.length;
  return [
    ...shown.map((line) => indent(((isDiff && paints[line.charAt(0)]) || String)(printable(line)))),
    ...(left > 0 ? [colour.dim(`  … ${count(left, 'more line')}. --dry-run shows all.`)] : []),
  ];
}

function changeText(change: PlannedChange, isWhole: boolean): string[] {
  const { path, role, before, after } = change;
  const action = actionOf(change);
  const heading = `${colour.bold(action)} ${printable(showPath(path))}`;
  if (role === 'settings' || role === 'ignore') return [heading, ...painted(diffLines(before, after), true), ''];
  if (role === 'records') return [`${heading} (the install record)`];
  if (!after) return [heading];
  if (before) {
    const lines = diffLines(before, after);
    return lines.length > 0 ? [heading, ...painted(lines, isWhole), ''] : [`${heading} (line ends only)`];
  }
  const lines = linesOf(after.toString().trimEnd());
  if (isWhole || role !== 'cases') return [heading, ...painted(lines, true, false), ''];
  return [`${heading} (${count(lines.length, 'line')})`];
}

function runtimeText(changes: readonly PlannedChange[]): string[] {
  const groups = new Map<string, string[]>();
  for (const change of changes) {
    const heading = `${colour.bold(actionOf(change))} ${printable(showPath(dirname(change.path)))}${sep}`;
    groups.set(heading, [...(groups.get(heading) ?? []), basename(change.path)]);
  }
  return [...groups].flatMap(([heading, names]) => [`${heading} (the runtime)`, wrap(names.sort().join(', '), '  ')]);
}

/** The files' names, with those that share an action and a folder together. Those of the runtime are only counted. */
function namesText(changes: readonly PlannedChange[]): string[] {
  const groups = groupBy(changes, (each) => [`${actionOf(each)} ${each.role === 'runtime' || dirname(each.path)}`]);
  return [...groups.values()].map((group) => {
    const first = group[0] as PlannedChange;
    const [top = ''] = group.map(({ path }) => dirname(path)).sort((one, other) => one.length - other.length);
    const folder = showPath(top) + sep;
    const names =
      group.length > 1 ? `in ${folder}: ${group.map(({ path }) => basename(path)).join(', ')}` : showPath(first.path);
    const text = first.role === 'runtime' ? `${count(group.length, 'runtime file')} in ${folder}` : names;
    return wrap(text, `${actionOf(first)} `).replace(actionOf(first), colour.bold);
  });
}

/** What stays, and what the user should know. */
function remarksText({ kept, notes, problems }: Plan, detail: Detail): string[] {
  return [
    ...kept.flatMap(({ path, current, instead }) => [
      `${colour.bold('keep')} ${printable(showPath(path))} (edited)`,
      ...(instead === undefined
        ? []
        : detail === 'brief'
          ? ['  --dry-run shows what Hookwright would write instead.']
          : [
              '  From yours to what Hookwright would write:',
              ...painted(diffLines(current, instead), detail === 'whole'),
            ]),
    ]),
    ...notes.map((note) => wrap(note, 'note: ').replace('note:', colour.yellow)),
    ...problems.map((problem) => wrap(problem, 'not done: ').replace('not done:', colour.red)),
  ];
}

/** Every file of a plan. The runtime is only ever named. */
export function planText(plan: Plan, detail: Detail): string {
  const isWhole = detail === 'whole';
  const withRole = (...roles: string[]): PlannedChange[] =>
    roles.flatMap((role) => plan.changes.filter((change) => change.role === role));
  const texts = (changes: PlannedChange[]): string[] => changes.flatMap((change) => changeText(change, isWhole));
  const own = withRole('settings', 'script', 'manifest', 'ignore', 'cases');
  const files =
    detail === 'brief'
      ? namesText([...own, ...withRole('records', 'runtime')])
      : [...texts(own), ...runtimeText(withRole('runtime')), ...texts(withRole('records'))];
  return [files, remarksText(plan, detail)]
    .map((lines) => shownIn(plan.layout, lines.join('\n').trimEnd()))
    .filter(Boolean)
    .join(detail === 'brief' ? '\n' : '\n\n');
}

/** What a hook does; unless brief, also what it costs and how it fails. */
export function hookText(hook: PreparedHook, isShared: boolean, detail: Detail): string {
  const { spec, needs, record } = hook;
  const about = describePrepared(hook);
  const programs = needs.join(' and ');
  const whoever = isShared ? 'a teammate who lacks it is locked out' : 'without it you are locked out';
  const lockout = about.failsClosed ? `. It fails closed, so ${whoever}.` : '';
  const options = Object.entries(record.options ?? {}).filter(([, values]) => values.join('') !== '');
  const shown = (text: string): string => (isShared ? text : withoutSecrets(text));
  const rows = {
    Does: about.sentences.map(shown),
    Options: options.map(([key, values]) => `${key}: ${shown(values.join(', '))}`),
    'Claude reads': about.claudeReads.length > 0 ? about.claudeReads.map((text) => `"${text}"`) : ['nothing'],
    'On failure': [about.onFailure],
    Fires: [about.fires],
    'Cost per fire': [about.cost],
    Needs: programs ? [`${programs} on PATH${lockout}`] : [],
  };
  if (detail === 'brief') {
    const does = wrap(`${spec.name}: ${spec.description ?? rows.Does.join(' ')}`, '', '  ');
    return [does.replace(spec.name, colour.bold), ...rows.Options.map((option) => wrap(option, '  ', '    '))].join(
      '\n',
    );
  }
  const lines = Object.entries(rows).flatMap(([label, texts]) => labelled(label, texts));
  return [colour.bold(spec.name), ...(spec.description ? [wrap(spec.description, '  ')] : []), ...lines].join('\n');
}
