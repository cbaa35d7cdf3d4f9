import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import { COMMON_TOOLS, fieldsOf, matchedToolsOf, TOOL_FIELDS } from '../../../analysis/matched-tools.ts';
import { dependsOn, needsMatchOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { type FileSpan, textAt } from '../../../analysis/source-positions.ts';
import { fieldTag } from '../../../analysis/values.ts';
import { EVENT_NAMES, isToolEvent, payloadFields } from '../../../claude/contract/events.ts';
import { closest } from '../../../support/closest.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { Edit, LintRule, Problem } from '../../rule.ts';
import { pythonGuard, pythonScript } from './support/examples.ts';
import { firstOfEach } from './support/script-rule.ts';

/** Common guesses, by the field that they mean. */
const GUESSES: [names: RegExp, meant: string][] = [
  [/^(tool_?)?(result|output|response)$/i, 'tool_response'],
  [/^(tool_?)?(input|args|arguments|params|parameters)$|^tool_?(use|call)$/i, 'tool_input'],
  [/^(tool|name)$/i, 'tool_name'],
  [/^(user_?)?(prompt|message|input|text|query|content)(_text)?$/i, 'prompt'],
  [/^(hook_?)?(event|type)(_?(name|type))?$/i, 'hook_event_name'],
  [/^(working_?dir(ectory)?|project_?(dir|root))$/i, 'cwd'],
  [/^(cmd|script|(bash|shell)_?command|command_?line)$/i, 'command'],
  [/^(target_?)?(path|file|file_?name|file_?paths?|files)$/i, 'file_path'],
  [/^(new_?(content|text|str)|replacement|content)$/i, 'new_string'],
  [/^(new_?)?(contents?|text|body|data|file_?(text|content))$/i, 'content'],
  [/^old_?(content|text|str)$/i, 'old_string'],
];

const meantAmong = (name: string, known: readonly string[]): string | undefined =>
  GUESSES.find(([names, meant]) => names.test(name) && known.includes(meant))?.[1] ?? closest(name, known);

interface Fault {
  /** The text after "… has no NAME" in a message. */
  owner: string;
  /** The path to read instead. */
  meant?: string;
  /** Whether other events or tools have such a field, so that a general script may well ask for it. */
  existsElsewhere: boolean;
}

function topLevelFault(hook: AnalysedHook, name: string): Fault | undefined {
  const { event } = hook;
  const known = payloadFields(event);
  if (known.includes(name)) return undefined;
  const inputs = isToolEvent(event) ? matchedToolsOf(hook).tools.flatMap(fieldsOf) : [];
  const inner = inputs.includes(name) ? name : undefined;
  const guessed =
    inner ??
    (meantAmong(name, known)
      ? undefined
      : meantAmong(
          name,
          inputs.filter((input) => input !== 'prompt'),
        ));
  const meant = guessed ? `tool_input.${guessed}` : meantAmong(name, known);
  return {
    owner: `The ${event} payload`,
    meant,
    existsElsewhere: !meant && EVENT_NAMES.some((other) => payloadFields(other).includes(name)),
  };
}

function inputFault(hook: AnalysedHook, name: string): Fault | undefined {
  const { tools, hasOthers } = matchedToolsOf(hook);
  const known = tools.flatMap(fieldsOf);
  const owner = hasOthers || tools.length > 2 ? 'tool_input' : `The input of ${tools.join(' or ')}`;
  const isGrepsPath = name === 'path' && hasOthers && !hook.facts.fields.some(({ path }) => path[1] === 'pattern');
  if (tools.length === 0 || (known.includes(name) && !isGrepsPath)) return undefined;
  const meant = meantAmong(name, known);
  if (hasOthers && !meant) return undefined;
  const existsElsewhere = name === 'edits' || COMMON_TOOLS.some((tool) => fieldsOf(tool).includes(name));
  return { owner, meant: meant && `tool_input.${meant}`, existsElsewhere: existsElsewhere && !meant };
}

function faultOf(hook: AnalysedHook, [top = '', inner]: readonly string[]): Fault | undefined {
  if (inner === undefined) return topLevelFault(hook, top);
  if (/^(prompt|tool_name)$/.test(top) && /^[a-z]/.test(inner))
    return { owner: `${top} is a text, and`, existsElsewhere: false };
  if (top === 'tool_input' && isToolEvent(hook.event)) return inputFault(hook, inner);
  const { tools, hasOthers } = matchedToolsOf(hook);
  if (top !== 'tool_response' || tools.join() !== 'Bash' || hasOthers) return undefined;
  if (/^(output|result|content|text)$/.test(inner))
    return { owner: 'The result of Bash', meant: 'tool_response.stdout', existsElsewhere: false };
  return /^(exit_?(code|status)|return_?code)$/i.test(inner)
    ? { owner: 'A failing command fires PostToolUseFailure instead, and the result of Bash', existsElsewhere: false }
    : undefined;
}

/** Whether the hook reads some field that says what its own tools or its own event are about. */
function readsOwnSubject(hook: AnalysedHook, read: ReadonlySet<string>): boolean {
  if (!isToolEvent(hook.event))
    return payloadFields(hook.event)
      .slice(12)
      .some((name) => read.has(name));
  return matchedToolsOf(hook).tools.some((tool) =>
    TOOL_FIELDS[tool].required.some((name) => read.has(`tool_input.${name}`)),
  );
}

/** Renames a field whose place is right, where its name is written just once. */
function respelt(at: FileSpan, path: readonly string[], meant: string = ''): Edit[] | undefined {
  const parts = meant.split('.');
  const isInPlace = meant !== '' && parts.slice(0, -1).join() === path.slice(0, -1).join();
  const words = textAt(at).split(/(\w+)/);
  if (!isInPlace || words.filter((word) => word === path.at(-1)).length !== 1) return undefined;
  return [{ ...at, replacement: words.map((word) => (word === path.at(-1) ? parts.at(-1) : word)).join('') }];
}

function* problemsOf(hook: AnalysedHook, othersOf: (file: string) => AnalysedHook[]): Iterable<Problem> {
  const { fields, addedFields, alternatives, tests } = hook.facts;
  if (addedFields.includes('*')) return;
  const read = new Set(fields.map(({ path }) => path.join('.')));
  const faults = firstOfEach(
    fields.filter(({ path }) => path.length <= 2 && !addedFields.includes(path.join('.'))),
    ({ path }) => path.join('.'),
  ).map((field) => ({ ...field, fault: faultOf(hook, field.path) }));
  const isSound = (tag: string): boolean =>
    faults.some(({ path, fault }) => !fault && fieldTag(path) === tag && !faultOf(hook, path.slice(0, 1)));
  const reported: string[] = [];
  for (const { at, path, fault } of faults) {
    const tag = fieldTag(path);
    const isPartOf = (other: string): boolean => other === tag || other.startsWith(`${tag}.`);
    const hasFallback = alternatives.some((tags) => tags.some(isPartOf) && tags.some(isSound));
    if (!fault || hasFallback || (fault.meant && read.has(fault.meant))) continue;
    const standsInForReported = alternatives.some(
      (tags) => tags.includes(tag) && reported.some((one) => tags.includes(one)),
    );
    if (standsInForReported && !fault.meant) continue;
    const others = othersOf(at.in.file);
    if (others.some((other) => other.event !== hook.event && !faultOf(other, path))) continue;
    const isShared = others.length > 1;
    const decides = tests.some(({ from }) => from.some(isPartOf));
    if (fault.existsElsewhere && (isShared || !decides || readsOwnSubject(hook, read))) continue;
    const refusals = refusalsOf(hook);
    const isCrucial = refusals.length > 0 && refusals.every((one) => one.when.some(({ from }) => from.some(isPartOf)));
    const isBlind =
      isCrucial &&
      refusals.every((one) => needsMatchOn(one, isPartOf)) &&
      fault.meant &&
      !hook.facts.ranUnknownCode &&
      !readsOwnSubject(hook, read) &&
      !refusals.some((one) => dependsOn(one, 'payload'));
    const advice = fault.meant ? `Read ${fault.meant}.` : 'See what it holds with hookwright try.';
    const severity =
      isBlind && !matchedToolsOf(hook).hasOthers
        ? 'error'
        : (decides && (isCrucial || refusals.length === 0)) || fault.meant
          ? 'warning'
          : 'info';
    const message = `${fault.owner} has no field ${path.at(-1)}, so this is always empty. ${advice}`;
    if (severity !== 'info') reported.push(tag);
    yield { at, handler: hook.configured, message, severity, unsafeFix: respelt(at, path, fault.meant) };
  }
}

export const unknownPayloadField: LintRule = {
  id: 'unknown-payload-field',
  severity: 'error',
  summary: 'A hook reads a field that its payload does not have.',
  explanation:
    'It is `tool_response`, not `tool_result`; `tool_input.command`, not `command`; `file_path`, not `path`; and an Edit has `new_string`, not `content`. The wrong field is always empty, so a guard never matches. A fixture that was made by hand repeats the mistake; `hookwright try` sends the real shape. A fallback beside the right field is left alone.',
  bad: pythonGuard(pythonScript(undefined, 'data.get("command", "")')),
  good: pythonGuard(),
  proof: ONLY_GOOD_BLOCKS,
  unsafelyFixable: true,
  check({ configuration }) {
    const hooks = hooksIn(configuration);
    // For each script, one of its handlers for each event and matcher.
    const uses = new Map<string, Map<string, AnalysedHook>>();
    for (const hook of hooks) {
      for (const { file } of hook.facts.launches)
        uses.set(file, (uses.get(file) ?? new Map()).set(`${hook.event} ${hook.configured.matcher}`, hook));
    }
    return hooks.flatMap((hook) => [...problemsOf(hook, (file) => [...(uses.get(file)?.values() ?? [])])]);
  },
};
