import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfiguration } from '../config/load.ts';
import type { Configuration } from '../config/model.ts';
import type { Site } from '../config/site.ts';
import { describeHandler, type Handler } from '../contract/handlers.ts';
import type { HandlerReport, Outcome } from '../contract/outcome.ts';
import { payloadOf } from '../contract/samples.ts';
import type { Scenario } from '../contract/scenario.ts';
import { withScratch, writeTree } from '../support/scratch.ts';
import { cautions, overridingRule } from './cautions.ts';
import { spoken } from './effect.ts';
import { interpret } from './interpret.ts';
import { ENV_FILE, type Launch, launchCommand } from './launch.ts';
import { hiddenFaults, launchFaults } from './launch-faults.ts';
import { merge } from './merge.ts';
import { type Selection, select } from './select.ts';
import { type Answered, askModel, callMcpTool, postHttp } from './stand-ins.ts';

interface Run extends Answered {
  selection: Selection;
  ms: number;
}

async function answer(handler: Handler, launch: Launch): Promise<Answered> {
  if (handler.type === 'http') return postHttp(handler, launch);
  if (handler.type === 'mcp_tool') return callMcpTool(handler, launch);
  if (handler.type !== 'command') return askModel(handler, launch);
  const ending = await launchCommand(handler, launch);
  const effect = interpret(ending, { event: launch.scenario.event, handler, payload: launch.payload });
  const faults = effect.failed ? launchFaults(handler, launch) : hiddenFaults(handler, ending);
  const isHeardLate = effect.isLate && effect.context.length > 0;
  return {
    effect: { ...effect, problems: [...faults, ...effect.problems] },
    ending,
    note: isHeardLate ? "An async hook's text reaches Claude only with a request made after the hook ends." : undefined,
  };
}

function reportOf({ configured: { source, handler }, runs, why, problem }: Selection, run?: Run): HandlerReport {
  return {
    source: source.file,
    type: handler.type,
    handler: describeHandler(handler),
    ran: runs,
    why,
    failed: run?.effect.failed ?? false,
    problems: run?.effect.problems ?? spoken(problem),
    ...(run?.ending && { exitCode: run.ending.exitCode, stdout: run.ending.stdout, stderr: run.ending.stderr }),
    ...(run && { ms: run.ms }),
    ...(run?.received !== undefined && { received: run.received }),
  };
}

function skippedFiles({ sources }: Configuration): string[] {
  return sources.flatMap(({ file, notLoaded }) =>
    notLoaded ? [`Skipped ${file}:${notLoaded.span.line}, as Claude Code does: ${notLoaded.reason}`] : [],
  );
}

/** Merges the runs, and adds to each the problems that show only beside the others and the permission rules. */
function weigh(runs: Run[], { scenario: { event }, payload, configuration }: Shared): ReturnType<typeof merge> {
  const effects = runs.map(({ effect }) => effect);
  const merged = merge(event, effects);
  const call = { ...payload, tool_input: merged.updatedInput ?? payload.tool_input };
  const rule = merged.verdict === 'approve' && event === 'PreToolUse' ? overridingRule(configuration, call) : undefined;
  for (const { effect, selection } of runs) {
    const others = effects.filter((other) => other !== effect);
    effect.problems.push(...cautions(effect, others, { event, handler: selection.configured.handler, payload }));
    if (rule && effect.verdict === 'approve') {
      effect.problems.push(
        `The ${rule.behaviour} rule ${rule.rule} in ${rule.source.file} overrides its "allow". Remove one of the two.`,
      );
    }
  }
  return rule ? { ...merged, verdict: 'none' } : merged;
}

type Shared = Omit<Launch, 'source' | 'scratch'>;

/** Starts the selected handlers together, and gives their runs in the order in which they finish. */
async function runAll(selections: Selection[], shared: Shared, folderOf: (at: number) => string): Promise<Run[]> {
  const runs: Run[] = [];
  await Promise.all(
    selections.map(async (selection, at) => {
      if (!selection.runs) return;
      const { handler, source } = selection.configured;
      const started = performance.now();
      const answered = await answer(handler, { ...shared, source, scratch: folderOf(at) });
      runs.push({ ...answered, selection, ms: Math.round(performance.now() - started) });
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
    const selections = select(configuration, scenario, payload);
    const folderOf = (at: number): string => join(scratch, String(at));
    const runs = await runAll(selections, shared, folderOf);
    const merged = weigh(runs, shared);
    const envFiles = selections.map((_, at) => join(folderOf(at), ENV_FILE)).filter((file) => existsSync(file));
    const envFile = envFiles.map((file) => readFileSync(file, 'utf8')).join('');
    const isUnseen = merged.updatedInput && runs.length > 1;
    const notes = spoken(
      ...skippedFiles(configuration),
      ...runs.map(({ note }) => note),
      isUnseen && 'A hook rewrote the input. The other hooks judged the original: none of them sees the rewrite.',
    );
    const runOf = new Map(runs.map((run) => [run.selection, run]));
    const handlers = selections.map((selection) => reportOf(selection, runOf.get(selection)));
    return { ...merged, ...(envFile && { envFile }), handlers, notes: [...new Set(notes)] };
  });
}
