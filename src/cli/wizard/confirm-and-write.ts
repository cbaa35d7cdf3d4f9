// Shows the plan for rules and hooks together, asks once, and writes.

import { repeatCommand } from '../../advise/command-lines.ts';
import { addPlanner } from '../../install/add.ts';
import { layoutFor } from '../../install/layout.ts';
import { planPermissionRules } from '../../install/permission-rule.ts';
import { carryOut, type Plan } from '../../install/plan.ts';
import { wrap } from '../../support/wrap.ts';
import { type AddOptions, concludeAdding, introduce } from '../install/add-hooks.ts';
import { detailOf, isConfirmed } from '../install/confirm-plan.ts';
import { planJson } from '../install/plan-json.ts';
import { planText } from '../install/plan-text.ts';
import { colour, EXIT, print, printable } from '../output/terminal.ts';
import type { Candidate, Conversation } from './conversation.ts';

/** What Hookwright does not write: last, so that it stays on the screen, and unindented, so that it can be copied. */
function leftToTheUser(candidates: readonly Candidate[]): string[] {
  return candidates.flatMap(({ destination, writesRules }) => {
    if (!destination || writesRules) return [];
    const { file, text, notes } = destination;
    return [
      `${colour.bold(`Yours to add, to ${printable(file)}:`)}\n\n${colour.cyan(printable(text.trimEnd()))}`,
      ...notes.map((note) => wrap(note)),
    ];
  });
}

export async function confirmAndWrite(
  { dialogue, layout, candidates }: Conversation,
  options: AddOptions,
): Promise<{ code: number; report: object }> {
  const say = (...texts: (string | false | undefined)[]): void => {
    const text = texts.filter(Boolean).join('\n\n');
    if (text && !options.json) print(text);
  };
  const requests = candidates.flatMap(({ hook }) => hook?.request ?? []);
  const rules = candidates.flatMap(({ destination, writesRules }) => (writesRules && destination?.permission) || []);
  const rulesLayout = layout.scope === 'plugin' ? layoutFor(layout.site, 'project') : layout;
  const singleRules = rules.flatMap(({ behaviour, rules }) => rules.map((rule) => ({ behaviour, rule })));
  const planRules = (): Plan => planPermissionRules(rulesLayout, singleRules);
  const planHooks = addPlanner(layout, requests);
  const rulesPlan = rules.length > 0 ? planRules() : undefined;
  let hooksPlan = requests.length > 0 ? planHooks() : undefined;
  const [writesRules, writesHooks] = [rulesPlan, hooksPlan].map((plan) => Boolean(plan?.changes.length));
  const hasChanges = writesRules || writesHooks;

  dialogue.close(hasChanges ? 'Here is the plan.' : 'Nothing for Hookwright to write.');
  const detail = detailOf(options);
  // The rules' short diff is all that names them, so it is always shown.
  say(
    hooksPlan && introduce(hooksPlan, detail),
    hooksPlan && planText(hooksPlan, detail),
    rulesPlan &&
      (writesRules
        ? `${writesHooks ? 'And besides, for' : 'For'} the permission rules:\n\n${planText(rulesPlan, detail === 'brief' ? 'review' : detail)}`
        : 'The permission rules are there already.'),
  );
  const written = Boolean(hasChanges && !options.dryRun && (await isConfirmed(options)));
  if (hasChanges && !written) say(`\nNothing was written${options.dryRun ? ', because of --dry-run' : ''}.`);

  // The rules go first, so that removing the hooks later restores the file to that state.
  if (written && writesRules) await carryOut(rulesLayout, planRules);
  if (written && writesHooks) hooksPlan = await carryOut(layout, planHooks);
  if (written && writesRules) say(`\n${colour.green('The permission rules are written.')} /permissions lists them.`);
  const result = !writesHooks ? 'needless' : written ? 'written' : 'declined';
  const command = repeatCommand(layout.scope, requests, rules) || undefined;
  const ending = [
    ...leftToTheUser(candidates),
    ...(command ? [`The same, with no questions:\n${colour.cyan(printable(command))}`] : []),
  ];
  const endingText = `${command ? '\n' : ''}${ending.join('\n\n')}`;
  const adding =
    hooksPlan && (written || !writesRules || options.dryRun)
      ? await concludeAdding({ plan: hooksPlan, result }, options, endingText.split('\n').length)
      : undefined;
  say(endingText);
  return {
    code: adding?.code ?? EXIT.fine,
    report: { add: adding?.report, rules: rulesPlan && planJson(rulesPlan, written && Boolean(writesRules)), command },
  };
}
