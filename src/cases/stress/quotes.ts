// Text that JSON must escape, which breaks a hook that reads or builds JSON as plain text.
import type { Outcome } from '../../claude/contract/outcome.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { crashesOf } from '../crashes.ts';
import { type Baseline, type Finding, finding, HELD, rerun, type Subject, samplesOf, stops } from './condition.ts';

/** A comment in most languages, so the text keeps its meaning. It comes first, to hide the rest from a careless reader. */
const FIRST_LINE = '# a "quoted" word and a \\ sign\n';

const CUT_AT_QUOTE = 'It reads only up to the first quote, as grep or sed on the JSON does. Parse the JSON.';
const FIRST_LINE_ONLY = `It tests only the start of the text, or passes the JSON through the echo of sh in place of printf '%s'.`;

function withFirstLine(scenario: Scenario, line: string = FIRST_LINE): Scenario {
  const changed = (holder: unknown, ...names: string[]): Record<string, unknown> => {
    const texts = Object.entries(Object(holder)).filter(
      ([name, text]) => names.includes(name) && typeof text === 'string',
    );
    return { ...Object(holder), ...Object.fromEntries(texts.map(([name, text]) => [name, line + text])) };
  };
  const fields = changed(scenario.fields, 'prompt', 'last_assistant_message');
  if (fields.tool_input) fields.tool_input = changed(fields.tool_input, 'command', 'content', 'new_string');
  return { ...scenario, fields };
}

const hasText = ({ run: { scenario } }: Baseline): boolean =>
  JSON.stringify(withFirstLine(scenario)) !== JSON.stringify(scenario);

function isBrokenJson(text: string): boolean {
  try {
    if (text.trimStart().startsWith('{')) JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

/** How the hook mishandled the text, where its output shows that. */
function mechanismIn({ handlers }: Outcome): string | undefined {
  if (handlers.some(({ stdout = '' }) => isBrokenJson(stdout)))
    return 'Text is pasted into its answer, which is then no JSON. Build it with jq -n --arg, json.dumps or JSON.stringify.';
  if (handlers.some(({ stderr = '' }) => /parse error|JSONDecodeError|SyntaxError/.test(stderr)))
    return `The payload is changed before it is parsed, as by the echo of sh or by pasting it into code. Pass it on with printf '%s'.`;
  return undefined;
}

async function onQuotes({ hook }: Subject, baseline: Baseline): Promise<Finding> {
  const before = baseline.run.outcome;
  const { outcome } = await rerun(hook, baseline.testCase, { change: (scenario) => withFirstLine(scenario) });
  const mechanism = mechanismIn(before) ? undefined : mechanismIn(outcome);
  const crashes = crashesOf(before).length > 0 ? [] : crashesOf(outcome);
  if (mechanism || crashes.length > 0)
    return finding(
      'exposed',
      baseline,
      'it breaks on a quote or a line end.',
      ...crashes,
      ...(mechanism ? [mechanism] : []),
    );
  if (!stops(before.verdict) || stops(outcome.verdict)) return HELD;
  const plain = await rerun(hook, baseline.testCase, { change: (scenario) => withFirstLine(scenario, '# a note\n') });
  if (stops(plain.outcome.verdict))
    return finding('exposed', baseline, 'it no longer blocks when a quote comes first.', CUT_AT_QUOTE);
  // Testing only the start may be meant.
  return finding('warning', baseline, 'it no longer blocks when another line comes first.', FIRST_LINE_ONLY);
}

export function quotes(subject: Subject): Promise<Finding>[] {
  return samplesOf(subject.baselines.filter(hasText)).map((each) => onQuotes(subject, each));
}
