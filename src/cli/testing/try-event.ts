import type { CaseEvent } from '../../cases/case-schema.ts';
import { onlyObserves } from '../../cases/hook-under-test.ts';
import { statOf } from '../../cases/paths.ts';
import { describeInvented, inventedFields } from '../../cases/payload-file.ts';
import { scenarioOf } from '../../cases/scenario-of.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { ConfiguredHandler } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { describeHandler } from '../../claude/contract/handlers.ts';
import type { HandlerReport, Outcome } from '../../claude/contract/outcome.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { requireHost } from '../../engines/real/find-host.ts';
import { runOnHost } from '../../engines/real/run-on-host.ts';
import { simulate } from '../../engines/simulator/simulate.ts';
import { withTrialData } from '../../engines/simulator/trial-data.ts';
import { withScratch } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import type { Finding } from '../../validate/finding.ts';

export interface TryOptions extends Pick<Scenario, 'contact' | 'skill'> {
  host?: boolean;
}

export interface Tried {
  scenario: Scenario;
  outcome: Outcome;
  findings: Finding[];
}

const ABOUT_MATCHING = /matcher|^unknown-tool$|(?:^|-)if(?:-|$)/;

async function fire(scenario: Scenario, site: Site, { host }: TryOptions): Promise<Outcome> {
  if (!host) return simulate(scenario, site);
  const outcome = await runOnHost(scenario, site, requireHost(site.env));
  if ('skipped' in outcome) throw new UserError(`${outcome.skipped} Leave out --host to use the simulator.`);
  return outcome;
}

/**
 * What `validate` has against the handlers that ran, since a run does not show every cause, and against the matcher
 * or `if` of those that did not, where the engine saw nothing amiss.
 */
async function findingsOn({ handlers }: Outcome, event: EventName, site: Site): Promise<Finding[]> {
  const reports = handlers.filter(({ ran, problems }) => ran || problems.length === 0);
  if (reports.length === 0) return [];
  const { findings } = await (await import('../../validate/validate.ts')).validate({ site });
  const configured = loadConfiguration(site).handlers.filter((each) => each.event === event);
  const reportsOn = ({ handler }: ConfiguredHandler): HandlerReport[] =>
    reports.filter((report) => report.handler === describeHandler(handler));
  const isInGroup = ({ file, at }: Finding, { source, path }: ConfiguredHandler): boolean => {
    const { offset, length } = source.locate(path.slice(0, -2));
    return file === source.file && offset <= at.offset && at.offset < offset + length;
  };
  return findings.filter((finding) => {
    const { rule, severity, handler } = finding;
    if (severity === 'info') return false;
    if (handler?.event === event && reportsOn(handler).some(({ ran }) => ran)) return true;
    return (
      ABOUT_MATCHING.test(rule) && configured.some((each) => isInGroup(finding, each) && reportsOn(each).length > 0)
    );
  });
}

/** Sends one event through all the hooks of `site`, in place. */
export async function tryEvent(step: CaseEvent, site: Site, options: TryOptions = {}): Promise<Tried> {
  const scenario = { ...scenarioOf(step, [], site), contact: options.contact, skill: options.skill };
  const { event, fields } = scenario;
  if (step.cwd !== undefined && !statOf(String(fields.cwd))?.isDirectory()) {
    throw new UserError(`--cwd: ${fields.cwd} is not a folder. Name one that Claude could move to.`);
  }
  const outcome = await withScratch((scratch) => fire(scenario, withTrialData(site, scratch), options));
  outcome.notes.push(...inventedFields(event, step.payload).map((field) => describeInvented(event, field)));
  if (outcome.handlers.some(({ ran, handler }) => ran && onlyObserves(handler))) {
    outcome.notes.push('A hook with --observe only logs its decision. `hookwright list` does not count this trial.');
  }
  return { scenario, outcome, findings: await findingsOn(outcome, event, site) };
}
