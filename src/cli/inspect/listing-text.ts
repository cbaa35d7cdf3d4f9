import type { ListedHook, Listing } from '../../inspect/list-hooks.ts';
import { colour, count, indent, printable, showPath } from '../terminal.ts';

const LONGEST_HANDLER = 100;
const MOST_RULES = 4;

const where = ({ file, line }: { file: string; line?: number }): string => showPath(file) + (line ? `:${line}` : '');

function stateLabel({ state, errors }: ListedHook): string {
  const label = state.replace('-', ' ').padEnd(11);
  if (state === 'active' && errors.length === 0) return colour.green(label);
  return state === 'not-loaded' || errors.length > 0 ? colour.red(label) : colour.yellow(label);
}

function observedLine(observed: Record<string, number>): string {
  const counts = Object.entries(observed).map(([decision, times]) => `${decision} ${count(times, 'time')}`);
  return counts.length > 0 ? `would have decided: ${counts.join(', ')}` : 'would have decided nothing so far';
}

function rulesLine({ permissionRules }: ListedHook): string {
  const shown = permissionRules.slice(0, MOST_RULES).map(({ behaviour, rule }) => `${behaviour} ${rule}`);
  const more = permissionRules.length - shown.length;
  return `overlaps with: ${shown.join(', ')}${more > 0 ? `, and ${more} more (see --json)` : ''}`;
}

function formatHook(hook: ListedHook): string {
  const oneLine = hook.handler.replace(/\s+/g, ' ');
  const handler = oneLine.length > LONGEST_HANDLER ? `${oneLine.slice(0, LONGEST_HANDLER)}…` : oneLine;
  const title = hook.name ?? (hook.type === 'command' ? handler : `${hook.type}: ${handler}`);
  const selection = [hook.matcher && `matcher ${hook.matcher}`, hook.if && `if ${hook.if}`];
  const details = [
    [`${hook.source}, ${where(hook)}`, ...selection].filter(Boolean).join('; '),
    hook.why && `because ${hook.why}`,
    hook.observed && observedLine(hook.observed),
    ...hook.errors.map(({ rule, message }) => `error[${rule}] ${message}`),
    hook.permissionRules.length > 0 && rulesLine(hook),
  ];
  return `  ${stateLabel(hook)}${printable(title)}\n${indent(printable(details.filter(Boolean).join('\n')), 13)}`;
}

export function formatListing({ hooks, skipped, notChecked }: Listing): string {
  const events = [...new Set(hooks.map(({ event }) => event))].map((event) =>
    [colour.bold(printable(event)), ...hooks.filter((hook) => hook.event === event).map(formatHook)].join('\n'),
  );
  const skips = skipped.map((each) => printable(`  ${where(each)} (the ${each.what}): ${each.why}`));
  const running = hooks.filter(({ state }) => state === 'active' || state === 'observing').length;
  const isFaulty = skipped.length > 0 || hooks.some(({ errors }) => errors.length > 0);
  return [
    ...events,
    ...(skips.length > 0 ? [[colour.bold('Skipped by Claude Code'), ...skips].join('\n')] : []),
    [
      hooks.length > 0 ? `${running} of ${count(hooks.length, 'handler')} in force.` : 'No hooks are in force here.',
      ...(isFaulty ? ['`hookwright validate` says how to repair them.'] : []),
      ...notChecked.map((note) => colour.dim(`Not checked: ${printable(note)}`)),
    ].join('\n'),
  ].join('\n\n');
}
