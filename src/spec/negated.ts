import type { ToolCall } from '../../runtime/node/place.ts';
import type { ConditionDefinition } from './definition.ts';
import { EXAMPLE_PLACE } from './derive/examples.ts';

/** A condition's check on an example's payload, if it has one that needs no process. */
export function holdsFor(
  definition: ConditionDefinition<unknown>,
): ((payload: ToolCall, argument: unknown) => boolean) | undefined {
  const { holdsFor: own, findUnlessAllowed: find } = definition;
  return own ?? (find && ((payload, argument) => find(payload, EXAMPLE_PLACE, argument, []) !== undefined));
}

/** The spec's exceptions would make a condition fail, and so make its negation hold. */
function withoutAllow<Writer extends { call(...code: string[]): string }>(writer: Writer): Writer {
  return { ...writer, call: (...code) => writer.call(...code.map((each) => each.replace(/^(allow|ALLOW)$/, '[]'))) };
}

/** A condition as it is under `not`. */
export function negated(plain: ConditionDefinition<unknown>): ConditionDefinition<unknown> {
  const { jobs, markers, findUnlessAllowed, parsesShell, hidesPrompt, stubOutput, python, ...kept } = plain;
  const check = holdsFor(plain);
  return {
    ...kept,
    isNegated: true,
    findsNothing: true,
    words: (argument, event) => `it is not so that ${plain.words(argument, event)}`,
    example: (argument, holds, event) => plain.example(argument, !holds, event),
    holdsFor: check && ((payload, argument) => !check(payload, argument)),
    node: (argument, writer) => plain.node(argument, withoutAllow(writer)),
    python: typeof python === 'function' ? (argument, writer) => python(argument, withoutAllow(writer)) : python,
  };
}
