import { redact } from '../../../runtime/node/secrets.ts';
import { mapTexts } from '../../cases/case-to-scenario.ts';
import { redacted } from '../../cases/redact.ts';
import { truncate } from '../../support/text.ts';
import type { Call } from './calls.ts';

export const RESULTS = ['blocked', 'asked', 'rewritten', 'approved', 'failed'] as const;

/** `failed`: the hook broke on the call, whether or not that would have blocked it. */
export type Result = (typeof RESULTS)[number];

export interface Example extends Pick<Call, 'id' | 'file' | 'line'> {
  tool: string;
  /** The command, the path or the whole input: redacted and cut short. */
  call: string;
  becomes?: string;
}

/** Calls that had the same result for the same reason. */
export interface Group {
  result: Result;
  /** With … for the parts that come from the call. */
  reason: string;
  count: number;
  examples: Example[];
}

export interface Judged {
  result: Result;
  reason: string;
  updatedInput?: Record<string, unknown>;
}

const MAX_GROUPS = 200;
const SHOWN = 300;
/** Secrets are searched for well past the shown length, so that cutting the text cannot hide one from redaction. */
const SEARCHED = 12_000;

function short(text: string): string {
  return truncate(text.replace(/\s+/g, ' ').trim(), SHOWN);
}

function subjectOf(input: Record<string, unknown>): string {
  const subject = input.command ?? input.file_path ?? input.notebook_path ?? input.url;
  return typeof subject === 'string' ? subject : JSON.stringify(input);
}

function shown(input: Record<string, unknown>): string {
  return short(subjectOf(redacted(mapTexts(input, (text) => text.slice(0, SEARCHED)))));
}

/** A reason without what it quotes from the call, so that calls with the same cause fall together. */
function patternOf(reason: string, call: Call): string {
  const subject = subjectOf(call.fields.tool_input).slice(0, SEARCHED);
  const bare = (text: string): string => text.replace(/["'\\…\s]/g, '');
  const isQuoted = (text: string): boolean => bare(subject).includes(bare(text));
  const whole = subject.length > 3 ? reason.slice(0, SEARCHED).replaceAll(subject, '…') : reason;
  return short(
    redact(whole)
      .replace(/`([^`]+)`/g, (all, text, at) => (at === 0 || isQuoted(text) ? '`…`' : all))
      .replace(/[^\s`'"(),:]*[./][^\s`'"(),:]*[^\s`'"(),:.]/g, (path) =>
        /^[/~]/.test(path) || isQuoted(path) ? '…' : path,
      ),
  );
}

/** Counts calls by result and reason, in bounded memory. */
export class Tally {
  readonly #groups = new Map<string, Group>();
  readonly #examplesEach: number;

  constructor(examplesEach: number) {
    this.#examplesEach = examplesEach;
  }

  add(call: Call, { result, reason: said, updatedInput }: Judged): void {
    const pattern = patternOf(said, call);
    const hasRoom = this.#groups.size < MAX_GROUPS || this.#groups.has(`${result} ${pattern}`);
    const reason = hasRoom ? pattern : 'Other reasons.';
    const group = this.#groups.get(`${result} ${reason}`) ?? { result, reason, count: 0, examples: [] };
    this.#groups.set(`${result} ${reason}`, group);
    group.count += 1;
    if (group.examples.length >= this.#examplesEach) return;
    const { id, file, line, fields } = call;
    const example = { id, file, line, tool: fields.tool_name, call: shown(fields.tool_input) };
    if (group.examples.some((each) => each.call === example.call)) return;
    group.examples.push({ ...example, ...(updatedInput && { becomes: shown(updatedInput) }) });
  }

  /** By result, and the commonest first. */
  groups(): Group[] {
    const rank = ({ result }: Group): number => RESULTS.indexOf(result);
    return [...this.#groups.values()].sort((a, b) => rank(a) - rank(b) || b.count - a.count);
  }
}
