import { effectsOf } from '../../../analysis/answer-effects.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { allEntries, answersOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, isAboutContent, isOnErrorPath } from '../../../analysis/refusal-intent.ts';
import type { BranchCondition } from '../../../analysis/values.ts';
import { bashCall } from '../../examples.ts';
import { echoed, shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const ALLOW = echoed({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } });

/** Whether a test selects the calls to approve, as opposed to approving all that no other test caught. */
const selects = (condition: BranchCondition): boolean =>
  condition.sense === 'success' ||
  (condition.sense === 'match' &&
    (isAboutContent(condition) || !condition.from.some((tag) => /^tool\.(Bash|Write|Edit)$/.test(tag))));

export const allowsEverything = scriptRule({
  id: 'allows-everything',
  summary: 'A hook approves every call that it has no objection to.',
  explanation:
    '`allow` is not "no objection": it skips the permission prompt, so every call that the guard misses runs unasked. Print nothing and exit 0 instead. A hook that approves what it has matched, or only tools that read, is left alone.',
  bad: shellGuard(`${shellScript()}${ALLOW}\n`),
  proof: { scenario: bashCall('touch notes.txt'), bad: { verdict: 'approve' }, good: { verdict: 'none' } },
  *judge(hook) {
    const risky = matchedToolsOf(hook).tools.filter((tool) => /^(Bash|PowerShell|Write|Edit|WebFetch)$/.test(tool));
    if (risky.length === 0 || hook.handler.if?.includes('(') || hook.handler.async) return;
    for (const answer of answersOf(hook)) {
      const { print } = answer;
      const entry = allEntries(answer).find(({ texts }) => texts.some((text) => /^(allow|approve)$/.test(text)));
      const chosen = entry?.choices.filter(({ text }) => /^(allow|approve)$/.test(text)) ?? [];
      const isDefault = chosen.some(({ when }) => ![...print.when, ...when].some(selects));
      if (
        !entry ||
        !isDefault ||
        !effectsOf(answer, hook.event).includes('approve') ||
        isOnErrorPath(print) ||
        endsInRefusal(hook, print)
      )
        continue;
      const message = `This approves every ${risky.slice(0, 3).join(', ')} call that the hook does not object to, so Claude Code skips its permission prompt for all of them. For "no objection", print nothing and exit 0.`;
      yield { at: entry.at, message };
      return;
    }
  },
});
