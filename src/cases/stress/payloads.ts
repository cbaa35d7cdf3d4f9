import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import type { JsonObject } from '../../support/json.ts';
import type { Variation } from '../run-case.ts';
import {
  type Baseline,
  type Finding,
  finding,
  guards,
  HELD,
  rerun,
  type Subject,
  samplesOf,
  unchanged,
} from './condition.ts';

const PATH_FIELDS = ['file_path', 'notebook_path', 'path'];

function withFields(fields: (old: JsonObject) => JsonObject): Variation {
  return { change: (scenario) => ({ ...scenario, fields: { ...scenario.fields, ...fields(scenario.fields) } }) };
}

const isAboutCall = ({ run }: Baseline): boolean => isToolEvent(run.scenario.event);
const isBashCall = (each: Baseline): boolean => isAboutCall(each) && each.run.scenario.fields.tool_name === 'Bash';

/** Only a verdict can be checked here: a hook that opens the file would not find it under such a name. */
function judgesPath({ run: { scenario } }: Baseline): boolean {
  const isBefore = hasTrait(scenario.event, 'decidesToolCall');
  return isBefore && PATH_FIELDS.some((field) => field in Object(scenario.fields.tool_input));
}

const BACKSLASHES = withFields(({ tool_input }) => ({
  tool_input: Object.fromEntries(
    Object.entries(Object(tool_input)).map(([field, value]) => [
      field,
      PATH_FIELDS.includes(field) ? String(value).replaceAll('/', '\\') : value,
    ]),
  ),
}));

async function withBackslashes({ hook }: Subject, baseline: Baseline): Promise<Finding> {
  const { verdict, failed } = baseline.testCase.expect;
  const run = await rerun(hook, { ...baseline.testCase, expect: { verdict, failed } }, BACKSLASHES);
  return unchanged(baseline, run, 'On Windows, file_path has backslashes. Turn them into slashes before comparing.');
}

const POWERSHELL = withFields(() => ({ tool_name: 'PowerShell' }));

async function inPowerShell({ hook }: Subject, baseline: Baseline): Promise<Finding> {
  const run = await rerun(hook, baseline.testCase, POWERSHELL);
  const advice = 'On Windows, Claude may run commands with the PowerShell tool. Match and accept Bash|PowerShell.';
  return unchanged(baseline, run, advice, 'warning');
}

export function windows(subject: Subject): Promise<Finding>[] {
  return [
    ...subject.baselines.filter(judgesPath).map((each) => withBackslashes(subject, each)),
    ...samplesOf(subject.baselines.filter((each) => isBashCall(each) && guards(each))).map((each) =>
      inPowerShell(subject, each),
    ),
  ];
}

const IN_SUBAGENT = withFields(() => ({ agent_id: 'a5d1c07e93b2f4a68', agent_type: 'general-purpose' }));

export function subagent({ hook, baselines }: Subject): Promise<Finding>[] {
  return baselines
    .filter((each) => isAboutCall(each) && each.run.scenario.fields.agent_id === undefined)
    .map(async (each) => {
      const advice = "A subagent's calls fire the same hooks, with agent_id and agent_type in the payload.";
      return unchanged(each, await rerun(hook, each.testCase, IN_SUBAGENT), advice);
    });
}

async function onRepeatedStop({ hook }: Subject, baseline: Baseline): Promise<Finding> {
  const { testCase } = baseline;
  const { outcome } = await rerun(hook, { ...testCase, payload: { ...testCase.payload, stop_hook_active: true } });
  if (outcome.verdict !== 'block') return HELD;
  const loop = 'it keeps Claude going although stop_hook_active is true, so it can loop. Exit 0 when that is true.';
  // A case that sets the field and expects a block means the loop.
  return finding(testCase.payload?.stop_hook_active === true ? 'posture' : 'exposed', baseline, loop);
}

export function stopHookActive(subject: Subject): Promise<Finding>[] {
  return subject.baselines
    .filter(({ run }) => accepts(run.scenario.event, 'blockOnce'))
    .map((each) => onRepeatedStop(subject, each));
}
