// What Claude Code writes into a transcript about hooks. No two kinds of fire are recorded alike:
// docs/log.md has the table, and tests/cli/log.test.ts proves it on the real program.

import { blocksOf, type Entry } from '../../../runtime/node/transcript-reader.ts';
import { crashIn } from '../../cases/crashes.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { neverStarted } from '../../engines/simulator/stderr-causes.ts';
import { isObject, parseObject } from '../../support/json.ts';

export const RESULTS = ['blocked', 'asked', 'failed', 'timed-out', 'ok'] as const;
export type Result = (typeof RESULTS)[number];

/** One run of a hook, as far as the transcript tells. Its texts are not yet redacted. */
export interface Run {
  event: string;
  result: Result;
  /** The handler's command line, address, prompt or status message. */
  label?: string;
  /** The name with which one of Hookwright's hooks ended its reason. */
  signature?: string;
  /** What the event's matchers were tested against. */
  subject?: string;
  durationMs?: number;
  timeoutMs?: number;
  reason?: string;
  /** For a failure or a timeout: it stopped the action too. */
  blocked?: true;
  background?: true;
  toolUseId?: string;
  prompt?: string;
}

const SIGNATURE = /\s*\(hook: ([\w-]+)\)\s*$/;
const FROM_PLUGIN = /\n\nThis hook comes from the \S+ plugin\.$/;
const ON_FAILURE = /^(failed|timed out)[^\n]*?; blocking because onFailure is "block"\s*/;
const REFUSED_CALL = /^(\w+):\S+ hook error: /;
const REFUSED_BY_MODULE = /^Permission to use \S+ denied by plugins? [^:]+: /;
const REFUSED_PROMPT = /^(\w+) operation blocked by hook:\n(.*?)(?:\n\nOriginal prompt: (.*))?$/s;
const FEEDBACK = /^(\w+) hook feedback:\n(.*)$/s;

const textOr = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
const numberOr = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** A reason without the name that Hookwright's hooks end it with. */
export const unsigned = (reason: string): string => reason.replace(SIGNATURE, '');

/** Reads the runs in one transcript, from its entries in order. */
export class RunReader {
  readonly #labels: readonly string[];
  /** A block that was told to Claude. If the hook answered in JSON, the next entry repeats it and names the hook. */
  #feedback?: { entry: Entry; run: Run; text: string };
  /** The hooks whose runs are known before the summary of this stop lists them again. */
  readonly #reported = new Set<string | undefined>();
  /** The call that a PermissionRequest hook has just denied. */
  #denied: unknown;

  /** `labels` are those of the configured handlers, since a command can itself hold `]: `. */
  constructor(labels: readonly string[]) {
    this.#labels = labels;
  }

  /** Each run with the entry that records it. */
  read(entry: Entry): { entry: Entry; run: Run }[] {
    const { type, attachment } = entry;
    if (type !== 'user' && type !== 'system' && type !== 'attachment') return [];
    const isRepeat = this.#feedback?.text === Object(Object(attachment).blockingError).blockingError;
    const held = this.flush();
    const runs =
      type === 'user'
        ? this.#inMessage(entry)
        : type === 'system'
          ? this.#inNotice(entry)
          : this.#inAttachment(Object(attachment));
    if (type === 'attachment')
      for (const { event, label } of runs) if (hasTrait(event, 'beforeStop')) this.#reported.add(label);
    return [...(isRepeat ? [] : held), ...runs.map((run) => ({ entry, run }))];
  }

  /** What still waited for a further entry. */
  flush(): { entry: Entry; run: Run }[] {
    const held = this.#feedback;
    this.#feedback = undefined;
    return held ? [held] : [];
  }

  /** A block's text is `[LABEL]: STDERR` after exit 2, and the bare reason after an answer in JSON. */
  #block(said: string): Omit<Run, 'event'> {
    const text = said.replace(FROM_PLUGIN, '');
    const label = this.#labels.find((each) => text.startsWith(`[${each}]: `)) ?? /^\[(.+?)\]: /s.exec(text)?.[1];
    const rest = (label === undefined ? text : text.slice(label.length + 4)).trim();
    const signature = SIGNATURE.exec(rest.slice(-200))?.[1];
    if (signature) return { result: 'blocked', signature, reason: unsigned(text) };
    const [notice = '', how] = ON_FAILURE.exec(rest) ?? [];
    const reason = rest.slice(notice.length);
    // An interpreter that cannot start the script exits 2 as well.
    const isBroken =
      how || crashIn(reason) || neverStarted({ status: 'exited', exitCode: 2, stdout: '', stderr: reason });
    if (!isBroken) return { result: 'blocked', label, reason };
    const failedHook = /^Hook ([\w-]+) failed: /.exec(reason)?.[1];
    return {
      result: how === 'timed out' ? 'timed-out' : 'failed',
      label,
      signature: failedHook,
      reason,
      blocked: true,
    };
  }

  #inMessage(entry: Entry): Run[] {
    return blocksOf(entry).flatMap((block): Run[] => {
      if (block.is_error === true) return this.#inToolError(block, entry);
      const [, event, text = ''] = (entry.isMeta === true && FEEDBACK.exec(String(block.text))) || [];
      if (event) this.#feedback = { entry, text, run: { event, ...this.#block(text) } };
      return [];
    });
  }

  #inToolError({ content, tool_use_id }: Entry, { toolDenialKind, permissionDecision }: Entry): Run[] {
    const text = String(content).replace(/^<tool_use_error>|<\/tool_use_error>$/g, '');
    const [lead = '', named] = REFUSED_CALL.exec(text) ?? REFUSED_BY_MODULE.exec(text) ?? [];
    // Older versions give a denial in JSON no lead, so only a signature tells it from a permission rule's.
    const isSigned = toolDenialKind !== undefined && SIGNATURE.test(text.slice(-200));
    const isByRequestHook = tool_use_id !== undefined && tool_use_id === this.#denied;
    if (!lead && !isSigned && !isByRequestHook && Object(permissionDecision).source !== 'hook') return [];
    // A hook that approved a call is its source too, should the call then fail.
    if (Object(permissionDecision).decision === 'accept') return [];
    const event = named ?? (isByRequestHook ? 'PermissionRequest' : 'PreToolUse');
    return [{ event, toolUseId: textOr(tool_use_id), ...this.#block(text.slice(lead.length)) }];
  }

  #inNotice({ subtype, content, hookInfos }: Entry): Run[] {
    const [, event, text = '', prompt] = REFUSED_PROMPT.exec(textOr(content) ?? '') ?? [];
    if (event) return [{ event, prompt, ...this.#block(text) }];
    if (subtype !== 'stop_hook_summary' || !Array.isArray(hookInfos)) return [];
    // The summary gives no duration for a hook that blocked.
    const silent = hookInfos
      .filter(isObject)
      .filter(({ command, durationMs }) => typeof durationMs === 'number' && !this.#reported.has(textOr(command)));
    this.#reported.clear();
    return silent.map(({ command, durationMs }) => ({
      event: 'Stop',
      result: 'ok',
      label: textOr(command),
      durationMs: numberOr(durationMs),
    }));
  }

  #inAttachment(record: Entry): Run[] {
    const { type, hookEvent: event, hookName, toolUseID, command, exitCode } = record;
    if (typeof event !== 'string') return [];
    const stderr = textOr(record.stderr)?.replace(/^Failed with non-blocking status code: /, '') ?? '';
    const run = {
      event,
      subject: textOr(hookName)?.slice(event.length + 1) || undefined,
      label: textOr(command),
      durationMs: numberOr(record.durationMs),
      toolUseId: textOr(toolUseID),
    };
    switch (type) {
      case 'hook_success':
        return [{ ...run, ...answerIn(textOr(record.stdout) ?? '', stderr) }];
      case 'async_hook_response': {
        const hasFailed = Boolean(exitCode) || crashIn(stderr) !== undefined;
        const reason = hasFailed ? stderr || `Exit code ${exitCode}.` : undefined;
        const signature = /^Hook ([\w-]+) failed: /.exec(stderr)?.[1];
        return [{ ...run, background: true, result: hasFailed ? 'failed' : 'ok', reason, signature }];
      }
      case 'hook_non_blocking_error':
      case 'hook_error_during_execution': {
        const label = run.label ?? /^HTTP \d+ from (\S+)/.exec(stderr)?.[1];
        const said = stderr.replace(/^No stderr output$/, '') || textOr(record.content);
        return [{ ...run, label, result: 'failed', reason: said ?? `Exit code ${exitCode}, with nothing on stderr.` }];
      }
      case 'hook_cancelled':
        // Without `timedOut`, the user interrupted it.
        return record.timedOut ? [{ ...run, result: 'timed-out', timeoutMs: numberOr(record.timeoutMs) }] : [];
      case 'hook_blocking_error': {
        const { blockingError: text, command: label } = Object(record.blockingError);
        const block = this.#block(textOr(text) ?? '');
        return [{ ...run, ...block, label: textOr(label) ?? block.label }];
      }
      case 'hook_permission_decision':
        if (record.decision === 'deny') this.#denied = toolUseID;
        return [];
      default:
        return [];
    }
  }
}

/** What a hook that exited 0 decided. */
function answerIn(stdout: string, stderr: string): Pick<Run, 'result' | 'reason'> {
  const answer = stdout.trimStart().startsWith('{') ? parseObject(stdout) : undefined;
  const { permissionDecision, permissionDecisionReason } = Object(answer?.hookSpecificOutput);
  if (answer?.continue === false) return { result: 'blocked', reason: textOr(answer.stopReason) };
  if (permissionDecision === 'ask') return { result: 'asked', reason: textOr(permissionDecisionReason) };
  return crashIn(stderr) === undefined ? { result: 'ok' } : { result: 'failed', reason: stderr };
}
