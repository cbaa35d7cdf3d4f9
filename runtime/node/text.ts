const CUT = ' [cut]';

/** The start of a text, at most `limit` characters long, and marked if cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // Half a surrogate pair is not valid in a request to the model.
  return text.slice(0, Math.max(0, limit - CUT.length)).replace(/[\ud800-\udbff]$/, '') + CUT;
}

/** Cleans and clips. It cleans more than it keeps, so that the cut cannot leave half a secret unrecognised. */
export function cleanStart(text: string, limit: number, clean: (text: string) => string): string {
  return clip(clean(text.slice(0, limit + 10_000)), limit);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** One word for a POSIX shell, whatever it holds. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
