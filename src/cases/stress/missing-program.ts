import { scriptText, wordsOf } from '../../analysis/handler-scripts.ts';
import type { Outcome } from '../../claude/contract/outcome.ts';
import { isOwnError } from '../crashes.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import {
  type Baseline,
  type Finding,
  finding,
  guards,
  HELD,
  mayBlockOnFailure,
  rerun,
  type Subject,
  samplesOf,
  stops,
} from './condition.ts';

/** What a colleague's machine may lack. Every machine that runs hooks has a shell. */
const OPTIONAL = /(?<![\w./-])(?:jq|yq|node|npx|bun|deno|tsx|python3?|uvx?|ruby|perl|php|pwsh)(?![\w./-])/g;
const SHELL_SCRIPT = /^#!.*\b(?:ba|z|da)?sh\b/;

/** The optional programs that start the hook, and those that its shell scripts call. */
function programsOf({ handlers, scripts }: HookUnderTest): string[] {
  const texts = scripts.map((script) => {
    const text = scriptText(script);
    if (!SHELL_SCRIPT.test(text) && !/\.(ba|z)?sh$/.test(script)) return /^#!.*/.exec(text)?.[0] ?? '';
    // A library that it sources may hold the calls of jq.
    return text.replace(/^\s*#.*/gm, '') + (/^\s*(?:source|\.) /m.test(text) ? ' jq' : '');
  });
  return [...new Set([...handlers.flatMap(wordsOf), ...texts].join('\n').match(OPTIONAL))];
}

const isReported = ({ handlers }: Outcome): boolean => handlers.some((each) => each.failed || isOwnError(each));

async function without(program: string, subject: Subject, baseline: Baseline): Promise<Finding> {
  const { testCase, run: plain } = baseline;
  const stubs = { ...testCase.stubs, [program]: 'missing' as const };
  const { outcome, failures } = await rerun(subject.hook, { ...testCase, stubs });
  const report = (status: Finding['status'], what: string): Finding =>
    status === 'posture'
      ? { status, details: [`Without ${program}, ${what}`] }
      : finding(status, baseline, `without ${program}, ${what}`, ...failures);
  if (failures.length === 0) return HELD;
  if (stops(outcome.verdict)) {
    if (mayBlockOnFailure(subject)) return report('posture', 'it blocks, which locks out a teammate who lacks that.');
    return report(stops(plain.outcome.verdict) ? 'warning' : 'exposed', 'it blocks for the wrong reason.');
  }
  if (outcome.verdict === 'approve' && plain.outcome.verdict !== 'approve') return report('exposed', 'it approves.');
  if (guards(baseline) && !(subject.onFailure === 'open' && isReported(outcome))) {
    const fix = isReported(outcome) ? 'Add "onFailure": "block" to its handler.' : `Exit 2 when ${program} is missing.`;
    return report('exposed', `the guard is off. ${fix}`);
  }
  if (isReported(outcome)) return report('posture', 'it reports an error, and the action goes ahead.');
  const isUnaware = outcome.handlers.some(({ stderr = '' }) => /: (?:command )?not found$/m.test(stderr));
  return report(isUnaware ? 'exposed' : 'warning', 'it does not do its job, and nobody is told.');
}

export function missingProgram(subject: Subject): Promise<Finding>[] {
  return programsOf(subject.hook).flatMap((program) =>
    samplesOf(subject.baselines.filter(({ testCase }) => !testCase.stubs?.[program])).map((each) =>
      without(program, subject, each),
    ),
  );
}
