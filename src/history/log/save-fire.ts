import { stepFrom } from '../../cases/case-from-run.ts';
import { targetOf } from '../../cases/save-case.ts';
import { type Saved, type SaveOptions, saveTo } from '../../cases/save-tried.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { UserError } from '../../support/user-error.ts';
import { asSent } from '../replay/calls.ts';
import type { Fire } from './fires.ts';
import { type KnownHook, UNKNOWN_HOOK } from './known-hooks.ts';

/** Keeps a fire's event as a case of its hook, or of the hook that `options.hook` names. */
export function saveFire(
  fire: Fire,
  known: readonly KnownHook[],
  configuration: Configuration,
  options: SaveOptions & { save: string; hook?: string },
): Promise<Saved[]> {
  const { site } = configuration;
  const { hook, save: name } = options;
  const chosen = known.find((each) => each.event === fire.event && (each.name === hook || each.hook === hook));
  const { configured } = (hook === undefined ? fire.identity : chosen) ?? {};
  if (!configured) {
    const isUnnamed = hook === undefined && fire.identity.hook === UNKNOWN_HOOK;
    const why = isUnnamed
      ? 'Claude Code did not record which hook it was'
      : `${hook ?? fire.identity.hook} does not run at ${fire.event} here now`;
    throw new UserError(`Nothing was saved: ${why}. Name the hook with --hook, as \`hookwright list\` shows it.`);
  }
  const { call, prompt, cwd = site.projectDir } = fire;
  const fields = {
    cwd,
    ...(call && { tool_name: call.tool, tool_input: asSent(call.input, cwd, site) }),
    ...(prompt && { prompt }),
  };
  const step = stepFrom({ event: configured.event, fields }, site);
  return saveTo([[targetOf(configured, configuration, name), { name, step }]], configuration, options);
}
