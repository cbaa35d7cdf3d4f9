// Scripts are followed synchronously, but parsers load on demand: a missing one interrupts, loads, and the run restarts.
const LOADERS = {
  python: () => import('./code/read-python.ts'),
  javascript: () => import('./code/read-javascript.ts'),
  typescript: () => import('@sveltejs/acorn-typescript'),
};

type Parsers = { [Name in keyof typeof LOADERS]: Awaited<ReturnType<(typeof LOADERS)[Name]>> };

const loaded: Partial<Record<keyof Parsers, unknown>> = {};

class ParserNeeded extends Error {
  constructor(readonly parser: keyof Parsers) {
    super(`The ${parser} parser is not loaded.`);
  }
}

export function parser<Name extends keyof Parsers>(name: Name): Parsers[Name] {
  if (!loaded[name]) throw new ParserNeeded(name);
  return loaded[name] as Parsers[Name];
}

export async function withParsers<Result>(attempt: () => Result): Promise<Result> {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof ParserNeeded)) throw error;
    loaded[error.parser] = await LOADERS[error.parser]();
    return withParsers(attempt);
  }
}

/** The languages that this process has read so far. */
export const languagesRead = new Set<string>();
