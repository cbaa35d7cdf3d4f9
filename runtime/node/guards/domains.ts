// Judges a command by the rules in runtime/domains. A domain's file is read only when one of its programs runs.
import type { Place } from '../place.ts';
import { type Analysis, type Command, pathOf } from '../shell/model.ts';
import { among, parseOptions } from '../shell/options.ts';
import { excerpt, isKnown, shown } from '../shell/values.ts';
import { type Danger, risky } from './danger.ts';
import { domainsOf, toolName } from './domain-programs.ts';
import { LAUNCHERS } from './domains.generated.ts';
import { protectedPathsOf } from './protected-paths.ts';
import { type Arguments, argumentsOf, type Domain, type Grammar, isOneOf, matchLengths } from './rule-patterns.ts';
import { destructiveStatement } from './sql.ts';

type Invocation = Pick<Command, 'program' | 'args'>;

const CHANGES_NOTHING = '--help|-help|/?|--dry-run|--dryrun|-dry-run|--dry_run|-whatif';
const STILL_RUNS = '--dry-run=none|--dry-run=false|--dryrun=false';
const PASSES_ON = 'xargs sudo awk cut tr sort uniq sed read';
const LONGEST_PIPELINE = 10;
const MOST_LAUNCHERS = 4;

function lazyArguments(args: string[], grammar: Grammar): () => Arguments {
  let parsed: Arguments | undefined;
  return () => (parsed ??= argumentsOf(args, grammar));
}

/** The known tool that a launcher starts, as in `pnpm prisma …` or `php artisan …`. */
function launchedBy({ program, args }: Invocation): Invocation | undefined {
  const parsed = lazyArguments(args, {});
  for (const launcher of LAUNCHERS) {
    for (const length of matchLengths(`${launcher} *`, program, parsed, {})) {
      const index = parsed().operands[length - 1]?.index ?? 0;
      const tool = toolName(args[index] ?? '');
      if (domainsOf(tool).length > 0) return { program: tool, args: args.slice(index + 1) };
    }
  }
  return undefined;
}

const positions = new WeakMap<Analysis, Map<Command, number>>();

function commandsBefore(command: Command, analysis: Analysis): Command[] {
  if (!positions.has(analysis)) positions.set(analysis, new Map(analysis.commands.map((each, at) => [each, at])));
  const at = positions.get(analysis)?.get(command) ?? 0;
  return analysis.commands.slice(Math.max(0, at - LONGEST_PIPELINE), at);
}

/** The command whose output this one works on, through filters that leave the selection as it is. */
function sourceOf(command: Command, analysis: Analysis): Command[] {
  if (isKnown(command.args.join('')) && command.stdin === undefined) return [];
  return commandsBefore(command, analysis)
    .filter(({ program, args }) => !among(program, PASSES_ON) && !(program === 'grep' && args.includes('-v')))
    .slice(-1);
}

/** Any argument may be a statement, and so may the input or a script that the same line wrote. */
function sqlIn(command: Command, args: string[], { files }: Analysis): string | undefined {
  const scripts = parseOptions(args, '-f --file')
    .values('-f --file')
    .map((file) => files.get(pathOf(command, file)));
  return [...args.map((arg) => arg.replace(/^(--[\w-]+=|-[A-Za-z](?=\w+ ))/, '')), ...scripts, command.stdin]
    .map((text) => text && destructiveStatement(text))
    .find(Boolean);
}

/** A last operand that follows a flag may be its value, and then the one before it is the destination. */
function endsInProject(command: Command, args: string[], { operands }: Arguments, place: Place): boolean {
  const from = operands.findLastIndex(({ followsFlag }, at) => !followsFlag || at < 2);
  const isOurs = (target: string = ''): boolean =>
    !/^[^/]{2,}:/.test(target) &&
    isKnown(target.charAt(0)) &&
    protectedPathsOf(place).locate(command, target).zone === 'ours';
  return from >= 0 && operands.slice(from).every(({ index }) => isOurs(args[index]));
}

function judge(
  domain: Domain,
  { program, args }: Invocation,
  command: Command,
  analysis: Analysis,
  place: Place,
): Danger | undefined {
  const parsed = lazyArguments(args, domain);
  const has = (choices: string): boolean => isOneOf(choices, parsed().spellings, domain);
  const matches = (line: string): boolean => {
    const [pattern = '', link, earlier] = line.split(/ (<<?) /);
    if (matchLengths(pattern, program, parsed, domain).length === 0) return false;
    if (earlier === undefined) return true;
    return (link === '<' ? sourceOf : commandsBefore)(command, analysis).some(
      (each) => matchLengths(earlier, each.program, lazyArguments(each.args, domain), domain).length > 0,
    );
  };
  for (const rule of domain.rules) {
    if (!rule.commands.some(matches) || rule.except?.some(matches)) continue;
    if (args[0] === 'help' || among(args.at(-1), '-h help')) return undefined;
    if (has(CHANGES_NOTHING) && !has(STILL_RUNS)) return undefined;
    if (domain.unless && has(domain.unless)) return undefined;
    const text = shown(`${args.join(' ')}\n${command.stdin ?? ''}`);
    if (rule.text && !new RegExp(rule.text, 'im').test(text)) continue;
    const exception = rule.unlessText ?? domain.unlessText;
    if (exception && new RegExp(exception, 'im').test(`${command.text}\n${text}`)) continue;
    if (rule.unlessIntoProject && endsInProject(command, args, parsed(), place)) continue;
    const statement = rule.sql ? sqlIn(command, args, analysis) : '';
    if (statement !== undefined)
      return risky(
        rule.would.replace('{sql}', () => `"${excerpt(statement)}"`),
        rule.instead,
      );
  }
  return undefined;
}

/** What each domain has against one simple command. */
export function domainDangers(command: Command, analysis: Analysis, place: Place): Danger[] {
  const dangers: Danger[] = [];
  let tool: Invocation | undefined = { program: toolName(command.name), args: command.args };
  for (let depth = 0; tool && depth <= MOST_LAUNCHERS; depth++, tool = launchedBy(tool)) {
    for (const [name, { load }] of domainsOf(tool.program)) {
      const domain = load();
      if (domain.ownNameOnly && tool.program !== command.program) continue;
      const danger = judge(domain, tool, command, analysis, place);
      if (danger) dangers.push({ ...danger, domain: name });
    }
  }
  return dangers;
}
