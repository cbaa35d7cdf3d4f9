import { parseRule } from '../../contract/if-rule.ts';
import { shellWord } from '../../recipes/repository/commands.ts';
import type { Destination, Route, Rules, Wish } from './route.ts';

const ALLOWS =
  /^(?!.*\b(never|not|don'?t) (allow|approve|permit)).*(\b(allow|allow-?list|white-?list|approve|permit)\b|without (asking|prompting|confirm)|(stop|quit|don'?t|never|no need to) (ask|prompt))/i;
const ASKS = /\b(ask|check with|prompt)( me)? (before|first)|\b(confirm|confirmation|approval)\b/i;
const DENIES =
  /\b(never|deny|block|forbid|ban|disallow|disable|(turn|switch) off|hide|may not|prevent|prohibit|off.limits|(don'?t|do not) (let|allow|use|run)|(must|should|can) ?(not|n't)|no|keep \w+ (out|away|from)|stop \w+ (from|using))\b/i;
/** What a fixed list cannot see: how a command is put together, or the state of the repository. */
const NEEDS_A_HOOK =
  /\b(even|however|any (spelling|form|way)|inside|chain\w*|wrapp\w+|pip(e|ed|ing)|unless|until|while|if|when(ever)?|after|except|branch|main|master|staged|uncommitted|dirty|outside|contain\w*|instead|read.only|log|notify|warn|force)\b/i;

const SETTINGS_FILES = {
  project: '.claude/settings.json',
  plugin: '.claude/settings.json',
  local: '.claude/settings.local.json',
  user: '~/.claude/settings.json',
} as const;

function behaviourOf(description: string): Rules['behaviour'] | undefined {
  return ALLOWS.test(description)
    ? 'allow'
    : ASKS.test(description)
      ? 'ask'
      : DENIES.test(description)
        ? 'deny'
        : undefined;
}

function pathRules(description: string, path: string): string[] {
  // A single slash starts at the project, wherever Claude has moved to; two start at the disk's root.
  const anchored = /^(~|\*)/.test(path) || !path.includes('/') ? path : `/${path.replace(/^\.\//, '')}`;
  const pattern = anchored.endsWith('/') ? `${anchored}**` : anchored;
  const edits = /\b(edit|writ|modif|chang|touch|overwrit|delet)/i.test(description);
  const reads = /\b(read|see|look|open|access|view)/i.test(description);
  return [...(reads || !edits ? [`Read(${pattern})`] : []), ...(edits || !reads ? [`Edit(${pattern})`] : [])];
}

export function rulesIn({ description, mentions: { commands, paths, tools, domains } }: Wish): Rules {
  const rules = [
    ...commands.map((command) => `Bash(${command.replace(/[()\\]/g, '\\$&').replace(/ ?\*$/, '')} *)`),
    ...paths.flatMap((path) => pathRules(description, path)),
    ...tools.filter((tool) => tool !== 'WebFetch' || domains.length === 0),
    ...domains.map((domain) => `WebFetch(domain:${domain})`),
  ];
  return { behaviour: behaviourOf(description) ?? 'deny', rules };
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
      misses: [...new Set(rules.flatMap(missesOf))],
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
    rulesIn(wish).rules.length > 0 &&
    !NEEDS_A_HOOK.test(wish.description) &&
    // Options have many spellings and orders.
    !wish.mentions.commands.some((command) => / -|\|/.test(command)),
  destination: (wish) => destinationOfRules(rulesIn(wish), wish.scope),
};
