import { joinedRules, parseRule } from '../../claude/contract/if-rule.ts';
import { shellWord } from '../../support/shell-quote.ts';
import { toolNameFault } from '../../validate/tool-names.ts';
import { READ } from '../readings/guards.ts';
import { fitOf } from '../readings/reading.ts';
import { ASK, EDIT, REFUSE, SHELL, WITH_ASKING, WITH_REFUSAL } from '../readings/vocabulary.ts';
import type { Destination, Route, Rules, Wish } from './route.ts';

const ALLOWS =
  /^(?!.*\b(never|not|don'?t|no|stop) (\w+[ -])?(allow|approv|permit)).*(\b(allow|allow-?list|white-?list|approve|permit)\b|without (asking|prompting|confirm)|(stop|quit|don'?t|never|no need to) (ask|prompt))/i;
const ASKS =
  /\b(ask|check with|prompt|warn)( me)? (before|first|prior|when)|\b(confirm|confirmation|approval|permission|consent|my ok|sign.?off|go.ahead|say.so)\b|\bask\b/i;
/** "Never … without asking" has the words of an allow, and means the opposite. */
const ONLY_WITH_APPROVAL =
  /(\b(never|not|no|nothing|stop|prevent|block)|n't)\b.*\bwithout (\w+ )?(ask|prompt|confirm|approval|permission|checking|ok\b|sign.?off|say.so|go.ahead|consent)/i;
/** What follows these words is a condition, and not what is banned: "never push without running the tests". */
export const CONDITION_WORD = /\b(without|before|unless|until)\b/i;
const DENIES =
  /\b(never|deny|block|forbid|ban|disallow|disable|(turn|switch) off|hide|may not|prevent|prohibit|protect|refuse|reject|hands off|off.limits|(don'?t|do not) (let|allow|use|run)|(must|should|can) ?(not|n't)|(?<!\b(has|have|with|are|is) )no|keep \w+ (out|away|from)|stop \w+ (from|using))\b/i;
/** What a fixed list cannot see: how a command is put together, or the state of the repository. */
const NEEDS_A_HOOK =
  /\b(before (ending|finishing|stopping)|even|however|any (spelling|form|way)|inside|chain\w*|wrapp\w+|pip(e|ed|ing)|unless|until|while|if|when(ever)?|after|except|branch|main|master|staged|uncommitted|dirty|outside|contain\w*|instead|read.only|log|notify|warn|force)\b/i;

const SETTINGS_FILES = {
  project: '.claude/settings.json',
  plugin: '.claude/settings.json',
  local: '.claude/settings.local.json',
  user: '~/.claude/settings.json',
} as const;

export function behaviourOf(description: string): Rules['behaviour'] | undefined {
  if (ONLY_WITH_APPROVAL.test(description)) return 'ask';
  if (ALLOWS.test(description)) return 'allow';
  if (ASKS.test(description)) return 'ask';
  return DENIES.test(description) ? 'deny' : undefined;
}

function pathRules({ description, scope }: Wish, path: string): string[] {
  // Two slashes start at the disk's root. One starts at the project, but in the user's settings at their own folder.
  const isLoose = /^(~|\*)/.test(path) || !path.includes('/') || (scope === 'user' && !path.startsWith('/'));
  const anchored = isLoose ? path : `/${path.replace(/^\.\//, '')}`;
  const pattern = anchored.endsWith('/') ? `${anchored}**` : anchored;
  const edits = /\b(edit|writ|modif|chang|touch|overwrit|delet)/i.test(description);
  const reads = /\b(read|see|look|open|access|view)/i.test(description);
  return [...(reads || !edits ? [`Read(${pattern})`] : []), ...(edits || !reads ? [`Edit(${pattern})`] : [])];
}

export function rulesIn(wish: Wish): Rules {
  const { commands, preferred, paths, tools, domains } = wish.mentions;
  const behaviour = behaviourOf(wish.description) ?? 'deny';
  const rules = [
    ...commands
      .filter((command) => behaviour === 'allow' || !preferred.includes(command))
      .map((command) => `Bash(${command.replace(/[()\\]/g, '\\$&').replace(/ ?\*$/, '')} *)`),
    ...paths.flatMap((path) => pathRules(wish, path)),
    ...tools.filter((tool) => tool !== 'WebFetch' || domains.length === 0),
    ...domains.map((domain) => `WebFetch(domain:${domain})`),
  ];
  return { behaviour, rules };
}

/** Why Claude Code would not act on a rule as it is written. */
export function ruleFault(rule: string): string | undefined {
  const { tool, pattern } = parseRule(rule);
  if (!/^[\w*-]+$/.test(tool) || joinedRules(rule).length > 1)
    return `${rule} is not one rule. Write Tool or Tool(pattern), such as Bash(git push *).`;
  if (pattern && (tool === 'Write' || tool === 'NotebookEdit'))
    return `Claude Code ignores a path on ${tool}. Write Edit(${pattern}), which covers every tool that writes.`;
  const fault = tool.startsWith('mcp__') ? undefined : toolNameFault(tool);
  return fault && `${tool} ${fault.words}`;
}

function missesOf(rule: string): string[] {
  const { tool, pattern = '' } = parseRule(rule);
  if (tool === 'WebFetch' || tool === 'WebSearch') return ['curl or wget, through Bash'];
  if (tool === 'Read' || tool === 'Edit')
    return ['a script that opens the file by itself', ...(tool === 'Read' ? ['grep -r on the folder above it'] : [])];
  if (tool !== 'Bash' || !pattern) return [];
  const command = pattern.replace(/[ :]\*$/, '');
  const [program, ...args] = command.split(' ');
  return [
    `sh -c ${shellWord(command)}`,
    ...(args.length > 0 ? [[program, program === 'git' ? '-C .' : '--some-option', ...args].join(' ')] : []),
  ];
}

export function destinationOfRules({ behaviour, rules }: Rules, scope: Wish['scope']): Destination {
  const flag = { deny: '--disallowedTools', allow: '--allowedTools', ask: undefined }[behaviour];
  return {
    file: SETTINGS_FILES[scope],
    text: `${JSON.stringify({ permissions: { [behaviour]: rules } }, null, 2)}\n`,
    notes: scope === 'plugin' ? ["A plugin cannot hold permission rules, so this goes in the project's settings."] : [],
    permission: {
      behaviour,
      rules,
      misses: behaviour === 'allow' ? [] : [...new Set(rules.flatMap(missesOf))],
      oneRun: flag && rules.length > 0 ? ['claude', flag, ...rules].map(shellWord).join(' ') : undefined,
    },
  };
}

export const permissionRule: Route = {
  name: 'permission-rule',
  label: 'Permission rule',
  reason: 'A fixed allow or deny list needs no script, and Claude Code checks it at no cost.',
  keywords: 'permission rule allow deny allowlist denylist whitelist blacklist disable tool webfetch websearch',
  applies: (wish) =>
    behaviourOf(wish.description) !== undefined &&
    // A program's name alone may be what the wish is about, and not what it forbids.
    !/\b(never|not|no|n't) (knows?|remembers?|notices?|understands?)\b/i.test(wish.description) &&
    rulesIn(wish).rules.length > 0 &&
    !NEEDS_A_HOOK.test(wish.description) &&
    !(behaviourOf(wish.description) === 'deny' && CONDITION_WORD.test(wish.description)) &&
    // A rule cannot tell Claude what to use instead.
    (wish.mentions.preferred.length === 0 || behaviourOf(wish.description) === 'allow') &&
    // Options have many spellings and orders.
    !/[\s`]--?[a-z]|\|/i.test(wish.description),
  unplaced(wish) {
    const { commands, paths, tools, domains, url } = wish.mentions;
    const words = [
      `${REFUSE} ${ASK} ${WITH_REFUSAL} ${WITH_ASKING} ${SHELL} allowlist whitelist disable turn switch off prompt tool call`,
      paths.length > 0 ? `${EDIT} ${READ} under inside within folder directory dir content` : '',
      tools.length + domains.length > 0 ? 'web fetch search internet browse page url site website domain' : '',
    ].join(' ');
    return fitOf(wish.description, { needs: [], words }, { named: [commands, paths, tools, domains, url ?? []].flat() })
      .unplaced;
  },
  destination: (wish) => destinationOfRules(rulesIn(wish), wish.scope),
};
