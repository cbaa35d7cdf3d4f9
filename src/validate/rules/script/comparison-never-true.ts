import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import type { Comparison } from '../../../analysis/facts.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { needsMatchOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { EVENT_NAMES, isEventName, isToolEvent } from '../../../claude/contract/events.ts';
import { currentToolName } from '../../../claude/contract/tools.ts';
import { closest } from '../../../support/closest.ts';
import type { Problem } from '../../rule.ts';
import { toolNameFault } from '../../tool-names.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const about = ({ facts }: AnalysedHook, field: string): Comparison[] =>
  facts.comparisons.filter(({ path, how }) => path.join('.') === field && how !== 'quoted');

function* toolNames(hook: AnalysedHook): Iterable<Problem> {
  const compared = about(hook, 'tool_name').filter(({ how }) => how === 'equal');
  const has = (name: string | undefined): boolean => compared.some(({ text }) => text === name);
  for (const { at, text } of compared) {
    const fault = toolNameFault(text);
    const meant = fault ? fault.kind !== 'unknown' && fault.meant : currentToolName(text);
    const isOnlyExtra = fault?.kind === 'foreign' && compared.some((other) => matchedToolsOf(hook).covers(other.text));
    if (!meant || has(meant) || isOnlyExtra || text.startsWith('mcp__')) continue;
    yield { at, message: `tool_name is never "${text}", so this test is never true. The tool is called ${meant}.` };
    return;
  }
  const refusals = refusalsOf(hook);
  const needsOtherTool =
    refusals.length > 0 && refusals.every((one) => needsMatchOn(one, (tag) => tag.startsWith('tool.')));
  const [first] = compared;
  if (!first || !needsOtherTool) return;
  // The same script may stand in another group too, whose matcher does send it.
  const uses = hooksIn(hook.configuration).filter(
    (other) =>
      other === hook ||
      (other.event === hook.event && other.facts.launches.some(({ file }) => file === first.at.in.file)),
  );
  if (!compared.some(({ text }) => uses.some((use) => matchedToolsOf(use).covers(text)))) {
    const message = `The script blocks only ${first.text} calls, but its matcher never sends it one, so this test is never true. Add ${first.text} to the matcher.`;
    yield { at: first.at, message };
  }
}

function* eventNames(hook: AnalysedHook): Iterable<Problem> {
  const compared = about(hook, 'hook_event_name').filter(({ how }) => how === 'equal');
  const misspelt = compared.find(({ text }) => !isEventName(text) && closest(text, EVENT_NAMES) === hook.event);
  if (misspelt && !compared.some(({ text }) => text === hook.event)) {
    const message = `hook_event_name is never "${misspelt.text}", so this test is never true. Write ${hook.event}.`;
    yield { at: misspelt.at, message };
  }
}

function* relativePaths(hook: AnalysedHook): Iterable<Problem> {
  const tests = hook.facts.tests.filter(
    ({ sense, from }) => /^(match|miss)$/.test(sense) && from.includes('payload.tool_input.file_path'),
  );
  const [first] = about(hook, 'tool_input.file_path');
  if (first && tests.length > 0 && tests.every(({ from }) => from.includes('relative'))) {
    const message = `file_path is an absolute path, so it never ${first.how === 'equal' ? 'equals' : 'starts with'} ${first.text}. Compare its end, or make it relative to the project first.`;
    yield { at: first.at, message };
  }
}

function* wrongForms({ facts: { comparisons } }: AnalysedHook): Iterable<Problem> {
  const quoted = comparisons.find(
    ({ how, text }) => how === 'quoted' && !/^(true|false|[\d"{[\uFEFF\\])|["}]$/.test(text),
  );
  if (quoted) {
    const message =
      quoted.path.length > 0
        ? `Without -r, jq leaves quotes around ${quoted.path.join('.')}, so this test is never true. Write jq -r.`
        : 'This tests the start or the end of the whole JSON payload, so it is never true. Take the field out of it first.';
    yield { at: quoted.at, message };
  }
  for (const { at, path, text } of comparisons.filter(({ how }) => how === 'typed'))
    yield {
      at,
      message: `${path.join('.')} is true or false, never the text "${text}", so this test is never true. Test the value itself.`,
    };
}

export const comparisonNeverTrue = scriptRule({
  id: 'comparison-never-true',
  summary: 'A hook compares a payload field with a value that it never has.',
  explanation:
    'Tool and event names are case-sensitive, `file_path` is absolute, and `jq` without `-r` leaves the quotes around a text. A script may also test for a tool that its matcher never sends it. The test is then always false.',
  bad: shellGuard(shellScript(undefined, '[[ $command == "echo deploy" ]]').replace('jq -r', 'jq')),
  good: shellGuard(shellScript(undefined, '[[ $command == "echo deploy" ]]')),
  *judge(hook) {
    yield* wrongForms(hook);
    if (isToolEvent(hook.event)) yield* [...toolNames(hook), ...relativePaths(hook)];
    yield* eventNames(hook);
  },
});
