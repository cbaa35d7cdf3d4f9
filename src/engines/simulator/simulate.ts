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
import { curbed } from './curbed.ts';
import { nonEmpty } from './effect.ts';
import { moduleFailure, moduleHookOf, unsimulatedModules } from './in-process.ts';
import { interpret } from './interpret.ts';
import { ENV_FILE, type HandlerStart, launchCommand } from './launch.ts';
import { hiddenFaults, launchFaults } from './launch-faults.ts';
import { asBashCall, type Selection, select } from './select.ts';
import { silenceCauses } from './silence.ts';
import { type Answered, askModel, callMcpTool, postHttp } from './stand-ins.ts';
import { unwatchedNote } from './watcher.ts';
import { type HandlerRun, type Shared, weigh } from './weigh.ts';
import { withWorktreeChecked } from './worktree.ts';

async function answer(handler: Handler, launch: HandlerStart): Promise<Answered> {
  if (handler.type === 'http') return postHttp(handler, launch);
  if (handler.type === 'mcp_tool') return callMcpTool(handler, launch);
  if (handler.type !== 'command') return askModel(handler, launch);
  const ending = await launchCommand(handler, launch);
  const { scenario, payload, source } = launch;
  const effect = interpret(ending, { event: scenario.event, handler, payload, inPlugin: source.kind === 'plugin' });
  if (moduleHookOf(handler, launch.configuration)) return { effect: moduleFailure(ending) ?? effect, ending };
  const faults = effect.failed ? launchFaults(handler, launch) : hiddenFaults(handler, ending);
  const isSilent = effect.failed || (ending.exitCode === 0 && !ending.stdout.trim());
  if (isSilent) faults.push(...silenceCauses(handler, ending, launch));
  const isHeardLate = effect.isLate && effect.context.length > 0;
  return {
    effect: { ...effect, problems: [...faults, ...effect.problems] },
    ending,
    note: isHeardLate ? "An async hook's text reaches Claude only with a request made after the hook ends." : undefined,
  };
}

function reportOf(
  { configured: { source, handler, inModule }, runs, why, problem }: Selection,
  run?: HandlerRun,
): HandlerReport {
  return {
    source: source.file,
    type: inModule ? 'module' : handler.type,
    handler: describeHandler(handler),
    ran: runs,
    why,
    failed: run?.effect.failed ?? false,
    problems: run?.effect.problems ?? nonEmpty(problem),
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
      const payload = selection.isBorrowed ? asBashCall(shared.payload) : shared.payload;
      const answered = await answer(handler, { ...shared, payload, source, scratch: folderOf(at) });
      const checked = withWorktreeChecked(answered.effect, shared.configuration.site.projectDir);
      const effect = curbed(checked, selection);
      runs.push({ ...answered, effect, selection, ms: Math.round(performance.now() - started) });
    }),
  );
  return runs;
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
    const merged = weigh(runs, selections, shared);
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
      ...selections.map((selection) => reportOf(selection, runOf.get(selection))),
      ...unsimulated.reports,
    ];
    return { ...merged, ...(envFile && { envFile }), handlers, notes: [...new Set(notes)] };
  });
}
