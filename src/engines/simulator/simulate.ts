import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Source } from '../../claude/config/model.ts';
import { allHandlers } from '../../claude/config/module-index.ts';
import type { Site } from '../../claude/config/site.ts';
import { describeHandler, type Handler } from '../../claude/contract/handlers.ts';
import type { HandlerReport, Outcome } from '../../claude/contract/outcome.ts';
import { payloadOf } from '../../claude/contract/samples.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { nonEmpty, unlessReported } from './effect.ts';
import { unwatchedNote } from './file-watcher.ts';
import { moduleFailure, moduleHookOf, unsimulatedModules } from './in-process.ts';
import { interpret } from './interpret.ts';
import { ENV_FILE, firingOf, type HandlerStart, launchCommand } from './launch.ts';
import { type Merged, mergeWithRules, restricted } from './merge.ts';
import { withWorktreeChecked } from './raw-output.ts';
import { riskyAnswers } from './risky-answers.ts';
import { asBashCall, type Selection, select, unsupportedEffects } from './select.ts';
import { askModel, callMcpTool, type HandlerAnswer, postHttp } from './stand-ins.ts';

interface HandlerRun extends HandlerAnswer {
  selection: Selection;
  ms: number;
}

type Shared = Omit<HandlerStart, 'source' | 'scratch'>;

async function runHandler(handler: Handler, launch: HandlerStart): Promise<HandlerAnswer> {
  if (handler.type === 'http') return postHttp(handler, launch);
  if (handler.type === 'mcp_tool') return callMcpTool(handler, launch);
  if (handler.type !== 'command') return askModel(handler, launch);
  const ending = await launchCommand(handler, launch);
  const effect = interpret(ending, firingOf(handler, launch));
  if (moduleHookOf(handler, launch.configuration)) return { effect: moduleFailure(ending) ?? effect, ending };
  const note = "An async hook's text reaches Claude only with a request made after the hook ends.";
  return { effect, ending, note: effect.isLate && effect.context.length > 0 ? note : undefined };
}

const NEVER_RUNS = ['unknown-tool', 'unknown-matcher-value', 'unsupported-handler-type'];

function reportOf(
  { configured: { source, handler, inModule }, runs, why, problem }: Selection,
  { event, isReported }: Scenario,
  run?: HandlerRun,
): HandlerReport {
  return {
    source: source.file,
    type: inModule ? 'module' : handler.type,
    handler: describeHandler(handler),
    ran: runs,
    why,
    failed: run?.effect.failed ?? false,
    problems:
      run?.effect.problems ?? nonEmpty(problem && unlessReported({ event, handler, isReported }, NEVER_RUNS, problem)),
    ...(run?.ending && { exitCode: run.ending.exitCode, stdout: run.ending.stdout, stderr: run.ending.stderr }),
    ...(run && { ms: run.ms }),
    ...(run?.received !== undefined && { received: run.received }),
  };
}

function skippedIn({ file, notLoaded, faults, locate }: Source): string[] {
  if (notLoaded) {
    const advice = faults.find(({ skips }) => skips !== 'entry')?.advice ?? '';
    return [`Skipped ${file}:${notLoaded.span.line}, as Claude Code does: ${notLoaded.reason}. ${advice}`];
  }
  return faults.map(
    ({ cause, advice, path, span = locate(path) }) =>
      `Skipped the entry at ${file}:${span.line}, as Claude Code does: ${cause}. ${advice}`,
  );
}

const needsTrust = ({ configured: { source } }: Selection, { configDir }: Site): boolean =>
  source.kind === 'agent' && !source.file.startsWith(join(configDir, 'agents'));

/** Starts the selected handlers together, and gives their runs in the order in which they finish. */
async function runAll(
  selections: Selection[],
  shared: Shared,
  folderOf: (at: number) => string,
): Promise<HandlerRun[]> {
  const runs: HandlerRun[] = [];
  await Promise.all(
    selections.map(async (selection, at) => {
      if (!selection.runs) return;
      const { handler, source } = selection.configured;
      const started = performance.now();
      const payload = selection.seesMonitorAsBash ? asBashCall(shared.payload) : shared.payload;
      const answered = await runHandler(handler, { ...shared, payload, source, scratch: folderOf(at) });
      const checked = withWorktreeChecked(answered.effect, shared.configuration.site.projectDir);
      const effect = restricted(checked, selection);
      runs.push({ ...answered, effect, selection, ms: Math.round(performance.now() - started) });
    }),
  );
  return runs;
}

/** Merges the runs, and adds to each the problems that show only beside the others and the permission rules. */
function mergeRuns(runs: HandlerRun[], selections: Selection[], { scenario, payload, configuration }: Shared): Merged {
  const { event, isReported } = scenario;
  // Of several WorktreeCreate hooks, the first one in the configuration that gives a path is used.
  const inOrder = selections.map((selection) => runs.find((run) => run.selection === selection)?.effect);
  const taken = inOrder.find((effect) => effect?.worktreePath);
  const effects = taken ? [taken] : [...runs.map(({ effect }) => effect), ...unsupportedEffects(event, selections)];
  const { merged, overridden } = mergeWithRules(effects, { event, payload }, configuration);
  for (const { effect, selection } of runs) {
    const firing = { event, handler: selection.configured.handler, payload, isReported };
    const others = effects.filter((other) => other !== effect);
    effect.problems.push(...riskyAnswers(effect, others, firing));
    if (overridden?.verdict !== effect.verdict) continue;
    const { behaviour, rule, source } = overridden.rule;
    const problem = `The ${behaviour} rule ${rule} in ${source.file} overrides its answer. Remove one of the two.`;
    effect.problems.push(...nonEmpty(unlessReported(firing, 'allow-overridden', problem)));
  }
  return merged;
}

/** Fires one event at the hooks that a session at `site` would have. The hooks really run; the action never does. */
export function simulate(scenario: Scenario, site: Site): Promise<Outcome> {
  return withScratch(async (scratch) => {
    const configuration = loadConfiguration(site);
    writeTree(scratch, { 'transcript.jsonl': '' });
    const payload = payloadOf(scenario, { ...site, transcriptPath: join(scratch, 'transcript.jsonl') });
    const shared = { scenario, payload, configuration };
    const selections = select({ ...configuration, handlers: allHandlers(configuration) }, scenario, payload);
    const folderOf = (at: number): string => join(scratch, String(at));
    const runs = await runAll(selections, shared, folderOf);
    const merged = mergeRuns(runs, selections, shared);
    const envFiles = selections.map((_, at) => join(folderOf(at), ENV_FILE)).filter((file) => existsSync(file));
    const envFile = envFiles.map((file) => readFileSync(file, 'utf8')).join('');
    const isUnseen = merged.updatedInput && runs.length > 1;
    const unsimulated = unsimulatedModules(configuration);
    const notes = nonEmpty(
      ...unsimulated.notes,
      ...configuration.sources.flatMap(skippedIn),
      ...runs.map(({ note }) => note),
      runs.some(({ selection }) => needsTrust(selection, site)) &&
        "Claude Code runs the hooks of a project's agent only once the folder is trusted, and -p does not trust it.",
      unwatchedNote(configuration.handlers, payload),
      isUnseen && 'A hook rewrote the input. The other hooks judged the original: none of them sees the rewrite.',
    );
    const runOf = new Map(runs.map((run) => [run.selection, run]));
    const handlers = [
      ...selections.map((selection) => reportOf(selection, scenario, runOf.get(selection))),
      ...unsimulated.reports,
    ];
    return { ...merged, ...(envFile && { envFile }), handlers, notes: [...new Set(notes)] };
  });
}
