import { sep } from 'node:path';
import type { Command } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import { type ListedHook, type Listing, listHooks } from '../../inspect/list-hooks.ts';
import { truncate } from '../../support/text.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, count, examples, print, printable, printJson, showPath } from '../output/terminal.ts';
import { type InspectFlags, withInspectOptions } from './flags.ts';

const LONGEST_HANDLER = 100;
const MOST_RULES = 4;
const MARGIN = ' '.repeat(13);

const where = ({ file, line }: { file: string; line?: number }): string => showPath(file) + (line ? `:${line}` : '');

const isInForce = ({ state }: ListedHook): boolean => state === 'active' || state === 'observing';

/** Claude Code loads it, so it would read as active, but it does not do what is written. */
const isFaulty = (hook: ListedHook): boolean => isInForce(hook) && hook.errors.length > 0;

function stateLabel(hook: ListedHook): string {
  const state = isFaulty(hook) ? 'faulty' : hook.state.replace('-', ' ');
  const paint = state === 'active' ? colour.green : /faulty|not loaded/.test(state) ? colour.red : colour.yellow;
  return paint(state.padEnd(11));
}

function summary(hooks: readonly ListedHook[]): string {
  if (hooks.length === 0) return 'No hooks are in force here.';
  const faulty = hooks.filter(isFaulty).length;
  const inForce = `${hooks.filter(isInForce).length.toLocaleString('en')} of ${count(hooks.length, 'handler')} in force`;
  return faulty > 0 ? `${inForce}, ${faulty} of them faulty.` : `${inForce}.`;
}

function observedLine(observed: Record<string, number>): string {
  const counts = Object.entries(observed).map(([decision, times]) => `${decision} ${count(times, 'time')}`);
  return counts.length > 0 ? `would have decided: ${counts.join(', ')}` : 'would have decided nothing so far';
}

function rulesLine({ permissionRules }: ListedHook): string {
  const shown = permissionRules.slice(0, MOST_RULES).map(({ behaviour, rule }) => `${behaviour} ${rule}`);
  const more = permissionRules.length - shown.length;
  return `permission rules for the same calls: ${shown.join(', ')}${more > 0 ? `, and ${more} more (see --json)` : ''}`;
}

function formatHook(hook: ListedHook): string {
  const oneLine = hook.handler.replace(/\s+/g, ' ');
  const handler = truncate(oneLine, LONGEST_HANDLER);
  const runs = hook.type === 'command' ? handler : `${hook.type}: ${handler}`;
  const title = hook.name ?? runs;
  const selection = [
    hook.name && hook.type === 'module' && 'in-process',
    hook.matcher && `matcher ${hook.matcher}`,
    hook.if && `if ${hook.if}`,
  ];
  const details = [
    hook.name && !hook.installed && runs,
    [`${hook.source}, ${where(hook)}`, ...selection].filter(Boolean).join('; '),
    hook.why && `because ${hook.why.replaceAll(process.cwd() + sep, '')}`,
    hook.codex && `${hook.codex} in Codex CLI`,
    hook.observed && observedLine(hook.observed),
    ...hook.errors.map(({ rule, message }) => `error[${rule}] ${message}`),
    hook.permissionRules.length > 0 && rulesLine(hook),
  ];
  return `  ${stateLabel(hook)}${wrap([title, ...details].filter(Boolean).join('\n'), MARGIN).trimStart()}`;
}

function formatListing({ hooks, skipped, notChecked }: Listing): string {
  const events = [...new Set(hooks.map(({ event }) => event))].map((event) =>
    [colour.bold(printable(event)), ...hooks.filter((hook) => hook.event === event).map(formatHook)].join('\n'),
  );
  const skips = skipped.map((each) => wrap(`${where(each)} (the ${each.what}): ${each.why}`, '  ', '    '));
  const needsRepair = skipped.length > 0 || hooks.some(({ errors }) => errors.length > 0);
  return [
    ...events,
    ...(skips.length > 0 ? [[colour.bold('Skipped by Claude Code'), ...skips].join('\n')] : []),
    [
      summary(hooks),
      ...(needsRepair ? ['`hookwright validate` says how to repair them.'] : []),
      ...notChecked.map((note) => colour.dim(wrap(`Not checked: ${note}`, '', '  '))),
    ].join('\n'),
  ].join('\n\n');
}

export function register(program: Command): void {
  withInspectOptions(program.command('list'))
    .description('show every hook in force here, with its source and state')
    .addHelpText('after', examples('hookwright list', 'hookwright list --plugin-dir . --json'))
    .action(async ({ json, pluginDir }: InspectFlags) => {
      const listing = await listHooks(currentSite(process.cwd(), pluginDir));
      if (json) printJson(listing);
      else print(formatListing(listing));
    });
}
