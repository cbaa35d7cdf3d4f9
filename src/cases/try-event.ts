import { loadConfiguration } from '../claude/config/load.ts';
import { allHandlers } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import { firedEvent } from '../claude/contract/event-traits.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import type { Outcome } from '../claude/contract/outcome.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { requireHost } from '../engines/real/find-host.ts';
import { runOnHost } from '../engines/real/run-on-host.ts';
import { simulate } from '../engines/simulator/simulate.ts';
import { withTrialData } from '../engines/simulator/trial-data.ts';
import { withScratch } from '../support/scratch.ts';
import { UserError } from '../support/user-error.ts';
import type { Finding } from '../validate/finding.ts';
import type { CaseEvent } from './case-schema.ts';
import { scenarioOf } from './case-to-scenario.ts';
import { concerns, findingsAbout, isAboutMatching, reportedIn } from './diagnose.ts';
import { onlyObserves } from './hook-under-test.ts';
import { statOf } from './paths.ts';
import { describeInvented, inventedFields } from './payload-file.ts';

export interface TryOptions extends Pick<Scenario, 'contact' | 'skill'> {
  host?: boolean;
}

export interface Tried {
  scenario: Scenario;
  outcome: Outcome;
  findings: Finding[];
}

async function fire(scenario: Scenario, site: Site, { host }: TryOptions): Promise<Outcome> {
  if (!host) return simulate(scenario, site);
  const outcome = await runOnHost(scenario, site, requireHost(site.env));
  if ('skipped' in outcome) throw new UserError(`${outcome.skipped} Leave out --host to use the simulator.`);
  return outcome;
}

/** Sends one event through all the hooks of `site`, in place. */
export async function tryEvent(step: CaseEvent, site: Site, options: TryOptions = {}): Promise<Tried> {
  const scenario = { ...scenarioOf(step, [], site), contact: options.contact, skill: options.skill };
  const { event, fields } = scenario;
  if (step.cwd !== undefined && !statOf(String(fields.cwd))?.isDirectory()) {
    throw new UserError(`--cwd: ${fields.cwd} is not a folder. Name one that Claude could move to.`);
  }
  const configuration = loadConfiguration(site);
  const handlers = allHandlers(configuration).filter((each) => firedEvent(each) === event);
  const found = await findingsAbout(handlers, configuration);
  const diagnosed = { ...scenario, isReported: reportedIn(found, handlers) };
  const outcome = await withScratch((scratch) => fire(diagnosed, withTrialData(site, scratch), options));
  outcome.notes.push(...inventedFields(event, step.payload).map((field) => describeInvented(event, field)));
  if (outcome.handlers.some(({ ran, handler }) => ran && onlyObserves(handler))) {
    outcome.notes.push('A hook with --observe only logs its decision. `hookwright list` does not count this trial.');
  }
  const ran = handlers.filter(({ handler }) =>
    outcome.handlers.some((report) => report.ran && report.handler === describeHandler(handler)),
  );
  const findings = found.filter((finding) => isAboutMatching(finding) || ran.some((each) => concerns(finding, each)));
  return { scenario, outcome, findings };
}
