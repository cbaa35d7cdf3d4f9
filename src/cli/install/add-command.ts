import type { Command } from 'commander';
import type { HookRequest } from '../../install/request.ts';
import type { LanguageName } from '../../spec/languages/language.ts';
import { readSpec } from '../../spec/read-spec.ts';
import { UserError } from '../../support/user-error.ts';
import { examples } from '../output/terminal.ts';
import type { AddOptions } from './add-hooks.ts';
import { addHooks } from './add-hooks.ts';
import { type Assignment, withBuildingFlags, withWritingFlags } from './flags.ts';
import { optionsByRecipe } from './recipe-options.ts';

interface Flags extends AddOptions {
  spec?: string;
  set?: Assignment[];
  lang?: LanguageName;
  name?: string;
  fail?: 'open' | 'closed';
  observe?: true;
  bats?: true;
  inProcess?: true;
}

function requestsOf(recipes: string[], flags: Flags): HookRequest[] {
  const { spec, set = [], lang: language, name, fail, observe, bats, inProcess } = flags;
  const amount = recipes.length + (spec === undefined ? 0 : 1);
  if (amount === 0) throw new UserError('Name a recipe, or give --spec FILE. `hookwright recipes` lists the recipes.');
  if (amount > 1 && name !== undefined) throw new UserError('--name is for one hook. Add them one at a time.');
  if (recipes.length === 0 && set.length > 0)
    throw new UserError('--set is for a recipe. Write the value into the spec.');
  const sources = [...optionsByRecipe(recipes, set), ...(spec === undefined ? [] : [{ spec: readSpec(spec) }])];
  return sources.map((source) => ({ ...source, name, language, fail, observe, bats, inProcess }));
}

export function register(program: Command): void {
  const command = program
    .command('add')
    .description('Install hooks: show the plan, ask once, write, validate and test.')
    .argument('[recipes...]', 'names from `hookwright recipes`');
  withWritingFlags(withBuildingFlags(command), 'where to install; project by default')
    .option('--name <name>', "the hook's name (default: its recipe's or spec's)")
    .option('--observe', 'only log what the hook would have done, until `hookwright enable`')
    .option('--in-process', 'run the hook inside Claude Code, as a plugin module')
    .option('--bats', 'write the script in Bash, with bats tests beside it')
    .option('--force', 'overwrite an existing script, or replace a hook of the same name')
    .addHelpText(
      'after',
      examples(
        'hookwright add dangerous-commands protect-files session-context',
        "hookwright add block-commands --set commands='terraform apply' --observe",
        'hookwright add --spec no-prod-deploy.yaml --lang python --yes',
      ),
    )
    .action(async (recipes: string[], flags: Flags) => {
      const requests = requestsOf([...new Set(recipes)], flags);
      process.exitCode = await addHooks(requests, flags);
    });
}
