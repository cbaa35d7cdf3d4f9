import { causeOf, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { allInCode, mentions } from './support/code-search.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

/** A program's name, and a harmless command that has it at the end of a word. */
const INSIDE: [name: string, harmless: string][] = [
  ['nc', 'rsync -a src/ out/'],
  ['dd', 'git add .'],
  ['sh', 'git push origin'],
  ['rm', 'terraform plan'],
];

/** Only a pattern with the bare name as one of its top-level alternatives, so that none has to be run. */
function hasBare(pattern: string, name: string): boolean {
  const plain = pattern
    .replace(/\\\|/g, '|')
    .replace(/\\s|\[\[:space:\]\]|\\ /g, ' ')
    .replace(/ [+*]/g, ' ');
  const alternatives = /^\((?:\?:)?([^()]*)\) ?$/.exec(plain)?.[1] ?? plain.replace(/\([^()]*\)/g, '()');
  // Without a space, "rm" and "sh" are mostly one of several tests.
  return alternatives
    .split('|')
    .some(
      (one) =>
        one === `${name} ` || (/^(nc|dd)$/.test(name) && one === name) || (name === 'nc' && /^nc (-|\.\*)$/.test(one)),
    );
}

export const patternInsideWord = scriptRule({
  id: 'pattern-inside-word',
  summary: "A guard's pattern for a short name also matches inside other words.",
  explanation:
    '`nc ` is also the end of `rsync `, and `dd ` of `git add `, so harmless commands are blocked. Put a word boundary before the name.',
  bad: shellGuard(shellScript(undefined, `grep -qE 'curl|nc ' <<<"$command"`)),
  good: shellGuard(shellScript(undefined, `grep -qE '\\b(curl|nc) ' <<<"$command"`)),
  proof: undefined,
  *judge(hook) {
    const refusals = refusalsOf(hook).filter((one) => causeOf(one)?.from.includes('payload.tool_input.command'));
    if (refusals.length === 0 || mentions(hook, /grep( -\w+)* -[a-zA-Z]*[wx]|\bre\.(full)?match\b/)) return;
    const literals = allInCode(hook, /(?<=[(=[,]\s{0,20})\/([^/\n]+)\/[gi]*(?=\s*[.,;)\]])/, 'javascript');
    for (const { at, text } of [
      ...hook.facts.patterns,
      ...literals.map(({ at, match }) => ({ at, text: match[1] ?? '' })),
    ]) {
      const [name, harmless = ''] = INSIDE.find(([one]) => hasBare(text, one)) ?? [];
      if (!name || text.includes(harmless.split(' ')[0] ?? '')) continue;
      const message = `${name} has no word boundary before it, so this also matches ${harmless}. Put \\b or (^|[^[:alnum:]_]) before it.`;
      yield { at, message, severity: /^(nc|dd)$/.test(name) ? 'warning' : 'info' };
    }
  },
});
