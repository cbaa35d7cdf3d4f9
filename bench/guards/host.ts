import { table } from '../../scripts/docs/markdown.ts';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import type { Site } from '../../src/claude/config/site.ts';
import { planAdd } from '../../src/install/add.ts';
import { layoutAt } from '../../src/install/layout.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { callToDenial, type Session, type SetUp } from './call-to-denial.ts';
import { emptyNodeHook, HARMLESS, RIVAL, rivalGuard } from './contenders.ts';
import { median, midmean } from './measure.ts';

/** Short sessions, because each call makes Claude Code's next request longer. */
const CALLS = 15;
const SESSIONS = Number(process.env.SESSIONS ?? 7);

/** Every guard denies this, with no question. The repository is a scratch one. */
const BLOCKED = 'rm -rf .git';
const RULE = { permissions: { deny: ['Bash(rm *)'] } };
const settings = ({ configDir }: Site, value: object): void => writeTree(configDir, { 'settings.json': value });
const hook = ([command, ...args]: string[]): object => ({
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command, args }] }] },
});

const FIVE_GUARDS = ['dangerous-commands', 'protect-files', 'git-safety', 'no-pipe-to-shell', 'block-secrets'];

function install(site: Site, inProcess: boolean, recipes = ['dangerous-commands']): void {
  const layout = layoutAt(site, 'user');
  const requests = recipes.map((recipe) => ({ recipe, language: 'node' as const, inProcess }));
  applyChanges(layout.root, planAdd(layout, requests).changes);
}

const BY_RULE = /Permission to use Bash .* denied/;
const BY_US = /would delete/;

const SET_UPS: Record<string, Omit<SetUp, 'command'>> = {
  'A permission rule': { prepare: (site) => settings(site, RULE), refusal: BY_RULE },
  'dangerous-commands, in-process': { prepare: (site) => install(site, true), refusal: BY_US },
  'Five guards, in-process': { prepare: (site) => install(site, true, FIVE_GUARDS), refusal: BY_US },
  'dangerous-commands, a process': { prepare: (site) => install(site, false), refusal: BY_US },
  'An empty `.cjs` hook, and the rule': {
    prepare: (site) => settings(site, { ...RULE, ...hook(emptyNodeHook(site)) }),
    refusal: BY_RULE,
  },
  [RIVAL]: { prepare: (site) => settings(site, hook(rivalGuard())), refusal: /Safety Net/ },
};

export async function inHost(): Promise<string> {
  const rows = Object.entries(SET_UPS).map(([name, setUp]) => ({
    name,
    ...setUp,
    blocked: [] as Session[],
    harmless: [] as Session[],
  }));
  for (let round = 0; round < SESSIONS; round++) {
    for (const { prepare, refusal, blocked } of rows)
      blocked.push(await callToDenial({ prepare, command: BLOCKED, refusal }, CALLS));
    for (const { prepare, harmless } of rows) harmless.push(await callToDenial({ prepare, command: HARMLESS }, CALLS));
  }
  const perCall = (sessions: Session[], key: 'calls' | 'roundTrips' = 'calls'): string =>
    `${midmean(sessions.flatMap((session) => session[key])).toFixed(1)} ms`;
  return table(
    [
      'In Claude Code',
      'Call to denial',
      'To the next request',
      'Harmless call to result',
      'Session start',
      'Peak memory',
    ],
    rows.map(({ name, blocked, harmless }) => {
      const overall = (key: 'start' | 'memory'): string =>
        median([...blocked, ...harmless].map((session) => session[key])).toFixed(0);
      return [
        name,
        perCall(blocked),
        perCall(blocked, 'roundTrips'),
        perCall(harmless),
        `${overall('start')} ms`,
        `${overall('memory')} MB`,
      ];
    }),
  );
}
