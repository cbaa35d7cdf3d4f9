// The ways to keep git's own hooks from running.
import table from '../../tables/git-workflow.json' with { type: 'json' };
import type { Place, ToolCall } from '../place.ts';
import { allowance } from '../shell/allowance.ts';
import { analyseCall } from '../shell/analyse.ts';
import { pathOf } from '../shell/model.ts';
import { among, parseOptions } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { isDryRun, type Step, stepsOf } from './git-steps.ts';

const skipVariable = (variables: string[]): string | undefined =>
  variables.find((each) => new RegExp(table.skipVariables, 'i').test(each));

function skipByGit({ subcommand, options, settings, variables }: Step): string | undefined {
  const skips = (name: string): boolean =>
    name === '-n' ? among(subcommand, 'commit am') : name.length > 5 && '--no-verify'.startsWith(name);
  const flag = options.flags.findLast(({ name }) => skips(name) || name === '--verify')?.name;
  if (flag && skips(flag)) return flag;
  return settings.find((each) => /^core\.hookspath=/i.test(each)) ?? skipVariable(variables);
}

/** Pointing git at a folder that holds hooks is how they are installed. */
function movesHooks({ options, checkout, folder }: Step, place: Place): boolean {
  const at = options.operands.findIndex((each) => each.toLowerCase() === 'core.hookspath');
  if (at < 0 || options.has('--get --get-all --get-regexp')) return false;
  if (options.hasLong('--unset-all') || options.operands[0] === 'unset') return true;
  const value = options.operands[at + 1];
  if (value === undefined) return false;
  const entries = place.list?.(pathOf({ cwd: checkout ?? folder }, value));
  return !value || !entries?.some(({ name }) => among(name, table.hookNames));
}

function removesHooks({ command }: Step, written: ReadonlyMap<string, string>): boolean {
  const { program, args } = command;
  const { operands } = parseOptions(args);
  const [manager, action] = among(program, 'pnpm yarn bun') ? args : [program, ...args];
  if (among(manager?.replace(/@.*/, ''), table.hookManagers)) return among(action, 'uninstall --uninstall');
  if (args.includes('--no-commit-hooks') && among(program, 'npm pnpm yarn')) return true;
  const disables = program === 'chmod' && args.some((arg) => /^[ugoa]*-[rw]*x|^0?[0246]{3}$/.test(arg));
  const files =
    program === 'mv' ? operands.slice(0, -1) : disables || among(program, 'rm unlink truncate') ? operands : [];
  const emptied = command.redirects.filter(
    ({ path, replaces }) => replaces && written.get(path)?.match(table.idleScript),
  );
  return [...files, ...emptied.map(({ path }) => path)].some((file) =>
    new RegExp(table.hookFiles).test(pathOf(command, file)),
  );
}

/** The flag, variable or command by which a line skips git's hooks or switches them off. */
export function skipsHooks(call: ToolCall, place: Place, allow: readonly string[] = []): string | undefined {
  const allowed = allowance(allow, place);
  const steps = stepsOf(call, place);
  for (const step of steps) {
    const { command, subcommand } = step;
    let found: string | undefined;
    if (among(subcommand, table.runHooks)) found = isDryRun(step) ? undefined : skipByGit(step);
    else if (subcommand === 'config' ? movesHooks(step, place) : removesHooks(step, analyseCall(call, place).files))
      found = command.text;
    // With nothing after it, an export can only be meant for later commands.
    else if (command.program === 'export' && step === steps.at(-1)) found = skipVariable(command.args);
    if (found && !allowed(command)) return excerpt(found);
  }
  return undefined;
}
