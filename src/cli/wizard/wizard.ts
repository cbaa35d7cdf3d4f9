// The steps of `new`: ask for the scope and the descriptions, match each one, then confirm and write.

import { summarise } from '../../advise/existing-setup.ts';
import { matchNamed } from '../../advise/rank.ts';
import { ruleFault } from '../../advise/routes/permission-rule.ts';
import type { Rules } from '../../advise/routes/route.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import { currentSite } from '../../claude/config/site.ts';
import { planAdd } from '../../install/add.ts';
import { layoutFor } from '../../install/layout.ts';
import { CommandGraph } from '../../repository/command-graph.ts';
import { ANY_REPOSITORY, readRepository } from '../../repository/read-repository.ts';
import { UserError } from '../../support/user-error.ts';
import type { AddOptions } from '../install/add-hooks.ts';
import { detailOf } from '../install/confirm-plan.ts';
import { canPrompt, printJson } from '../output/terminal.ts';
import { interruptibly } from '../signals.ts';
import { confirmAndWrite } from './confirm-and-write.ts';
import type { Conversation } from './conversation.ts';
import { Cancelled, type Dialogue } from './dialogue.ts';
import { candidatesFor } from './match-wish.ts';
import { infer } from './offer-suggestions.ts';
import { askDescriptions, askMode, askScope, isInProject } from './opening-questions.ts';
import { overview, table } from './prompt-text.ts';
import { presentRules } from './route-questions.ts';
import { unattendedDialogue } from './unattended-dialogue.ts';

/** What the command line has answered already. */
export interface Given extends AddOptions {
  descriptions: string[];
  /** A recipe or route for each description, in order. */
  use: string[];
  rules: Rules[];
  infer?: boolean;
}

const ROUTING_COLUMNS = [24, 20, 28];
/** As a shell reports Ctrl-C. */
const CANCELLED = 130;

function checkGiven({ descriptions, use, rules, infer, scope }: Given, isLive: boolean): void {
  const fault = rules.flatMap((each) => each.rules.map(ruleFault)).find(Boolean);
  if (fault) throw new UserError(fault);
  if (use.length > descriptions.length)
    throw new UserError('Each --use answers one description. For a recipe alone, use `hookwright add RECIPE`.');
  use.forEach(matchNamed);
  if (infer && scope && !isInProject(scope))
    throw new UserError("--infer finds this repository's own commands. Use --scope project or local.");
  if (!isLive && descriptions.length + rules.length === 0 && !infer)
    throw new UserError(
      'Nothing can be asked here. Give a description, as in hookwright new "format each edited file" --yes, or --infer.',
    );
}

async function askAllQuestions(dialogue: Dialogue, given: Given): Promise<Conversation> {
  const site = currentSite();
  const scope = given.scope ?? (await askScope(dialogue, site, given.descriptions, Boolean(given.infer)));
  const layout = layoutFor(site, scope);
  // A settings file that cannot be edited stops us now, not after all the questions.
  planAdd(layout, []);
  const isGiven = given.infer || given.descriptions.length + given.rules.length > 0;
  const mode = isGiven ? undefined : await askMode(dialogue, scope);
  const descriptions =
    mode === 'one' || mode === 'several' ? await askDescriptions(dialogue, mode === 'several') : given.descriptions;

  const graph = await interruptibly(() => new CommandGraph(layout.site.projectDir));
  const configuration = loadConfiguration(layout.site);
  const repository = isInProject(scope) ? readRepository(layout.root) : ANY_REPOSITORY;
  const conversation: Conversation = { dialogue, layout, configuration, repository, candidates: [] };
  const { candidates } = conversation;
  // It is there to help with the questions, so --yes leaves it out.
  if (detailOf(given) !== 'brief')
    dialogue.say('What is here already', overview(await interruptibly(() => summarise(configuration, graph))));
  if (given.infer || mode === 'infer') candidates.push(...(await infer(conversation, graph)));
  for (const rules of given.rules)
    candidates.push(presentRules(conversation, `${rules.behaviour} ${rules.rules.join(', ')}`, rules));
  for (const [index, description] of descriptions.entries()) {
    if (dialogue.isLive && (!mode || descriptions.length > 1))
      dialogue.say(
        `${descriptions.length > 1 ? `Wish ${index + 1} of ${descriptions.length}` : 'Your wish'}: ${description}`,
      );
    const name = given.use[index];
    const chosen = name === undefined ? undefined : matchNamed(name);
    candidates.push(...(await candidatesFor(conversation, description, chosen)));
  }
  const rows = candidates.map(({ wish, label, reason }) => [wish, label, reason]);
  if (rows.length > 0)
    dialogue.say('Where each wish goes', table(['Candidate', 'Mechanism', 'Reason'], rows, ROUTING_COLUMNS));
  return conversation;
}

/** Gives the exit code. */
export async function runWizard(given: Given): Promise<number> {
  const isLive = canPrompt() && !given.yes && !given.json;
  checkGiven(given, isLive);
  const remarks: string[] = [];
  const dialogue = isLive
    ? (await import('./terminal-dialogue.ts')).terminalDialogue()
    : unattendedDialogue(Boolean(given.json), remarks);
  try {
    const conversation = await askAllQuestions(dialogue, given);
    const { code, report } = await confirmAndWrite(conversation, given);
    const candidates = conversation.candidates.map(({ wish, mechanism, reason, hook, destination }) => ({
      wish,
      mechanism,
      reason,
      name: hook?.name,
      destination,
    }));
    if (given.json) printJson({ candidates, remarks, ...report });
    return code;
  } catch (error) {
    if (error instanceof Cancelled) return CANCELLED;
    throw error;
  }
}
