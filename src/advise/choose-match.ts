// Finds a recipe or route by name, and decides whether the best match may be taken without asking.

import { didYouMean } from '../support/closest.ts';
import { UserError } from '../support/user-error.ts';
import { isNarrowerThan } from './options-from-description.ts';
import { ALL_MATCHES, type Match, type Ranking } from './rank.ts';
import { ROUTES } from './routes/index.ts';
import { permissionRule, rulesIn } from './routes/permission-rule.ts';
import type { Wish } from './routes/route.ts';

export const MOST_SHOWN = 3;

export const nameOf = ({ recipe, route }: Match): string => (recipe ?? route).name;

export function matchNamed(name: string): Match {
  const match = ALL_MATCHES.find((each) => nameOf(each) === name);
  if (match) return match;
  const routes = ROUTES.map((route) => route.name).join(', ');
  const hint =
    didYouMean(name, ALL_MATCHES.map(nameOf)) || ` Name one from \`hookwright recipes\`, or one of ${routes}.`;
  throw new UserError(`--use: there is no recipe or route "${name}".${hint}`);
}

/** Why the user has to confirm the first match, if they do. A guess must never make Claude Code ask less. */
export function whyConfirmationIsNeeded(wish: Wish, { matches, isClear }: Ranking): string | undefined {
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
