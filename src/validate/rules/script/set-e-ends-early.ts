import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { mayPrecede, unsettled } from '../../../analysis/control-flow.ts';
import type { Command, Fact } from '../../../analysis/facts.ts';
import { matchedToolsOf, TOOL_FIELDS } from '../../../analysis/matched-tools.ts';
import { dependsOn, isOnErrorPath, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { textAt } from '../../../analysis/source-positions.ts';
import type { Tag } from '../../../analysis/values.ts';
import { rewritten, standsAlone } from './support/code-edits.ts';
import { lines, SHELL_BLOCK, shellGuard } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const guard = (ending: string): string =>
  lines(
    '#!/bin/bash',
    'set -e',
    'command=$(jq -r .tool_input.command)',
    `dry_run=$(echo "$command" | grep -o -e --dry-run${ending})`,
    'if [[ $command == *deploy* && -z $dry_run ]]; then',
    ...SHELL_BLOCK.map((line) => `  ${line}`),
    'fi',
  );

function mayBeMissing(hook: AnalysedHook, tag: Tag): boolean {
  const [, variable, field] = /^(?:env\.(\w+)|payload\.tool_input\.(\w+))$/.exec(tag) ?? [];
  if (variable) return !(variable in hook.configuration.site.env);
  return (
    field !== undefined &&
    !matchedToolsOf(hook).tools.some((tool) => TOOL_FIELDS[tool].required.some((name) => name === field))
  );
}

/** What a grep looks for and where, whatever it is told to print. */
const searchOf = ({ at, input }: Command): string =>
  `${input} ${textAt(at)
    .replace(/\s-[qoncsh]+\b|\s-m ?\d+|\s[12&]?>\S+/g, '')
    .replace(/(\s-[A-Za-z]*?)[qo]/g, '$1')}`;

/** Whether the command is a grep that has just been seen to find something. */
function isKnownToMatch({ facts }: AnalysedHook, { at, when }: Fact): boolean {
  const greps = facts.commands.filter(({ name }) => /^e?grep$/.test(name));
  const own = greps.filter(
    (grep) => grep.at.in === at.in && grep.at.offset >= at.offset && grep.at.offset < at.offset + at.length,
  );
  const wasFound = (grep: Command): boolean =>
    greps.some(
      (test) =>
        test.tested &&
        mayPrecede(test, grep) &&
        searchOf(test) === searchOf(grep) &&
        unsettled(when, test.when).some(({ sense }) => sense === 'match'),
    );
  return own.length > 0 && own.every(wasFound);
}

export const setEEndsEarly = scriptRule({
  id: 'set-e-ends-early',
  summary: '`set -e` or `set -u` ends a script before it decides.',
  explanation:
    'A `grep` that finds nothing, a false test or a failing check has a status of 1. Under `set -e` the script then exits 1, which Claude Code takes for a broken hook, and the lines that would block never run. Add `|| true`, or test the command in an `if`. `set -u` does the same at a variable that is not set.',
  bad: shellGuard(guard('')),
  good: shellGuard(guard(' || true')),
  unsafelyFixable: true,
  *judge(hook) {
    const likely = hook.facts.earlyEnds.filter(
      (end) => (end.without?.some((tag) => mayBeMissing(hook, tag)) ?? true) && !isKnownToMatch(hook, end),
    );
    for (const { at, time } of firstOfEach(likely, (end) => end.at.offset)) {
      if (!refusalsOf(hook).some((refusal) => refusal.time > time)) continue;
      const message =
        'When this command fails or finds nothing, set -e ends the script with exit 1 before it can block, and Claude Code goes on. Add || true, or test it in an if.';
      // After `|| true`, a later look at the status would always see success.
      const isFixable = standsAlone(at) && !at.in.text.includes('$?');
      yield { at, message, unsafeFix: isFixable ? rewritten(at, [/^\w+="?\$\(.*\)"?$/s, '$& || true']) : undefined };
    }
    const { variables, ranUnknownCode } = hook.facts;
    const unset = variables.find(
      (read) =>
        read.isRequired &&
        !(read.name in hook.configuration.site.env) &&
        !dependsOn(read, `env.${read.name}`) &&
        !isOnErrorPath(read) &&
        refusalsOf(hook).some((refusal) => mayPrecede(read, refusal)),
    );
    if (unset && !ranUnknownCode) {
      const message = `${unset.name} is not set here, so set -u ends the script before it decides. Correct the name, or write \${${unset.name}:-}.`;
      yield { at: unset.at, message };
    }
  },
});
