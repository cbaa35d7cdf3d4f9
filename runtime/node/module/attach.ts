// Runs hooks inside Claude Code, as a plugin module. runHook does the same for a process.
import { matcherSubject, matches } from '../../../src/claude/contract/matcher.ts';
import type { EventName, Payload } from '../../../src/claude/contract/payloads.ts';
import type { Hook } from '../hook.ts';
import { answerToFailure } from '../on-failure.ts';
import { checkPayload } from '../payload.ts';
import { changesBy, runBody, withoutRewrite } from '../run-body.ts';
import type { Engine, Fields, Next, On, Result } from './claude-code-api.ts';
import { type Questions, readSession, withPlace } from './place-from-api.ts';
import { merged, objection, resultOf } from './results.ts';

/** A hook's registration: the equivalent of an entry in a settings file. */
export interface Entry {
  hook: Hook;
  event: EventName;
  matcher?: string;
}

interface HookCall extends Entry {
  payload: Fields;
  /** Whether it is a Bash hook that sees a Monitor command, which it cannot rewrite. */
  isMonitorCall?: true;
}

let entries: readonly Entry[] = [];

/** Before a tool call Claude Code gives a module the call alone, with the tool's arguments beside its name. */
function payloadOf(event: EventName, e: Fields): Fields {
  if (event !== 'PreToolUse') return e;
  const { tool, tool_use_id, ...input } = e;
  return { hook_event_name: event, tool_name: tool, tool_input: input, tool_use_id };
}

/** The entries for each event and subject, since a session repeats a few of them. */
const matched = new Map<string, Entry[]>();

function entriesFor(event: EventName, subject: string | undefined): Entry[] {
  const key = `${event} ${subject}`;
  const found =
    matched.get(key) ?? entries.filter((each) => each.event === event && matches(each.matcher, event, subject));
  matched.set(key, found);
  return found;
}

function matchingHooks(e: Fields, name: string): HookCall[] {
  const event = name.replace('classic.', '') as EventName;
  const payload = payloadOf(event, e);
  const own = entriesFor(event, matcherSubject(event, payload));
  const calls = own.map((entry) => ({ ...entry, payload }));
  if (e.tool !== 'Monitor' || typeof e.command !== 'string') return calls;
  const asBash = { ...payload, tool_name: 'Bash', tool_input: { command: e.command, description: e.description } };
  const forBash = entriesFor(event, 'Bash').filter((entry) => !own.includes(entry));
  return [...calls, ...forBash.map((entry): HookCall => ({ ...entry, payload: asBash, isMonitorCall: true }))];
}

function failed($: Engine, { hook, event, payload }: HookCall, error: unknown): Result | undefined {
  const { exitCode, stderr } = answerToFailure(hook, error, payload as Partial<Payload> as Payload);
  try {
    $.ui.log(stderr.trim());
  } catch {
    // A guard must block even where it cannot say why.
  }
  return exitCode === 2 ? objection(event, stderr.trim()) : undefined;
}

/** Whether a deny or ask rule of any source names the call, by Claude Code's own matching. */
async function matchesPermissionRule($: Engine, { tool_name: tool, tool_input: input }: Fields): Promise<boolean> {
  const { decision, rule = '' } = await $.tool.check({ tool, input });
  // A rule with no pattern holds for the rewritten call as well.
  return decision === 'deny' || (decision === 'ask' && rule.includes('('));
}

async function runOne($: Engine, call: HookCall, questions: Questions): Promise<Result | undefined> {
  const { hook, event, payload: given, isMonitorCall } = call;
  try {
    const checked = checkPayload(given);
    const cwd = event === 'PreToolUse' ? undefined : checked.cwd;
    const decisions = await withPlace($, cwd, questions, (place) =>
      runBody(hook, { ...checked, cwd: place.cwd }, place),
    );
    const mustNotRewrite =
      decisions.some((each) => changesBy(each, checked)) && (isMonitorCall || (await matchesPermissionRule($, given)));
    return resultOf(hook.name, checked, mustNotRewrite ? withoutRewrite(decisions) : decisions);
  } catch (error) {
    return failed($, call, error);
  }
}

/** Runs our hooks and, in parallel, everyone else's (`next`), whatever ours decide. Command hooks run like that too. */
async function answer($: Engine, e: Fields, next: Next): Promise<Result> {
  const questions: Questions = new Map();
  const [others, ...own] = await Promise.all([
    next(e),
    ...matchingHooks(e, next.event).map((each) => runOne($, each, questions)),
  ]);
  return merged(
    own.filter((result) => result !== undefined),
    others,
  );
}

/** Claude Code skips a module that times out, crashes its worker or answers wrongly, unless this answers for it. */
function answerOnError($: Engine, e: Fields, next: Next): Result | undefined {
  const cause = next.error?.message ?? 'it did not decide in time';
  const results = matchingHooks(e, next.event).map((call) => failed($, call, cause));
  return results.find((result) => result !== undefined);
}

async function prepare($: Engine, e: Fields, next: Next): Promise<Result> {
  await readSession($).catch(() => {});
  return next(e);
}

/** Registers hooks with Claude Code. Call it once, from the module's `register`. */
export function attach(on: On, wanted: readonly Entry[]): void {
  entries = wanted;
  matched.clear();
  const has = (event: EventName): boolean => wanted.some((entry) => entry.event === event);
  if (wanted.length > 0) on('session.start', prepare);
  if (has('PreToolUse')) on('classic.PreToolUse', answer).catch(answerOnError);
  if (has('PostToolUse')) on('classic.PostToolUse', answer).catch(answerOnError);
  if (has('PostToolUseFailure')) on('classic.PostToolUseFailure', answer).catch(answerOnError);
  if (has('UserPromptSubmit')) on('classic.UserPromptSubmit', answer).catch(answerOnError);
  if (has('SessionStart')) on('classic.SessionStart', answer).catch(answerOnError);
  if (has('SubagentStart')) on('classic.SubagentStart', answer).catch(answerOnError);
  if (has('SubagentStop')) on('classic.SubagentStop', answer).catch(answerOnError);
  if (has('Stop')) on('classic.Stop', answer).catch(answerOnError);
}
