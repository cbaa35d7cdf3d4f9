// Bash parses no command and compares no edit with its file. These conditions come closest without that.
import { EDIT_TOOLS } from '../../claude/contract/tools.ts';
import type { Conditions } from '../conditions.ts';
import { escapedPattern } from '../matchers.ts';
import type { Spec, SpecRule } from '../schema.ts';

type When = Partial<Conditions>;
type StandIn<Argument> = (argument: Argument) => { when: When; matcher?: string; loss: string };

const inCommand = (pattern: string): ReturnType<StandIn<unknown>> => ({
  when: { matches: { field: 'tool_input.command', pattern } },
  matcher: 'Bash',
  loss: 'reads a command as plain text, so quoting can hide it and a mere mention matches',
});

const wordsInOrder = (command: string): string =>
  command
    .split(/\s+/)
    .map((word) => escapedPattern(word).replaceAll('\\*', '\\S*'))
    .join(' (.* )?');

const STAND_INS: { [Name in keyof Conditions]?: StandIn<Conditions[Name]> } = {
  runs: (commands) => inCommand(`\\b(${commands.map(wordsInOrder).join('|')})($|[^\\w-])`),
  gitPush: (kind) => inCommand(`\\bgit (.* )?push\\b${kind === 'force' ? '.* (-f\\b|--force|\\+)' : ''}`),
  pipesDownload: () => inCommand('\\b(curl|wget)\\b.*\\| *(sudo +)?(ba|z)?sh\\b'),
  writes: (path) => ({ when: { path }, loss: 'misses what shell commands write' }),
  reads: (path) => ({ when: { path }, matcher: 'Read|Grep', loss: 'misses what shell commands read' }),
  adds: ({ patterns, files, ignoreCase }) => ({
    when: { path: files, matches: { field: 'tool_input.content', pattern: patterns.join('|'), ignoreCase } },
    matcher: EDIT_TOOLS.join('|'),
    loss: 'also matches text that the file already had, and misses shell commands',
  }),
  fails: ({ skipUnchanged, ...fails }) => ({ when: { fails }, loss: skipUnchanged ? 'runs the check every time' : '' }),
};

/** The spec with a stand-in for each condition that has one, and what that loses. Bash may still not serve it. */
export function nearestInBash(spec: Spec): { spec: Spec; losses: string[] } {
  const losses = new Set<string>();
  const rules = spec.rules.map((rule): SpecRule => {
    let { matcher } = rule;
    const when: When = { ...rule.when };
    for (const [name, argument] of Object.entries(when) as [keyof Conditions, never][]) {
      const standIn = STAND_INS[name]?.(argument);
      // A rule has each condition only once.
      if (!standIn?.loss || Object.keys(standIn.when).some((key) => key !== name && key in when)) continue;
      delete when[name];
      Object.assign(when, standIn.when);
      matcher ??= standIn.matcher;
      losses.add(standIn.loss);
    }
    return { at: rule.at, matcher, if: rule.if, when: rule.when && when, do: rule.do };
  });
  return { spec: { name: spec.name, purpose: spec.purpose, rules }, losses: [...losses] };
}
