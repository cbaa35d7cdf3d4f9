import { loadConfiguration } from '../../claude/config/load.ts';
import { machinePolicy } from '../../claude/config/managed.ts';
import type { Site } from '../../claude/config/site.ts';
import { firedEvent } from '../../claude/contract/event-traits.ts';
import type { Outcome, Skipped } from '../../claude/contract/outcome.ts';
import { payloadOf } from '../../claude/contract/samples.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { withScratch } from '../../support/scratch.ts';
import { DRIVERS } from './drivers/index.ts';
import type { Host } from './find-host.ts';
import { agentNamed, skillNamed } from './frontmatter-hooks.ts';
import { outcomeOf } from './observe/outcome.ts';
import { refuseRiskyPolicy } from './scratch-config/policy.ts';
import { runScriptedSession } from './session-run.ts';
import { skipReasonAfter, skipReasonBefore } from './skip-reasons.ts';

/**
 * Fires a scenario in the real Claude Code, with the hooks of `site`. It never runs the scenario's tool call and
 * reaches no model or service; where it cannot be sure of that, it throws a UserError. See docs/real-host.md.
 */
export function runOnHost(scenario: Scenario, site: Site, host: Host): Promise<Outcome | Skipped> {
  return withScratch(async (scratch) => {
    const wanted = payloadOf(scenario, { projectDir: site.projectDir, transcriptPath: '' });
    const plan = DRIVERS[scenario.event]({ wanted, scratch });
    if ('skipped' in plan) return plan;
    const configuration = loadConfiguration(site);
    const handlers = configuration.handlers.filter((each) => firedEvent(each) === scenario.event);
    const skill = skillNamed(configuration, scenario.skill);
    const agent = agentNamed(configuration, wanted.agent_type);
    const config = { host, scenario, configuration, handlers, skill, agent, wanted, plan, scratch };
    const blocked = skipReasonBefore(config);
    if (blocked) return { skipped: blocked };
    for (const { value, file } of machinePolicy(site)) refuseRiskyPolicy(Object(value), file);
    const run = await runScriptedSession(config);
    const skipped = skipReasonAfter(config, run);
    return skipped ? { skipped } : outcomeOf(config, run);
  });
}
