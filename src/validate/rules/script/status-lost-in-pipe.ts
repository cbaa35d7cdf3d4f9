import { textAt } from '../../../analysis/source-positions.ts';
import { hasUnreachedRefusal } from '../../../analysis/unreached-refusals.ts';
import type { FileTree } from '../../rule.ts';
import { checkIn, FAILING_TESTS, lineOf } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { lines, shellGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const FILTER = /^(head|tail|tee|cat|sed|cut|sort|uniq|tr|awk|wc)$/;
const gate = (...first: string[]): FileTree => ({
  ...FAILING_TESTS,
  ...shellGuard(lines('#!/bin/bash', ...first, 'npm test 2>&1 | tail -n 20 >&2 || exit 2')),
});

const lost = (check: string, filter: string): string =>
  `This status is that of ${filter}, not of ${check}, so the hook never sees a failure. Run set -o pipefail first, or keep the output in a variable and shorten it afterwards.`;

export const statusLostInPipe = scriptRule({
  id: 'status-lost-in-pipe',
  summary: 'A hook tests the status of `head` or `tail`, not of the check that is piped into it.',
  explanation: "A pipeline's status is that of its last program, so a gate on `npm test | tail` never fails.",
  bad: gate(),
  good: gate('set -o pipefail'),
  *judge(hook) {
    if (mentions(hook, /PIPESTATUS/)) return;
    for (const { at, earlier, last, pipefail, tested } of hook.facts.pipes) {
      const isIgnored = /^\W*\|\| *(true|:)/.test(at.in.text.slice(at.offset + at.length, at.offset + at.length + 16));
      if (pipefail || !tested || isIgnored || !last || !FILTER.test(last.name) || /\bexit\b/.test(lineOf(last)))
        continue;
      const program = earlier.findLast(
        ({ name }) => !FILTER.test(name) && !/^(jq|e?grep|git|find|ls|date|)$/.test(name),
      );
      const check = earlier.map(checkIn).find(Boolean) ?? (hasUnreachedRefusal(hook) ? program?.name : undefined);
      if (check) yield { at, message: lost(check, last.name) };
    }
    // A command line that Python or JavaScript hands to a shell.
    for (const command of mentions(hook, /pipefail/) ? [] : hook.facts.commands) {
      const isOwnScript =
        command.sharesOutput !== undefined && /^\W*["'`]\.{0,2}\//.test(textAt(command.at).replace(/^[\w.]+\(f?/, ''));
      const [check, filter] = [
        checkIn(command) ?? (isOwnScript && command.name),
        /\| (head|tail|tee)\b[^|]*$/.exec(lineOf(command))?.[1],
      ];
      if (check && filter && mentions(hook, /returncode|\.status\b|check=True|check_call|os\.system|execSync/))
        yield { at: command.at, message: lost(check, filter) };
    }
  },
});
