import { type Command, InvalidArgumentError } from 'commander';
import type { HookRequest, RecipeOptions } from '../../install/request.ts';
import { findRecipe } from '../../recipes/index.ts';
import { readSpec } from '../../spec/check.ts';
import { UserError } from '../../support/user-error.ts';
import { examples } from '../output/terminal.ts';
import { type AddOptions, addHooks } from './add-hooks.ts';
import { addScript, type ScriptFlags, withScriptFlags } from './add-script.ts';
import { type Assignment, type BuildingFlags, groupAssignments, withBuildingFlags, withWritingFlags } from './flags.ts';

/** The recipe that a `--set` is meant for, and its key there. */
function addressee(key: string, recipes: readonly string[]): [recipe: string, key: string] {
  const named = recipes.find((recipe) => key.startsWith(`${recipe}.`));
  if (named) return [named, key.slice(named.length + 1)];
  const having = recipes.filter((recipe) => recipes.length === 1 || Object.hasOwn(findRecipe(recipe).options, key));
  const [first, second] = having;
  if (first === undefined)
    throw new UserError(
      `None of these recipes has the option ${key}. \`hookwright recipes NAME\` lists a recipe's options.`,
    );
  if (second !== undefined)
    throw new UserError(`${having.join(' and ')} each have the option ${key}. Say which: --set ${first}.${key}=VALUE`);
  return [first, key];
}

/** Shares out the `--set` flags among the recipes of one command. */
function optionsByRecipe(
  recipes: readonly string[],
  assignments: readonly Assignment[],
): { recipe: string; options: RecipeOptions }[] {
  const addressed = assignments.map(([key, value]) => [...addressee(key, recipes), value] as const);
  return recipes.map((recipe) => ({
    recipe,
    options: groupAssignments(addressed.filter(([to]) => to === recipe).map(([, key, value]) => [key, value])),
  }));
}

interface Flags extends AddOptions, BuildingFlags, ScriptFlags {
  name?: string;
  observe?: true;
  bats?: true;
  inProcess?: true;
  agent?: string[];
}

function parseAgents(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.includes('claude') && names.every((name) => name === 'claude' || name === 'codex')) return names;
  throw new InvalidArgumentError(
    "Give claude, or claude,codex: Codex runs the script that Claude Code has. Copilot CLI and Cursor read Claude Code's settings, and need no flag.",
  );
}

function requestsOf(recipes: string[], flags: Flags): HookRequest[] {
  const { spec, set = [], lang: language, name, fail, observe, bats, inProcess } = flags;
  const codex = flags.agent?.includes('codex');
  const amount = recipes.length + (spec === undefined ? 0 : 1);
  if (amount === 0) throw new UserError('Name a recipe, or give --spec FILE. `hookwright recipes` lists the recipes.');
  if (amount > 1 && name !== undefined) throw new UserError('--name is for one hook. Add them one at a time.');
  if (recipes.length === 0 && set.length > 0)
    throw new UserError('--set is for a recipe. Write the value into the spec.');
  const sources = [...optionsByRecipe(recipes, set), ...(spec === undefined ? [] : [{ spec: readSpec(spec) }])];
  return sources.map((source) => ({ ...source, name, language, fail, observe, bats, inProcess, codex }));
}

function isForScript(recipes: readonly string[], flags: Flags): boolean {
  const { script, event, matcher, timeout, spec, set, lang, fail, observe, bats, inProcess } = flags;
  if (script !== undefined && (recipes.length > 0 || [spec, set, lang, fail, observe, bats, inProcess].some(Boolean)))
    throw new UserError('--script registers a file as it is. Leave out recipes, and the flags that shape a new hook.');
  if (script !== undefined && flags.agent?.includes('codex'))
    throw new UserError("--script cannot register for Codex, whose payloads only Hookwright's runtime translates.");
  return (script ?? event ?? matcher ?? timeout) !== undefined;
}

export function register(program: Command): void {
  const command = program
    .command('add')
    .description('Install hooks: show the plan, ask once, write, validate and test.')
    .argument('[recipes...]', 'names from `hookwright recipes`');
  withWritingFlags(withBuildingFlags(command), 'where to install; project by default')
    .option('--name <name>', "the hook's name (default: its recipe's or spec's)")
    .option('--observe', 'only log what the hook would have done, until `hookwright enable`')
    .option('--agent <names>', 'claude, or claude,codex for Codex CLI too', parseAgents)
    .option('--in-process', 'run the hook inside Claude Code, as a plugin module')
    .option('--bats', 'write the script in Bash, with bats tests beside it')
    .option('--force', 'overwrite an existing script, or replace a hook of the same name');
  withScriptFlags(command)
    .addHelpText(
      'after',
      examples(
        'hookwright add dangerous-commands protect-files session-context',
        "hookwright add block-commands --set commands='terraform apply' --observe",
        'hookwright add --spec no-prod-deploy.yaml --lang python --yes',
        'hookwright add --script scripts/check.rb --event PreToolUse --matcher Bash',
      ),
    )
    .action(async (recipes: string[], flags: Flags) => {
      process.exitCode = await (isForScript(recipes, flags)
        ? addScript(flags)
        : addHooks(requestsOf([...new Set(recipes)], flags), flags));
    });
}
