import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { dependsOn, isOnErrorPath, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { codeOf } from '../../../analysis/unreached-refusals.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { STOP_BLOCK_CAP } from '../../../claude/contract/limits.ts';
import { allInCode, findInCode } from './support/code-search.ts';
import { lines, shellGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const gate = (...first: string[]): string =>
  lines('#!/bin/bash', ...first, 'echo "Run the tests first." >&2', 'exit 2');

/** A test of whether the payload has the key, in shell, Python or JavaScript. */
const TESTS_ONLY_THE_KEY =
  /grep -\w*q\w* ['"\\]*stop_hook_active['"\\:]* *(;|&&|\|\||<<<|$)|\bif \(?["']stop_hook_active["'] in \w+(:|\))/m;

export const stopLoop = scriptRule({
  id: 'stop-loop',
  summary: 'A Stop hook keeps Claude going without testing `stop_hook_active`.',
  explanation: `A block, and \`additionalContext\` too, makes Claude go on, and the hook fires again when it next stops. Claude Code gives up after ${STOP_BLOCK_CAP} rounds in a row, but any tool call resets that count. Exit 0 when \`stop_hook_active\` is true: the key itself is always there. A hook that keeps its own state in a file may loop on purpose, and gets a hint.`,
  bad: shellGuard(gate(), {}, 'Stop'),
  good: shellGuard(gate('[[ $(jq .stop_hook_active) == true ]] && exit 0'), {}, 'Stop'),
  proof: {
    scenario: { event: 'Stop', fields: { stop_hook_active: true } },
    bad: { verdict: 'block' },
    good: { verdict: 'none' },
  },
  *judge(hook) {
    const { event, facts, handler } = hook;
    if (!hasTrait(event, 'beforeStop') || handler.async) return;
    const context = answersOf(hook).filter(
      (answer) => effectsOf(answer, event).includes('context') && !isOnErrorPath(answer.print),
    );
    const [first] = [...refusalsOf(hook), ...context.map(({ print }) => print)];
    const keyTest = findInCode(hook, TESTS_ONLY_THE_KEY);
    if (first && keyTest && allInCode(hook, /stop_hook_active/).length === 1)
      yield {
        at: keyTest.at,
        message: `Every ${event} payload has the key stop_hook_active, so this test always holds. Test whether its value is true.`,
      };
    // Searching the raw payload for the flag counts as checking it. Naming it in a comment does not.
    const isHeeded =
      facts.fields.some(({ path }) => path[0] === 'stop_hook_active') && !facts.ranUnknownCode
        ? facts.tests.some(({ from }) => from.includes('payload.stop_hook_active'))
        : codeOf(hook).includes('stop_hook_active');
    if (!first || isHeeded || keyTest) return;
    const writes =
      facts.prints.some(({ to }) => to === 'file') ||
      facts.commands.some(({ name }) => /^(touch|rm|mv|mkdir)$/.test(name)) ||
      /\.(touch|unlink\w*|remove)\(/.test(codeOf(hook));
    const mayEnd =
      (writes && dependsOn(first, 'file')) || facts.launches.some(({ how, script }) => how === 'imported' && !script);
    const message =
      'This makes Claude go on, and the hook never tests stop_hook_active, so it can loop turn after turn. Exit 0 when stop_hook_active is true.';
    yield { at: first.at, message, severity: mayEnd ? 'info' : 'warning' };
  },
});
