// From one description to its candidates.
import { isNarrowerThan } from '../../advise/options-from-description.ts';
import { type Hints, type Match, type Ranking, rank } from '../../advise/rank.ts';
import { ROUTES } from '../../advise/routes/index.ts';
import { permissionRule, rulesIn } from '../../advise/routes/permission-rule.ts';
import { type Wish, wishFrom } from '../../advise/routes/route.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { RECIPES } from '../../recipes/index.ts';
import { didYouMean } from '../../support/closest.ts';
import { UserError } from '../../support/user-error.ts';
import { BACK, type Candidate, type Conversation, type Settled } from './conversation.ts';
import type { Choice, Dialogue } from './dialogue.ts';
import { askHints } from './opening-questions.ts';
import { settleRecipe } from './recipe-questions.ts';
import { settleRoute } from './route-questions.ts';
import { settleSpec } from './spec-questions.ts';

const MOST_SHOWN = 3;
const EVERYTHING: readonly Match[] = [...RECIPES.map((recipe) => ({ recipe })), ...ROUTES.map((route) => ({ route }))];

const nameOf = ({ recipe, route }: Match): string => (recipe ?? route).name;
const choiceOf = (match: Match): Choice<Match> =>
  match.recipe
    ? { value: match, label: match.recipe.name, detail: match.recipe.summary }
    : { value: match, label: `${match.route.label}, not a hook`, detail: match.route.reason };

export function matchNamed(name: string): Match {
  const match = EVERYTHING.find((each) => nameOf(each) === name);
  if (match) return match;
  const routes = ROUTES.map((route) => route.name).join(', ');
  const hint =
    didYouMean(name, EVERYTHING.map(nameOf)) || ` Name one from \`hookwright recipes\`, or one of ${routes}.`;
  throw new UserError(`--use: there is no recipe or route "${name}".${hint}`);
}

/** Why the first match may not be taken unasked. A guess must never make Claude Code ask less. */
function doubtAbout(wish: Wish, { matches, isClear }: Ranking): string | undefined {
  const [best] = matches;
  const names = matches.slice(0, MOST_SHOWN).map(nameOf);
  if (!best)
    return `Nothing matches "${wish.description}". Choose with --use NAME, or write a spec for \`hookwright add --spec FILE\`.`;
  if (!isClear)
    return `"${wish.description}" has no clear match. The nearest: ${names.join(', ')}. Choose with --use NAME.`;
  if (best.recipe && isNarrowerThan(best.recipe, wish))
    return `No recipe keeps "${wish.description}" to those files. Write a spec for \`hookwright add --spec FILE\`.`;
  const approves =
    best.recipe?.name === 'auto-approve' || (best.route === permissionRule && rulesIn(wish).behaviour === 'allow');
  return approves
    ? `"${wish.description}" would let calls through unasked, which is never guessed. Confirm with --use ${names[0]}.`
    : undefined;
}

async function askMatch(dialogue: Dialogue, wish: Wish, hints: Hints): Promise<Match | 'questions' | 'drop'> {
  const ranking = rank(wish, hints);
  const shown = ranking.matches.slice(0, MOST_SHOWN);
  const [best] = shown;
  const answer = await dialogue.choose<Match | 'all' | 'questions' | 'drop'>({
    message: best ? 'These come nearest. Which is it?' : 'No recipe matches those words. What now?',
    choices: [
      ...shown.map(choiceOf),
      { value: 'questions', label: 'Build my own, by questions' },
      { value: 'all', label: 'Search the whole catalogue…' },
      { value: 'drop', label: 'Drop this wish' },
    ],
    initial: !best || (best.recipe && isNarrowerThan(best.recipe, wish)) ? 'questions' : best,
    needs: doubtAbout(wish, ranking),
    taken: best && `${nameOf(best)}, the best match for "${wish.description}". --use NAME chooses another.`,
  });
  if (answer !== 'all') return answer;
  return dialogue.choose({
    message: 'Which one?',
    choices: EVERYTHING.map(choiceOf).map(({ detail, ...choice }) => ({ ...choice, hint: detail })),
    initial: EVERYTHING[0] as Match,
    searchable: true,
  });
}

/** After a gate for people, a hook that tells Claude the same before the gate has to. */
async function complementOf(conversation: Conversation, wish: Wish, gate: string): Promise<Candidate[]> {
  const recipes = rank(wish).matches.flatMap(({ recipe }) =>
    recipe && recipe.group !== 'Track' && recipe.group !== 'Context' ? recipe : [],
  );
  const recipe = await conversation.dialogue.choose({
    message: `Keep a hook as its complement, so that Claude hears of it first?`,
    choices: [
      ...recipes.slice(0, MOST_SHOWN).map((each) => ({ value: each, label: each.name, detail: each.summary })),
      { value: undefined, label: 'No hook' },
    ],
    initial: conversation.dialogue.isLive ? recipes[0] : undefined,
    taken: recipes[0] && `No hook beside ${gate}. For one, try --use ${recipes[0].name}.`,
  });
  if (!recipe) return [];
  const settled = await settleRecipe(conversation, wish, recipe, []);
  if (settled === BACK) return complementOf(conversation, wish, gate);
  return settled.map((each) => ({ ...each, reason: `It mirrors ${gate}, and tells Claude sooner.` }));
}

async function settleMatch(
  conversation: Conversation,
  wish: Wish,
  { recipe, route }: Match,
  events: EventName[],
): Promise<Settled> {
  if (recipe) return settleRecipe(conversation, wish, recipe, events);
  const settled = await settleRoute(conversation, wish, route);
  const gate = settled !== BACK && route.name === 'git-hook-or-ci' && settled[0]?.destination?.file;
  return gate ? [...settled, ...(await complementOf(conversation, wish, gate))] : settled;
}

export async function understand(
  conversation: Conversation,
  description: string,
  chosen?: Match,
): Promise<Candidate[]> {
  const { dialogue, layout } = conversation;
  const wish = wishFrom(description, layout.scope);
  const hints = await askHints(dialogue, wish, chosen);
  for (let given = chosen; ; given = undefined) {
    const match = given ?? (await askMatch(dialogue, wish, hints));
    if (match === 'drop') return [];
    const settled = await (match === 'questions'
      ? settleSpec(conversation, wish, hints)
      : settleMatch(conversation, wish, match, hints.events));
    if (settled !== BACK) return settled;
  }
}
