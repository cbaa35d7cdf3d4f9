import type { ConfiguredHandler } from '../../../claude/config/model.ts';
import { EVENTS, isEventName } from '../../../claude/contract/events.ts';
import { describeHandler, type Handler } from '../../../claude/contract/handlers.ts';
import type { HandlerReport } from '../../../claude/contract/outcome.ts';
import { withPlainPython } from '../../../claude/contract/python-line.ts';
import { HTTP_PATH } from '../handler-mocks.ts';
import { type HookResponse, hookResponses } from '../output-stream.ts';
import { BACKGROUND, commandEndings, type Ending, isLabelOf, loggedFailure } from './debug-log.ts';
import type { Observation } from './observation.ts';

type Run = Partial<HandlerReport>;

const RAN = 'Claude Code ran it.';

function take<Item>(items: Item[], isWanted: (item: Item) => boolean): Item | undefined {
  const at = items.findIndex(isWanted);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}

export function failure(cause: string | undefined | false): Pick<HandlerReport, 'failed' | 'problems'> {
  if (!cause) return { failed: false, problems: [] };
  const line = cause
    .trim()
    .split('\n')[0]
    ?.replace(/http:\/\/127\.0\.0\.1:\d+\/http\//, '');
  return { failed: true, problems: [`Claude Code took this hook for broken: ${line}`] };
}

function causeOf(
  { label, exitCode, how }: Ending,
  response: HookResponse | undefined,
  seen: Observation,
): string | undefined {
  if (how === BACKGROUND) {
    if (!response) return undefined;
    return [0, 2].includes(response.exit_code ?? 1) ? undefined : `it exited with code ${response.exit_code}.`;
  }
  if (how === 'failed to start') return response?.stderr || 'it did not start.';
  if (how) return 'it timed out.';
  const record = seen.records.find(({ command }) => command?.replaceAll('␤', '\n') === label);
  // Where exit 2 can stop nothing, Claude Code shows it as an error by design.
  if (exitCode === 2 && !(isEventName(record?.hookEvent) && EVENTS[record.hookEvent].exit2.stops)) return undefined;
  // Valid output is applied whatever the exit code, and then Claude Code records a success.
  if (record) return record.type === 'hook_non_blocking_error' ? String(record.stderr) : undefined;
  if (exitCode === 0) return response?.outcome === 'error' ? response.stderr : loggedFailure(seen.log, label);
  return exitCode === 2 ? undefined : `it exited with code ${exitCode}.`;
}

/** The stream does not name its handlers, but reports them in the order of the log, and async ones last. */
function commandRuns(seen: Observation, responses: HookResponse[]): (Run & { handler: string })[] {
  const isLate = ({ how }: Ending): number => Number(how === BACKGROUND);
  const endings = commandEndings(seen.log).toSorted((a, b) => isLate(a) - isLate(b));
  const isHttp = ({ exit_code = 0 }: HookResponse): boolean => seen.deliveries.length > 0 && exit_code >= 200;
  return endings.map((ending) => {
    const response = take(responses, (each) => (ending.how ? !isHttp(each) : each.exit_code === ending.exitCode));
    return {
      handler: ending.label,
      ...failure(causeOf(ending, response, seen)),
      exitCode: isLate(ending) ? (response?.exit_code ?? null) : ending.exitCode,
      ms: ending.ms,
      ...(response && { stdout: response.stdout, stderr: response.stderr }),
    };
  });
}

function isFor(handler: Handler, to: string, received: string): boolean {
  if (handler.type === 'http')
    return to === new URL(`http://host${HTTP_PATH}${handler.url}`).href.replace(/^http:..host|#.*/g, '');
  if (handler.type === 'mcp_tool') return to === describeHandler(handler);
  return to === handler.type && received.includes(describeHandler(handler).split('$')[0]?.trim() ?? '');
}

/** The run of a handler that is not a command. `rest` are the responses not yet matched to a handler. */
function otherRun(
  handler: Handler,
  seen: Observation,
  received: string | undefined,
  rest: HookResponse[],
): Run | undefined {
  const isContacted = handler.type === 'http' && seen.log.includes(`Hooks: HTTP hook POST to ${handler.url}`);
  if (received === undefined && !isContacted) return undefined;
  if (handler.type === 'prompt' || handler.type === 'agent') return { received };
  const error = take(rest, ({ outcome }) => outcome !== 'success');
  return {
    received,
    ...failure(error ? error.stderr || 'it timed out.' : loggedFailure(seen.log, describeHandler(handler))),
  };
}

/** What Claude Code's own records say of each handler that is configured for the event, and of any other that ran. */
export function handlerReports(handlers: readonly ConfiguredHandler[], seen: Observation): HandlerReport[] {
  const deliveries = [...seen.deliveries];
  const responses = hookResponses(seen.stream);
  const commands = commandRuns(seen, responses);
  const runOf = (handler: Handler): Run | undefined => {
    if (handler.type === 'command')
      return take(commands, (run) => isLabelOf(withPlainPython(run.handler), describeHandler(handler)));
    const delivery = take(deliveries, ({ to, received }) => isFor(handler, to, received));
    return otherRun(handler, seen, delivery?.received, responses);
  };
  const isActive = ({ state }: ConfiguredHandler): number => Number(state.is === 'active');
  const runs = new Map(
    handlers.toSorted((a, b) => isActive(b) - isActive(a)).map((entry) => [entry, runOf(entry.handler)]),
  );
  const reports = handlers.map((entry): HandlerReport => {
    const { source, handler, state } = entry;
    const run = runs.get(entry);
    const whyNot = state.is === 'active' ? 'Claude Code did not select it: see its matcher and its if.' : state.why;
    return {
      source: source.file,
      type: handler.type,
      ran: run !== undefined,
      why: run ? RAN : whyNot,
      ...failure(false),
      ...run,
      handler: describeHandler(handler),
    };
  });
  const unlisted = commands.map(
    (run): HandlerReport => ({ type: 'command', ran: true, why: RAN, ...failure(false), ...run }),
  );
  return [...reports, ...unlisted];
}
