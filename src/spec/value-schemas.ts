import * as v from 'valibot';

export const text = v.pipe(v.string(), v.minLength(1));
export const list = v.pipe(v.array(text), v.minLength(1));
export const yes = v.literal(true);
export const field = v.pipe(
  v.string(),
  v.regex(/^\w+(\.\w+)*$/, 'must be a payload field, such as tool_input.command.'),
);

/** Why a text is no regular expression. */
export function patternError(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

export function patternFault(pattern: string): string | undefined {
  return patternError(pattern)?.concat('. Correct it; for letter case, use ignoreCase.');
}
