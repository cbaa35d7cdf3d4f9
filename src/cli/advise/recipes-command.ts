import type { Command } from 'commander';
import { otherWays, searchRecipes } from '../../advise/rank.ts';
import { RECIPES } from '../../recipes/index.ts';
import { type RecipeSheet, sheetOf } from '../../recipes/sheet.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, examples, print, printJson } from '../output/terminal.ts';

function printSheet({ name, summary, notFor, languages, options }: RecipeSheet): void {
  print(`${colour.bold(name)} (${languages.join(', ')})\n${wrap(summary)}\n\n${wrap(`Not for: ${notFor}`)}\n`);
  for (const option of options) {
    const fallback = option.required ? 'Required.' : option.default && `Default: ${[option.default].flat().join(', ')}`;
    const choices = option.choices && option.choices.length < 10 && `One of ${option.choices.join(', ')}.`;
    print(`--set ${option.name}=…\n${wrap([option.about, choices, fallback].filter(Boolean).join(' '), '    ')}`);
  }
  const required = options.flatMap((option) => (option.required ? [` --set '${option.name}=${option.example}'`] : []));
  print(`\nInstall it with: hookwright add ${name}${required.join('')}`);
}

function printList(sheets: readonly RecipeSheet[], isGrouped: boolean): void {
  const width = Math.max(...sheets.map(({ name }) => name.length)) + 4;
  for (const [index, { name, group, summary }] of sheets.entries()) {
    if (isGrouped && group !== sheets[index - 1]?.group) print(`${index > 0 ? '\n' : ''}${colour.bold(group)}`);
    print(wrap(summary, `  ${name}`.padEnd(width)));
  }
  print('\nFor its options: hookwright recipes NAME');
}

export function register(program: Command): void {
  program
    .command('recipes')
    .description('list or search the catalogue')
    .argument('[words...]', "a recipe's name, or words to search for")
    .option('--json', 'print JSON')
    .addHelpText('after', examples('hookwright recipes', 'hookwright recipes format after edits'))
    .action((words: string[], { json }: { json?: boolean }) => {
      const named = RECIPES.filter(({ name }) => name === words.join(' '));
      const sheets = (words.length === 0 ? RECIPES : named.length > 0 ? named : searchRecipes(words.join(' '))).map(
        sheetOf,
      );
      if (json) printJson({ recipes: sheets });
      else if (sheets.length === 0) print(wrap(`No recipe matches. ${otherWays({ description: words.join(' ') })}`));
      else if (named.length > 0) sheets.forEach(printSheet);
      else printList(sheets, words.length === 0);
    });
}
