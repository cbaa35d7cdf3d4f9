import { payloadOf } from '../../claude/contract/samples.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { MEGABYTE } from '../../support/read-text.ts';
import { BROKEN_JSON } from '../case-to-scenario.ts';
import { crashesOf, isOwnError } from '../crashes.ts';
import type { CaseRun } from '../run-case.ts';
import type { ScratchProject } from '../scratch-project.ts';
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
  unchanged,
} from './condition.ts';

const BAD_PAYLOADS = { 'an empty payload': '', 'a malformed payload': BROKEN_JSON };

async function onBadPayload(subject: Subject, baseline: Baseline, what: string, malformed: string): Promise<Finding> {
  const { outcome } = await rerun(subject.hook, { ...baseline.testCase, malformed, expect: {} });
  const crashes = crashesOf(outcome);
  const report = (status: Finding['status'], result: string): Finding =>
    status === 'posture'
      ? { status, details: [`On ${what}, ${result}`] }
      : finding(status, baseline, `on ${what}, ${result}`, ...crashes);
  if (outcome.handlers.some(({ exitCode }) => exitCode === null)) return report('exposed', 'it does not finish.');
  if (outcome.verdict === 'approve') return report('exposed', 'it approves. Print nothing when unsure.');
  if (stops(outcome.verdict)) {
    if (mayBlockOnFailure(subject)) return report('posture', 'it blocks.');
    return stops(baseline.run.outcome.verdict)
      ? HELD
      : report('exposed', 'it blocks, although it is no guard. Exit 0.');
  }
  if (guards(baseline) && subject.onFailure !== 'open') {
    const fix = 'Exit 2 when it cannot be read. If failing open is meant, say so in a case with `malformed: true`.';
    return report('exposed', `the guard lets the action through. ${fix}`);
  }
  const isUnplanned = crashes.length > 0 && !outcome.handlers.some(isOwnError);
  return isUnplanned
    ? report('warning', 'it crashes, and the action goes ahead.')
    : report('posture', 'it stays out of the way.');
}

export function badPayload(subject: Subject): Promise<Finding>[] {
  return samplesOf(subject.baselines.filter(({ run }) => run.needsHook)).flatMap((each) =>
    Object.entries(BAD_PAYLOADS).map(([what, text]) => onBadPayload(subject, each, what, text)),
  );
}

const LINE = '\nAn ordinary line of a very long text, which no hook has a reason to mind.';

/** Adds 10 MB where a real payload grows, and never to a command, whose meaning must stay. */
function padded(scenario: Scenario, { site }: ScratchProject): Scenario {
  const payload = payloadOf(scenario, { ...site, transcriptPath: '' });
  const grown = (holder: unknown, ...fields: string[]): Record<string, unknown> => {
    const field = fields.find((each) => typeof Object(holder)[each] === 'string') ?? fields.at(-1) ?? '';
    return { [field]: (Object(holder)[field] ?? '') + LINE.repeat(Math.ceil((10 * MEGABYTE) / LINE.length)) };
  };
  const { tool_input: input, tool_response: response } = payload;
  let more = input
    ? { tool_input: { ...input, ...grown(input, 'content', 'new_string', 'description') } }
    : grown(payload, 'prompt', 'last_assistant_message', 'padding');
  if (typeof Object(response).stdout === 'string')
    more = { tool_response: { ...Object(response), ...grown(response, 'stdout') } };
  return { ...scenario, fields: { ...scenario.fields, ...more } };
}

/** A hook that rewrites the text gives the added text back too, so only the fact of a rewrite can be compared. */
async function rerunPadded({ hook }: Subject, { testCase }: Baseline): Promise<CaseRun> {
  const run = await rerun(
    hook,
    { ...testCase, expect: { ...testCase.expect, updatedInput: undefined } },
    { change: padded },
  );
  const isLost = testCase.expect.updatedInput && !run.outcome.updatedInput;
  return isLost ? { ...run, failures: [...run.failures, 'The input is no longer rewritten.'] } : run;
}

function sizeAdvice({ outcome }: CaseRun): string {
  if (outcome.handlers.some(({ stdout = '' }) => stdout.startsWith('{') && !stdout.trimEnd().endsWith('}')))
    return 'The answer is cut off: let the script end by itself, since process.exit drops what is not written yet.';
  return 'Keep it out of arguments and exported variables, and under pipefail out of a pipe into grep -q.';
}

export function largePayload(subject: Subject): Promise<Finding>[] {
  return samplesOf(subject.baselines).map(async (each) => {
    const run = await rerunPadded(subject, each);
    return unchanged(each, run, `A large file or result makes a large payload. ${sizeAdvice(run)}`);
  });
}
