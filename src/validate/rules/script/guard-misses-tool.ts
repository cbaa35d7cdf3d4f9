import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { dependsOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { FileTree, Problem } from '../../rule.ts';
import { isAllWritten, mentions } from './support/code-search.ts';
import { contentGuard } from './support/payload-parts.ts';
import { scriptRule } from './support/script-rule.ts';

const guard = (filter: string): FileTree =>
  contentGuard('Write|Edit', `text=$(jq -r '${filter}')`, 'if [[ $text == *deploy* ]]; then');

const TEXT_FIELDS = [
  { tool: 'Edit', has: 'new_string', read: 'content' },
  { tool: 'Write', has: 'content', read: 'new_string' },
];

function* missedText(hook: AnalysedHook): Iterable<Problem> {
  const { fields, tests } = hook.facts;
  const { covers } = matchedToolsOf(hook);
  const isTested = (tag: string): boolean => tests.some(({ from }) => from.includes(tag));
  const readOf = (name: string) => fields.find(({ path }) => path.join('.') === `tool_input.${name}`);
  if (!covers('Write') || !covers('Edit')) return;
  for (const { tool, has, read } of TEXT_FIELDS) {
    const [field, tag] = [readOf(read), `payload.tool_input.${read}`];
    const isNamed = readOf(has) || mentions(hook, new RegExp(`["'.]${has}\\b`));
    // It may tell the tools apart on purpose, or fall back on the file itself.
    const isMeant =
      isTested('tool.Write') !== isTested('tool.Edit') ||
      hook.facts.alternatives.some((tags) => tags.includes(tag) && tags.includes('file')) ||
      tests.some(({ from }) => from.includes(tag) && from.includes('file'));
    if (!field || isNamed || isMeant || !isTested(tag)) continue;
    const message = `The matcher takes ${tool} too, whose text is in ${has}, not in ${read}, so every ${tool} passes this check. Read tool_input.${has} as well.`;
    yield { at: field.at, message };
  }
}

function* missedGrep(hook: AnalysedHook): Iterable<Problem> {
  const { configuration, event } = hook;
  const hidesSecrets =
    refusalsOf(hook).some((one) => dependsOn(one, 'payload.tool_input.file_path')) &&
    mentions(hook, /(?<!process)\.env\b|\.pem\b|id_rsa/);
  if (!hasTrait(event, 'beforeEveryCall') || !matchedToolsOf(hook).covers('Read') || !hidesSecrets) return;
  const isCovered =
    hooksIn(configuration).some((other) => other.event === event && matchedToolsOf(other).covers('Grep')) ||
    configuration.permissionRules.some(({ behaviour, rule }) => behaviour === 'deny' && /^(Read|Grep)\b/.test(rule));
  if (!isCovered)
    yield {
      at: hook.at,
      message:
        'This keeps Read from a file of secrets, but the Grep tool prints its lines too. Add Grep to the matcher, and test tool_input.path as well.',
    };
}

export const guardMissesTool = scriptRule({
  id: 'guard-misses-tool',
  summary: 'A guard checks one tool, and lets another do the same.',
  explanation:
    'Write has its text in `content`, and Edit in `new_string`: a guard on both must read both. A guard that keeps Read from secrets must stop Grep too, whose file is in `path`.',
  bad: guard('.tool_input.new_string'),
  good: guard('.tool_input.new_string // .tool_input.content'),
  proof: {
    ...ONLY_GOOD_BLOCKS,
    scenario: {
      event: 'PreToolUse',
      fields: { tool_name: 'Write', tool_input: { file_path: 'notes.txt', content: 'deploy' } },
    },
  },
  judge: (hook) => (isAllWritten(hook) ? [...missedText(hook), ...missedGrep(hook)] : []),
});
