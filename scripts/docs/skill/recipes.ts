import { RECIPES } from '../../../src/recipes/index.ts';
import { type RecipeSheet, sheetOf } from '../../../src/recipes/sheet.ts';
import { code, table } from '../markdown.ts';

function optionLine({
  name,
  about,
  kind,
  choices = [],
  example,
  default: fallback,
}: RecipeSheet['options'][number]): string {
  return [
    `- \`${name}\`${kind === 'text' ? '' : ' (several)'}: ${about}`,
    choices.length > 0 && (choices.length < 10 ? `One of ${code(choices)}.` : 'Any event.'),
    example && `**Required**, such as ${code([example])}.`,
    fallback && `Default: ${code([fallback].flat())}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function recipesPage(): string {
  const sheets = RECIPES.map(sheetOf);
  const sections = sheets.map(
    ({ name, purpose, events, notFor, options }) =>
      `## ${name}\n\nPurpose: ${purpose}. At ${events.join(' and ')}. Not for: ${notFor}\n\n${options.map(optionLine).join('\n')}`,
  );
  return `# Recipes

Install one with \`hookwright add RECIPE\`. Options default from the repository. Give one as \`--set KEY=VALUE\`, and repeat that for several values. A value replaces the default, so name again what should stay. With several recipes in one command, write \`--set RECIPE.KEY=VALUE\`.

${table(
  ['Recipe', 'Group', 'What it does', 'Languages'],
  sheets.map(({ name, group, summary, languages }) => [`[${name}](#${name})`, group, summary, languages.join(', ')]),
)}

${sections.join('\n\n')}`;
}
