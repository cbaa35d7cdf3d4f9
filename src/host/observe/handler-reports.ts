import type { ConfiguredHandler } from '../../config/model.ts';
import { describeHandler, type Handler } from '../../contract/handlers.ts';
import type { HandlerReport } from '../../contract/outcome.ts';
import { HTTP_PATH } from '../handler-stand-ins.ts';
import { type HookResponse, hookResponses } from '../stream.ts';
import type { Observation } from './observation.ts';

/** The debug log is the one place where the host names every command that it ran, on every event. */
const ENDING =
  /^(?:Hooks: )?\S+ \[(.*)\] (?:(?:finished|completed) with status (\d+)|(failed to start|timed out|cancelled|moved to the background))(?:[^(]*\((\d+)ms\))?$/s;

interface Ending {
  command: string;
  exitCode: number | null;
  /** How it ended, if not with an exit code. */
  how?: string;
  ms?: number;
}

export function commandEndings(debugLog: string): Ending[] {
  return debugLog.split('\n').flatMap((line) => {
    const entry = line.replace(/^\S+ \[\w+\] /, '');
    // An entry of several lines is written as a JSON string.
    const [, command, code, how, ms] = ENDING.exec(/^".*"$/.test(entry) ? unquoted(entry) : entry) ?? [];
    if (command === undefined) return [];
    return [{ command, exitCode: code ? Number(code) : null, how, ms: ms ? Number(ms) : undefined }];
  });
}

function unquoted(entry: string): string {
  try {
    return JSON.parse(entry);
  } catch {
    return entry;
  }
}

function take<Item>(items: Item[], isWanted: (item: Item) => boolean): Item | undefined {
  const at = items.findIndex(isWanted);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}

const firstLine = (text: string): string => text.trim().split('\n')[0] ?? '';

type Run = Partial<HandlerReport>;

function commandRun(ending: Ending, responses: HookResponse[], { records }: Observation): Run {
  const { command, exitCode, how, ms } = ending;
  const record = records.find((entry) => entry.command?.replaceAll('␤', '\n') === command);
  const response = take(responses, ({ exit_code, stdout }) =>
    record ? exit_code === exitCode && stdout === record.stdout : exit_code === exitCode && exitCode !== 0,
  );
  const isRejected = record?.type === 'hook_non_blocking_error' && exitCode !== 2;
  const isBroken = how ? !how.includes('background') : !record && exitCode !== 0 && exitCode !== 2;
  const cause = how ? `It ${how}` : isRejected ? firstLine(String(record.stderr)) : `It exited with code ${exitCode}`;
  const failed = isRejected || isBroken;
  const problems = failed ? [`Claude Code took this hook for broken: ${cause}`] : [];
  return { failed, problems, exitCode, ms, stdout: response?.stdout ?? '', stderr: response?.stderr ?? '' };
}

function isFor(handler: Handler, to: string, received: string): boolean {
  if (handler.type === 'http')
    return to === new URL(`http://host${HTTP_PATH}${handler.url}`).href.replace(/^http:..host|#.*/g, '');
  if (handler.type === 'mcp_tool') return to === describeHandler(handler);
  return to === handler.type && received.includes(describeHandler(handler).split('$')[0] ?? '');
}

/** What the host's own records say of each handler that is configured for the event. */
export function handlerReports(handlers: readonly ConfiguredHandler[], seen: Observation): HandlerReport[] {
  const endings = commandEndings(seen.debugLog);
  const deliveries = [...seen.deliveries];
  const responses = hookResponses(seen.stream);
  const runOf = (handler: Handler): Run | undefined => {
    if (handler.type === 'command') {
      const ending = take(endings, ({ command }) => command === describeHandler(handler));
      return ending && commandRun(ending, responses, seen);
    }
    const delivery = take(deliveries, ({ to, received }) => isFor(handler, to, received));
    if (!delivery) return undefined;
    const error = seen.records.find(({ type, command }) => type === 'hook_non_blocking_error' && command === undefined);
    const problems =
      error && handler.type !== 'prompt' && handler.type !== 'agent'
        ? [`Claude Code took this hook for broken: ${firstLine(String(error.stderr))}`]
        : [];
    return { received: delivery.received, failed: problems.length > 0, problems };
  };
  const isActive = ({ state }: ConfiguredHandler): number => Number(state.is === 'active');
  const runs = new Map(
    handlers.toSorted((a, b) => isActive(b) - isActive(a)).map((entry) => [entry, runOf(entry.handler)]),
  );
  const reports = handlers.map((entry): HandlerReport => {
    const { source, handler, state } = entry;
    const run = runs.get(entry);
    const whyNot = state.is === 'active' ? 'Claude Code did not select it: see its matcher and `if`.' : state.why;
    const why = run ? 'Claude Code ran it.' : whyNot;
    return {
      source: source.file,
      type: handler.type,
      handler: describeHandler(handler),
      ran: run !== undefined,
      why,
      failed: false,
      problems: [],
      ...run,
    };
  });
  const unlisted = endings.map(
    (ending): HandlerReport => ({
      type: 'command',
      handler: ending.command,
      ran: true,
      why: 'Claude Code ran it.',
      failed: false,
      problems: [],
      ...commandRun(ending, responses, seen),
    }),
  );
  return [...reports, ...unlisted];
}
