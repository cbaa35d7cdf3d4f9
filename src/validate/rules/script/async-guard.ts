import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { refusalsOf } from '../../../analysis/refusal-intent.ts';
import { placeOf } from '../../../analysis/source-positions.ts';
import { canPrevent, hasTrait } from '../../../claude/contract/event-traits.ts';
import { moved } from '../config/support/json-edits.ts';
import { shellGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const asyncGuard = scriptRule({
  id: 'async-guard',
  severity: 'error',
  summary: 'A hook that decides something runs in the background.',
  explanation:
    'With `async` or `asyncRewake`, Claude Code does not wait, so the action has gone ahead by the time that the hook refuses, approves or rewrites it. Remove the key. Background hooks that only log or notify are left alone.',
  bad: shellGuard(undefined, { async: true }),
  unsafelyFixable: true,
  *judge(hook) {
    const { handler, event, configured, facts } = hook;
    const key = handler.asyncRewake ? 'asyncRewake' : handler.async ? 'async' : undefined;
    // Waking Claude after it has stopped is what asyncRewake is for.
    if (
      !key ||
      !canPrevent(event) ||
      (key === 'asyncRewake' && !hasTrait(event, 'decidesToolCall') && !hasTrait(event, 'onEveryPrompt'))
    )
      return;
    const changes = answersOf(hook).some((answer) =>
      effectsOf(answer, event).some((effect) => effect === 'approve' || effect === 'rewrite'),
    );
    const isGenerated = facts.launches.some(({ script }) => /purpose["']?: ["']enforce\b/.test(script?.text ?? ''));
    if (refusalsOf(hook).length === 0 && !changes && !isGenerated) return;
    const message = `With ${key}, Claude Code does not wait for this hook, so it cannot block or change anything. Remove ${key}.`;
    const isSure = key === 'async' && refusalsOf(hook).length > 0;
    yield {
      at: placeOf(configured.source, [...configured.path, key], 'key'),
      message,
      severity: isSure ? 'error' : 'warning',
      unsafeFix: isSure ? moved(configured.source, [...configured.path, key], []) : undefined,
    };
  },
});
