// What a description says about a recipe's options, and which are still worth a question.
import { isToolEvent } from '../claude/contract/events.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../claude/contract/tools.ts';
import { LOCKFILES } from '../recipes/catalogue/protect-files.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { FORMATTERS, LINTERS, RUNNERS } from '../recipes/toolchains.ts';
import type { Repository } from '../repository/read-repository.ts';
import {
  checkMeant,
  type DescriptionContext,
  fileTool,
  SCRIPT,
  type Values,
  wordsOf,
} from './commands-from-description.ts';
import { mentionsIn } from './mentions.ts';
import { FORCE, READ, SKIPS, SUPPRESSIONS } from './readings/guards.ts';
import { SOUND, WAITING } from './readings/helpers.ts';
import { ASK, EDIT, FINISH, REFUSE } from './readings/vocabulary.ts';
import { behaviourOf, CONDITION_WORD } from './routes/permission-rule.ts';
import { asSentence } from './routes/route.ts';
import { says } from './terms.ts';

function protectedPaths({ description, mentions: { paths } }: DescriptionContext): Values {
  const isRead = says(description.replace(/read.only/gi, ''), READ);
  const isAsked = behaviourOf(description) === 'ask';
  if (!isAsked && paths.every((path) => path === '.env' || (LOCKFILES.includes(path) && !isRead))) return {};
  if (isAsked) return isRead ? {} : { ask: paths };
  // A list takes the place of its default, which the wish may name beside its paths.
  if (isRead) return { secret: [...paths, ...(says(description, 'env_file dotenv') ? ['.env', '.env.*'] : [])] };
  return { protect: [...paths, ...(says(description, 'lockfile lock_file') ? LOCKFILES : [])] };
}

const bannedPart = (description: string): string =>
  behaviourOf(description) === 'ask' ? description : (description.split(CONDITION_WORD)[0] ?? '');

function toolsMeant({ description, events }: DescriptionContext): string | undefined {
  if (events.length === 0 || !events.every(isToolEvent)) return undefined;
  const tools = [
    ...(/\b(bash|shell|terminal|commands)\b|\b(each|every|any) (single )?command/i.test(description)
      ? SHELL_TOOLS
      : []),
    ...(/\b(edit|writ(?!e (down|a|each|every|all)\b)|chang|sav(?!e (a|each|every|all)\b)|modif|touch)/i.test(
      description,
    )
      ? EDIT_TOOLS
      : []),
  ];
  return /\btool|everything/i.test(description) ? undefined : tools.join('|');
}

const decisionMeant = ({ description }: DescriptionContext): Values => ({
  decision: says(description, ASK) ? 'ask' : says(description, REFUSE) && 'deny',
});

const ADVISES =
  '(?:tell|remind|advise|point|nudge) (?:it|claude|the agent)(?: to| that| about| at| of)?|suggest|explain';
const FAILURE = new RegExp(
  `(?:fails? with|errors? with|says|prints|throws|hits?|sees?|reports|gets?) (?:an? |the )?[\`"']?(.+?)[\`"']?(?: error)?,? (?:then )?(?:${ADVISES}) (.+)`,
  'i',
);

function failureAndAdvice({ description }: DescriptionContext): Values {
  const [, failure, advice] = FAILURE.exec(description) ?? [];
  return { pattern: failure?.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), advice: advice && asSentence(advice) };
}

const TOUCHES = /,? ?\b(?:when(?:ever)?|if|before|after|each time|every time|any time)\b/i;

/** The text is what follows "remind Claude", up to the clause that names the files. */
function reminder({ description }: DescriptionContext): Values {
  const quoted = /"([^"]+ [^"]+)"/.exec(description);
  if (quoted?.[1] && says(description, 'remind reminder tell note'))
    return { text: quoted[1], files: mentionsIn(description.replace(quoted[0], '')).paths };
  const [, lead = '', rest = ''] =
    /^(.*?)\b(?:remind|tell) (?:it|claude|the agent)(?: to| that)?:? (.+)/i.exec(
      description.replace(/(remind \w+) (about|of)\b/i, '$1 to remember'),
    ) ?? [];
  const [text = '', ...clause] = TOUCHES.test(lead) ? [rest] : rest.split(TOUCHES);
  const trigger = `${lead} ${clause.join(' ')}`;
  return {
    text: text && says(trigger, `${EDIT} work open read`) && asSentence(text.replace(/^["'](.*)["']$/, '$1')),
    files: mentionsIn(trigger).paths,
  };
}

/** What follows "check that", up to the clause that names the moment. */
function criteriaMeant({ description }: DescriptionContext): Values {
  const standard =
    /\b(?:judge|check|verify|confirm|decide|evaluate|assess|review|sure|see)s? (?:that|whether|if) (.+?)(?=,? before |$)/i.exec(
      description,
    )?.[1];
  return { criteria: standard && asSentence(standard) };
}

const BRANCH = /\b(main|master|trunk|develop)\b|\b(dev|staging|production|prod|release)(?= branch)/gi;
const CODE_TEXT = /`([^`]+)`|"([^"]+)"|\b(console\.\w+|debugger|TODO|FIXME|dbg!|binding\.pry)/g;

/** The `any` type, told from the everyday word. */
const ANY_TYPE = /`any`|\bas any\b|\bany types?\b|\b(or|and|using|use|adding) any(?= *($|[,.]|in\b))/i;

function bannedText({ description, mentions }: DescriptionContext): Values {
  const text = Array.from(description.replace(ANY_TYPE, '').matchAll(CODE_TEXT), (found) => found.slice(1).join(''));
  return {
    text,
    pattern: ANY_TYPE.test(description) && '(:|\\bas|<)\\s*any\\b',
    kinds: [
      ...(says(description, SUPPRESSIONS) ? ['suppressions'] : []),
      ...(says(description, SKIPS) ? ['skipped-tests'] : []),
    ],
    files: mentions.paths.filter((path) => /[/*]/.test(path)),
    decision: says(description, ASK) && 'ask',
  };
}

const BY_RECIPE: Readonly<Record<string, (said: DescriptionContext) => Values>> = {
  'block-commands': ({ description, mentions: { commands, preferred } }) => ({
    commands: commands.filter((command) => !preferred.includes(command) && bannedPart(description).includes(command)),
    decision: behaviourOf(description) === 'ask' && 'ask',
    instead: preferred[0] && `Use \`${preferred[0]}\` instead.`,
  }),
  'protect-files': protectedPaths,
  'git-safety': ({ description }) => ({
    push: !says(description, ASK) && (says(description, FORCE) ? 'pass' : 'deny'),
  }),
  'protect-branches': ({ description }) => {
    const branches = description.match(BRANCH) ?? [];
    return {
      branches: branches.some((name) => !/^(main|master)$/i.test(name)) && branches,
      decision: says(description, ASK) && 'ask',
      edits:
        says(description.replace(/\b(commit|push)\w* (\w+ )?(changes|work)/gi, ''), `${EDIT} work`) &&
        (says(description, ASK) ? 'ask' : 'deny'),
    };
  },
  'no-skip-hooks': ({ description }) => ({ decision: says(description, ASK) && 'ask' }),
  'commit-message': ({ description }) => {
    const forbid = [
      ...(/co.?author|attribution/i.test(description) ? ['Co-Authored-By'] : []),
      ...(/generated with|attribution/i.test(description) ? ['Generated with'] : []),
    ];
    return { forbid, format: forbid.length > 0 && !/conventional/i.test(description) && 'any' };
  },
  checkpoint: ({ description }) => ({ when: says(description, FINISH) && !/\bbefore\b/i.test(description) && 'done' }),
  'banned-text': bannedText,
  'ask-dependencies': decisionMeant,
  'stay-in-project': decisionMeant,
  'protect-hooks': decisionMeant,
  'ask-mcp-writes': (said) => ({
    ...decisionMeant(said),
    servers: /\b(github|gitlab|jira|linear|notion|slack|supabase|postgres|stripe)(?= mcp)/i
      .exec(said.description)?.[1]
      ?.toLowerCase(),
  }),
  'format-on-edit': (said) =>
    fileTool(said, said.repository.formatters, FORMATTERS, /format|fmt|tidy|prettif|beautif/i),
  'lint-on-edit': (said) => fileTool(said, said.repository.linters, LINTERS, /lint|check/i),
  'test-gate': checkMeant,
  'check-before-commit': (said) => ({
    ...checkMeant(said),
    before: ['commit', 'push'].filter((step) => says(said.description, step)),
  }),
  'use-runner': ({ description }) => {
    const runner = RUNNERS.find(({ runner }) => says(description, runner.replace(/ run$/, '').replace(' ', '_')));
    const programs = runner?.programs.filter((program) => wordsOf(description).includes(program)) ?? [];
    const isAll = programs.length === 0 || programs.includes('python');
    return { runner: runner?.runner, programs: isAll ? programs.length > 0 && runner?.programs : programs };
  },
  'failure-advice': failureAndAdvice,
  remind: reminder,
  'llm-review': (said) => ({ ...criteriaMeant(said), matcher: toolsMeant(said) }),
  'agent-verify': criteriaMeant,
  'subagent-report': ({ description }) => ({
    sections:
      description.match(/(?<!^|[.!?] )\b(?!Claude|Sub)[A-Z][a-z]+\b/g) ??
      description
        .match(/\b(summary|evidence|findings|sources|risks)\b/gi)
        ?.map(asSentence)
        .map((each) => each.slice(0, -1)),
  }),
  'run-command': (said) => ({
    command: SCRIPT.exec(said.description)?.[1] ?? said.mentions.commands.find((command) => command.includes(' ')),
    matcher: toolsMeant(said),
  }),
  'audit-log': (said) => ({ matcher: toolsMeant({ ...said, events: ['PostToolUse'] }) }),
  'mcp-call': (said) => ({
    server: /\b(?:my|our|the) `?([\w-]+)`? (?:mcp|server)/i.exec(said.description)?.[1],
    tool: /`?\b([\w-]+)`?(?<!\b(?:an?|the|mcp|my|our)) tool\b/i.exec(said.description)?.[1],
    matcher: toolsMeant(said),
  }),
  'session-env': ({ description, mentions }) => ({
    variables: Array.from(
      description.matchAll(/\b(?!PATH\b)([A-Z][A-Z\d_]+)(?:=| to )([^\s,;`"']*[\w/])/g),
      ([, name, value]) => `${name}=${value}`,
    ),
    path: /\bpath\b/i.test(description) && mentions.paths.filter((path) => path.includes('/')),
  }),
  notify: ({ description }) => {
    const service = /\b(slack|discord|ntfy)\b/i.exec(description)?.[1]?.toLowerCase();
    const when = [...(says(description, WAITING) ? ['waiting'] : []), ...(says(description, FINISH) ? ['done'] : [])];
    return {
      method: service ?? (says(description, SOUND) ? 'sound' : says(description, 'bell beep terminal') && 'terminal'),
      when: when.includes('done') && when,
    };
  },
  webhook: (said) => ({ url: said.mentions.url, matcher: toolsMeant(said) }),
};

const valuesSaid = (recipe: Recipe, said: DescriptionContext): [string, Values[string]][] =>
  Object.entries(BY_RECIPE[recipe.name]?.(said) ?? {}).filter(([key]) => key in recipe.options);

/** The options that a description gives, each as its items. */
export function optionsSaid(recipe: Recipe, said: DescriptionContext): Record<string, string[]> {
  return Object.fromEntries(
    valuesSaid(recipe, said).flatMap(([key, value]) => (value && value.length > 0 ? [[key, [value].flat()]] : [])),
  );
}

/** The options whose default would do another job than the one described, and for which no value is known. */
export function optionsLacking(recipe: Recipe, said: DescriptionContext): string[] {
  return valuesSaid(recipe, said).flatMap(([key, value]) => (value === null ? key : []));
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
