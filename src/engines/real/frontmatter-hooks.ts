import type { Configuration, Source } from '../../claude/config/model.ts';
import { nameOnDisk } from '../../claude/config/source.ts';
import { type DriverSession, runSetup } from './drivers/driver.ts';
import { fieldsOf } from './scratch-config/settings.ts';

function dormantSources({ handlers }: Configuration, kind: Source['kind']): Source[] {
  return handlers
    .filter(({ source, state }) => source.kind === kind && state.is === 'dormant')
    .map(({ source }) => source);
}

export function skillNamed(configuration: Configuration, name: string | undefined): Source | undefined {
  if (name === undefined) return undefined;
  return dormantSources(configuration, 'skill').find((source) =>
    [fieldsOf(source).name, nameOnDisk(source)].includes(name),
  );
}

/** A project's agent takes precedence over a user's agent of the same name. */
export function agentNamed(configuration: Configuration, name: unknown): Source | undefined {
  return name ? dormantSources(configuration, 'agent').findLast((source) => fieldsOf(source).name === name) : undefined;
}

/** Invokes a skill, which activates its hooks. The run's settings keep its inline commands from running. */
export function invokeSkill(session: DriverSession, source: Source): Promise<void> {
  const skill = nameOnDisk(source);
  if (fieldsOf(source)['user-invocable'] !== false) return session.turn(`/${skill}`);
  return runSetup(session, { tool: 'Skill', input: { skill } });
}
