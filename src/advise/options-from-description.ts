// What a description says about a recipe's options, and which are still worth a question.
import { isToolEvent } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../claude/contract/tools.ts';
import { LOCKFILES } from '../recipes/catalogue/protect-files.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { FORMATTERS, type KnownTool, LINTERS, RUNNERS } from '../recipes/toolchains.ts';
import type { FileTool, Repository } from '../repository/read-repository.ts';
import { behaviourOf, CONDITION_WORD } from './routes/permission-rule.ts';
import type { Wish } from './routes/route.ts';

type Values = Record<string, string | readonly string[] | false | undefined>;
interface DescriptionContext extends Wish {
  events: readonly EventName[];
  repository: Repository;
}

const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\w-]+/);
const SCRIPT = /\b(?:run|execute|call) `?([\w.]*\/[\w./-]*\w)(?=[`,.]|\s|$)/i;
const ENDING = /(?<![\w/*])\*?\.([a-z]{1,5})\b(?= files?)|(?<![\w/])\*\.(\w+)/g;

/** For a tool that the description names, the repository's own command is preferred to the default one. */
function fileTool(
  { description, mentions }: DescriptionContext,
  own: readonly FileTool[],
  known: readonly KnownTool[],
): Values {
  const files = Array.from(description.matchAll(ENDING), ([, bare, starred]) => `*.${bare ?? starred}`);
  const spelt = mentions.commands.find((command) => description.includes(`\`${command}\``) && command.includes(' '));
  const usual = known.find(({ tool }) => wordsOf(description).includes(tool.name));
  const here = usual && own.find(({ command }) => wordsOf(command).includes(usual.tool.name));
  const tool = here ?? usual;
  return { command: spelt ?? tool?.command, files: files.length > 0 ? files : !spelt && here?.files };
}

function protectedPaths({ description, mentions: { paths } }: DescriptionContext): Values {
  if (paths.every((path) => path === '.env' || LOCKFILES.includes(path))) return {};
  if (behaviourOf(description) === 'ask') return { ask: paths };
  return /\b(read|see|look|open|access|view)/i.test(description) ? { secret: paths } : { protect: paths };
}

const bannedPart = (description: string): string =>
  behaviourOf(description) === 'ask' ? description : (description.split(CONDITION_WORD)[0] ?? '');

function toolsMeant({ description, events }: DescriptionContext): string | undefined {
  if (events.length === 0 || !events.every(isToolEvent)) return undefined;
  const tools = [
    ...(/\b(bash|shell|commands)\b|\b(each|every) command/i.test(description) ? SHELL_TOOLS : []),
    ...(/\b(edit|writ|chang|sav|modif)/i.test(description) ? EDIT_TOOLS : []),
  ];
  return /\btool|everything/i.test(description) ? undefined : tools.join('|');
}

/** Whether the wish is about certain files, which the recipe has no option to single out. */
export function isNarrowerThan({ name }: Recipe, { description, mentions }: Wish): boolean {
  return (
    name === 'run-command' &&
    /\b(edit|writ|chang|sav|modif)/i.test(description) &&
    mentions.paths.some((path) => path !== SCRIPT.exec(description)?.[1])
  );
}

const BY_RECIPE: Readonly<Record<string, (said: DescriptionContext) => Values>> = {
  'block-commands': ({ description, mentions: { commands, preferred } }) => ({
    commands: commands.filter((command) => !preferred.includes(command) && bannedPart(description).includes(command)),
    decision: behaviourOf(description) === 'ask' && 'ask',
    instead: preferred[0] && `Use \`${preferred[0]}\` instead.`,
  }),
  'protect-files': protectedPaths,
  'format-on-edit': (said) => fileTool(said, said.repository.formatters, FORMATTERS),
  'lint-on-edit': (said) => fileTool(said, said.repository.linters, LINTERS),
  'test-gate': ({ mentions: { commands }, repository: { testCommand = '' } }) => ({
    command: commands.find(
      (command) => !testCommand.includes(command) && !/^(git|npm|pnpm|yarn|bun|uv|cargo)$|^git /.test(command),
    ),
  }),
  'use-runner': ({ description }) => ({
    runner: RUNNERS.find(({ runner }) => wordsOf(description).includes(runner.split(' ')[0] ?? ''))?.runner,
  }),
  'run-command': (said) => ({
    command: SCRIPT.exec(said.description)?.[1] ?? said.mentions.commands.find((command) => command.includes(' ')),
    matcher: toolsMeant(said),
  }),
  'audit-log': (said) => ({ matcher: toolsMeant({ ...said, events: ['PostToolUse'] }) }),
  'mcp-call': (said) => ({ matcher: toolsMeant(said) }),
  'session-env': ({ description }) => ({ variables: description.match(/\b[A-Z][A-Z\d_]*=[^\s,;`"']*[\w/]/g) ?? [] }),
  notify: ({ description, events }) => ({
    method: /\b(bell|beep|terminal)\b/i.test(description) && 'terminal',
    when: events.includes('Stop') && (events.includes('Notification') ? ['waiting', 'done'] : ['done']),
  }),
  webhook: (said) => ({ url: said.mentions.url, matcher: toolsMeant(said) }),
};

/** The options that a description gives, each as its items. */
export function optionsSaid(recipe: Recipe, said: DescriptionContext): Record<string, string[]> {
  const entries = Object.entries(BY_RECIPE[recipe.name]?.(said) ?? {});
  return Object.fromEntries(
    entries.flatMap(([key, value]) => (value && value.length > 0 ? [[key, [value].flat()]] : [])),
  );
}

/** The options without which a recipe cannot be built, or would miss what the user means. */
export function optionsToAsk(
  { name, options }: Recipe,
  { formatters, linters, testCommand, runner }: Repository,
): string[] {
  const worthAsking: Record<string, string[] | false> = {
    'format-on-edit': formatters.length === 0 && ['command'],
    'lint-on-edit': linters.length === 0 && ['command'],
    'test-gate': !testCommand && ['command'],
    'use-runner': !runner && ['runner'],
    'failure-advice': ['pattern', 'advice'],
    'llm-review': ['criteria'],
    'agent-verify': ['criteria'],
  };
  return [...Object.keys(options).filter((key) => options[key]?.required !== undefined), ...(worthAsking[name] || [])];
}
