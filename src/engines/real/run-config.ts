import type { Configuration, ConfiguredHandler, Source } from '../../claude/config/model.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import type { JsonObject } from '../../support/json.ts';
import type { EventPlan } from './drivers/driver.ts';
import type { Host } from './find-host.ts';

/** Everything that is known about a run before Claude Code starts. */
export interface RunConfig {
  host: Host;
  scenario: Scenario;
  configuration: Configuration;
  /** Those configured for the event, whatever their state. */
  handlers: readonly ConfiguredHandler[];
  /** The files of the scenario's skill and agent, if they have hooks. */
  skill?: Source;
  agent?: Source;
  /** The payload that hooks should get. */
  wanted: JsonObject;
  plan: EventPlan;
  /** The run's temporary folder. */
  scratch: string;
}
