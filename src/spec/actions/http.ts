import * as v from 'valibot';
import type { HandlerAction } from '../definition.ts';

export const http: HandlerAction<{ url: string; headers?: Record<string, string> }> = {
  schema: v.strictObject({
    url: v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/, 'must be an http or https address.')),
    headers: v.optional(v.record(v.string(), v.string())),
  }),
  about: 'POST the payload to an address: an http handler. A header may name a variable, as in `Bearer $TOKEN`.',
  words: ({ url }) => `POST the whole payload to ${URL.canParse(url) ? new URL(url).host : url}`,
  similar: ['run'],
  seconds: 10,
  cost: 'one HTTP request',
  secretAdvice: 'send a token from an environment variable (tokenVariable, or a header such as "Bearer $TOKEN")',
  example: (_, { event }) => ({ expect: { received: event } }),
  handler: 'http',
  toHandler(argument, common) {
    // Claude Code blanks any variable in a header that is not listed.
    const names = Object.values(argument.headers ?? {}).flatMap(
      (value) => value.match(/(?<=\$\{?)[A-Za-z_]\w*/g) ?? [],
    );
    return { type: 'http', ...argument, ...(names.length > 0 && { allowedEnvVars: [...new Set(names)] }), ...common };
  },
};
