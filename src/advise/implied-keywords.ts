import type { EventName } from '../claude/contract/payloads.ts';
import { TOOLS } from '../repository/tools/index.ts';
import type { Wish } from './routes/route.ts';

const toolsFor = (job: string): string =>
  TOOLS.filter((tool) => tool.job === job && !/^(mix|dart|deno|terraform|standard)$/.test(tool.name))
    .map(({ name }) => name)
    .join('|');

/** Phrases that a list of keywords would miss, each with the keywords to search for when it matches. */
const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [
    new RegExp(
      `\\b(${toolsFor('format')}|\\w+(fmt|format)|autopep8|spotless|layout|code style|spacing|semicolons|line (length|width)|trailing)\\b`,
    ),
    'formatter',
  ],
  [
    new RegExp(`\\b(${toolsFor('lint')}|\\w+lint|pyright|bandit|semgrep|credo|vale|smells?|anti.?patterns?)\\b`),
    'linter',
  ],
  [
    /\b(remov|delet|recursive|lost|obliterat|purg|clobber|disaster|damag|wreck|yolo|thro\w+ away|discard)|git (reset|clean|checkout|restore|stash drop)/,
    'destructive',
  ],
  [/\b(pat|jwt|bearer|passphrase|connection string|(access|ssh|signing|stripe|openai) keys?)\b/, 'credential'],
  [
    /\b(if|when|whenever)\b.*(\b(says|prints|complains|reports|fails?|errors?|throws|missing|not found|times out)\b|e[a-z]+error).*\b(tell|point|remind|suggest|explain|say|hint|advise|nudge)/,
    'workaround remedy',
  ],
  [
    /\b(each|every|all)( \w+)? (actions?|calls?|commands?|operations?|steps?|invocations?)\b.*\b(file|log|later|review|record|disk)|\b(write|note|jot) down\b|keep (a )?(track|list|tabs)|observab|\bcaptur|paper trail|(see|know|review) (\w+ )?what (it|claude) (did|ran)/,
    'audit trail',
  ],
  [
    /\b(green.?light|rubber.?stamp|wave \w+ through|benign|innocuous|non.?(mutating|destructive)|(only|merely|just) (look|read|inspect)|interrupt|nag|pester|bother)/,
    'harmless approve',
  ],
  [/\b(condens|truncat|context (limit|fills|is full|runs out|reset))/, 'compaction'],
  [/\b(wrap\w* up|hand\w* (back|over|off)|call\w* it (a day|done)|declar\w+ victory|keep (going|working))/, 'finish'],
  [
    /\b(tell|let|ping|nudge|wake|alert|text) me\b(?! if)|get my attention|\bnoise|\b(miss|notice) (that|when)|out loud|aloud|\bspeak|in another (window|tab)/,
    'notification',
  ],
  [/\b(alter|tamper|mess with|fiddle|hands off|untouched|leave \w+ alone|don'?t touch)/, 'touch'],
  [/\bhow (much|many|long)\b|\b(numbers|figures|tally)\b/, 'totals'],
  [/\b(certificates?|keystores?|private files?)\b/, 'sensitive pem'],
  [
    /\b(ship|stream|forward|send|push|report|export)\w* .*\bto (our|an?|the|my) (\w+ )?(backend|api|service|server|system)/,
    'endpoint webhook',
  ],
];

/** The keywords that a description implies without using them. */
export function impliedWords({ description, mentions }: Wish, events: readonly EventName[]): string {
  const text = description.toLowerCase();
  const refuses =
    /\b(never|nobody|nothing|impossible|refus\w+|not|no|don'?t|instead|stop|block|prevent|ask|off|reject|hide)\b/.test(
      text,
    );
  const shapes: (readonly [unknown, string])[] = [
    [refuses && mentions.commands.length, 'forbid'],
    [refuses && mentions.paths.length, 'immutable'],
    [mentions.preferred.length, 'forbid'],
    [mentions.url, 'endpoint'],
    [/\b[A-Z]+_[A-Z_]+\b/.test(description), 'vars'],
    [!refuses && events.length, 'custom'],
    [
      !refuses &&
        events.length &&
        /^(run|execute|call) (?!.*(test|check|lint|tsc|spec|mypy))/.test(text) &&
        mentions.commands.length,
      'execute trigger',
    ],
    ...FAMILIES.map(([family, word]) => [family.test(text), word] as const),
  ];
  return shapes.flatMap(([isThere, word]) => (isThere ? word : [])).join(' ');
}
