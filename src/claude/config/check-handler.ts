import { closest, didYouMean } from '../../support/closest.ts';
import { HANDLER_TYPES, HANDLERS, type HandlerType } from '../contract/handlers.ts';
import type { Fault, ValuePath } from './model.ts';
import { describeValue, isObject, type JsonObject } from './values.ts';

/** A fault without `skips`, since what Claude Code skips depends on the event that the handler is under. */
export type Flaw = Omit<Fault, 'skips'>;

type Expectation = readonly [words: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === 'string';
const TEXT: Expectation = ['text', isText];
const FLAG: Expectation = ['true or false, without quotes', (value) => typeof value === 'boolean'];
const TEXTS: Expectation = ['a list of texts', (value) => Array.isArray(value) && value.every(isText)];
const oneOf = (...choices: string[]): Expectation => [
  choices.map((choice) => `"${choice}"`).join(' or '),
  (value) => choices.includes(value as string),
];

/** Every other key is text. */
const EXPECTATIONS: Readonly<Record<string, Expectation>> = {
  timeout: ['a number of seconds above 0, without quotes', (value) => typeof value === 'number' && value > 0],
  if: ['one permission rule as text, such as "Bash(git push *)"', isText],
  once: FLAG,
  async: FLAG,
  asyncRewake: FLAG,
  continueOnBlock: FLAG,
  args: TEXTS,
  allowedEnvVars: TEXTS,
  shell: oneOf('bash', 'powershell'),
  onFailure: oneOf('continue', 'block'),
  url: ['a whole address, such as "https://example.com/hook"', (value) => isText(value) && URL.canParse(value)],
  headers: ['an object of texts', (value) => isObject(value) && Object.values(value).every(isText)],
  input: ['an object', isObject],
};

/** The type that a handler's other keys point to, where only one fits. */
export function evidentType(handler: JsonObject): HandlerType | undefined {
  const fitting = HANDLER_TYPES.filter((type) =>
    HANDLERS[type].required.every((key) => key === 'type' || key in handler),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

function typeFlaw(handler: JsonObject, path: ValuePath): Flaw {
  const meant = closest(String(handler.type), HANDLER_TYPES) ?? evidentType(handler);
  return {
    kind: 'handler',
    cause: `a handler's "type" is ${describeValue(handler.type)}`,
    advice: meant ? `Write "type": "${meant}".` : `It must be one of ${HANDLER_TYPES.join(', ')}.`,
    path: [...path, 'type'],
  };
}

/** Why Claude Code would not load a handler. */
export function checkHandler(handler: unknown, path: ValuePath): Flaw[] {
  if (!isObject(handler)) {
    const advice = 'Write an object: {"type": "command", "command": "…"}.';
    return [{ kind: 'handler', cause: `a handler is ${describeValue(handler)}`, advice, path }];
  }
  const type = HANDLER_TYPES.find((known) => known === handler.type);
  if (!type) return [typeFlaw(handler, path)];
  const { required, optional } = HANDLERS[type];
  return [...required, ...optional.filter((key) => key in handler)].flatMap((key): Flaw[] => {
    const [words, accepts] = EXPECTATIONS[key] ?? TEXT;
    // On this one type, Claude Code reads any other value as "block".
    if (accepts(handler[key]) || (type === 'mcp_tool' && key === 'onFailure')) return [];
    const misspelt = !(key in handler) && Object.keys(handler).find((other) => didYouMean(other, [key]));
    const cause = `the "${key}" of a handler of type "${type}" is ${describeValue(handler[key])}`;
    const advice = misspelt ? `Rename "${misspelt}" to "${key}".` : `It must be ${words}.`;
    return [{ kind: 'handler', cause, advice, path: [...path, key] }];
  });
}
