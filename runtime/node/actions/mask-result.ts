// Masks secrets in a tool's result. The rules for messages would also mask code, so values that read as code are spared.
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import masking from '../../tables/masking.json' with { type: 'json' };
import { halt, output, warn } from '../decisions.ts';
import type { Place } from '../place.ts';
import { findSecret } from '../secret-checks.ts';
import { patternsFor } from '../secrets.ts';
import { isObject } from '../text.ts';
import { checkAfterBatch, checkPrompt, type PromptAnswer } from './unmasked-files.ts';

type Answer = ReturnType<typeof halt | typeof warn> | undefined;
type Replacement = ReturnType<typeof output<{ updatedToolOutput: unknown }>>;

const MASK = masking.mask;

function isSecret(value: string, use: string): boolean {
  if (use === 'block') return !/EXAMPLE|x{8}|X{8}/.test(value);
  if (value.match(masking.symbolic)) return true;
  return (
    !value.match(masking.code) && !value.includes(MASK) && (use === 'hide' || value.match(masking.random) !== null)
  );
}

/** Quotes and line breaks stay, so that the text around it keeps its form and its line numbers. */
function maskFor(value: string): string {
  const [, opening = '', inner = '', closing = ''] = /^(\\?["']?)([\s\S]*?)(\\?["']?,?\r?)$/.exec(value) ?? [];
  return opening + MASK + '\n'.repeat(inner.split('\n').length - 1) + closing;
}

function maskedText(text: string): string {
  // An image or a document.
  if (text.match(masking.encoded)) return text;
  return patternsFor(text, 'log')
    .filter(([kind, , use]) => use !== 'log' || masking.ifRandom.includes(kind))
    .reduce(
      (result, [, expression, use]) =>
        result.replace(expression, (whole, before, value) => (isSecret(value, use) ? before + maskFor(value) : whole)),
      text,
    );
}

/** Only texts change, since Claude Code drops a replacement that lacks the shape of the tool's result. */
function masked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(masked);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, masked(inner)]));
  return typeof value === 'string' ? maskedText(value) : value;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.match(masking.encoded) ? [] : [value];
  return Object.values(value ?? {}).flatMap(textsIn);
}

/** The text of a failed call cannot be replaced, but the turn can end before the batch's results are sent. */
function answerToBatch(input: Payload<'PostToolBatch'>, place: Place): Answer {
  const text = input.tool_calls.flatMap((call) => textsIn(call.tool_response)).join('\n');
  const kind = findSecret(text);
  const cause = `A tool printed ${kind ?? 'what may be a secret'}, and no hook can mask the text of a failed call.`;
  if (kind) return halt(`${cause} Claude has not read it yet, but will if you go on: /rewind or /clear first.`);
  return checkAfterBatch(input, place) ?? (maskedText(text) === text ? undefined : warn(`${cause} Claude reads it.`));
}

/** Replaces the tool's result with one without secrets. After a batch or a prompt, it stops a key that is left. */
export function maskResult(input: Payload<'PostToolBatch'>, place: Place): Answer;
export function maskResult(input: Payload<'UserPromptSubmit'>, place: Place): PromptAnswer;
export function maskResult(input: Payload<'PostToolUse'>, place: Place): Replacement | undefined;
export function maskResult(
  input: Payload<'PostToolUse'> | Payload<'PostToolBatch'> | Payload<'UserPromptSubmit'>,
  place: Place,
): Answer | PromptAnswer | Replacement {
  if (input.hook_event_name === 'PostToolBatch') return answerToBatch(input, place);
  if (input.hook_event_name === 'UserPromptSubmit') return checkPrompt(input, place);
  // Claude does not read what these return.
  if (/^(Write|Edit)$/.test(input.tool_name)) return undefined;
  const result = masked(input.tool_response);
  return JSON.stringify(result) === JSON.stringify(input.tool_response)
    ? undefined
    : output({ updatedToolOutput: result });
}
