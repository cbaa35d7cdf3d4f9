import { needsOf } from '../../analysis/required-programs.ts';
import { configurationAt } from '../../claude/config/discover.ts';
import type { Configuration } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { validate } from '../../validate/validate.ts';
import { agentChecks } from './agent-checks.ts';
import type { Check } from './check.ts';
import { hostChecks } from './claude-code-checks.ts';
import { gitChecks } from './git-checks.ts';
import { historyChecks } from './history-checks.ts';
import { fileChecks, folderChecks, policyChecks } from './loading-checks.ts';
import { moduleChecks, sharedFilesOf } from './module-checks.ts';
import { programChecks } from './program-checks.ts';
import { recordChecks } from './record-checks.ts';
import { hookChecks, scriptChecks } from './validate-checks.ts';

/** Whether this machine can run the hooks at `site`. It starts only git, the agents and trial guards of its own. */
export async function diagnose(site: Site): Promise<(Check & { check: string })[]> {
  const all = configurationAt(site);
  const loaded: Configuration = {
    ...all,
    sources: all.sources.filter(({ notLoaded }) => !notLoaded),
    handlers: all.handlers.filter(({ state }) => state.is !== 'not-loaded'),
  };
  const needs = needsOf(loaded);
  const scripts = [
    ...needs.flatMap(({ handler: { source }, scripts }) => scripts.map((script) => ({ ...script, source }))),
    ...all.modules.flatMap((module) =>
      sharedFilesOf(module).map((file) => ({ file, direct: false, source: module.source })),
    ),
  ];
  const { findings } = await validate({ site });
  const files = fileChecks(all);
  const hasHooks = loaded.handlers.length + all.modules.length > 0;
  const reported = files.filter(({ status }) => status === 'problem').map(({ file }) => file);
  const bySubject = {
    host: await hostChecks(loaded),
    folder: folderChecks(all),
    files,
    policy: policyChecks(all),
    programs: hasHooks ? programChecks(loaded, needs) : [],
    scripts: hasHooks ? scriptChecks(site, findings, scripts.length > 0) : [],
    git: hasHooks ? gitChecks(loaded, scripts) : [],
    modules: await moduleChecks(site),
    hooks: [...recordChecks(all), ...hookChecks(findings, reported)],
    agents: await agentChecks(site),
    history: hasHooks ? historyChecks(all) : [],
  };
  return Object.entries(bySubject).flatMap(([check, results]) => results.map((result) => ({ check, ...result })));
}
