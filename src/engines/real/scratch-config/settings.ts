import type { Source } from '../../../claude/config/model.ts';
import type { JsonObject } from '../../../support/json.ts';
import { HTTP_PATH } from '../handler-mocks.ts';
import { configuresClaude } from '../offline-env.ts';

/** Settings that name a program which Claude Code runs by itself, mostly for credentials. */
export const HELPERS = [
  'apiKeyHelper',
  'customHeadersHelper',
  'proxyAuthHelper',
  'awsCredentialExport',
  'awsAuthRefresh',
  'gcpAuthRefresh',
  'otelHeadersHelper',
  'processWrapper',
];

export const fieldsOf = (source: Source): JsonObject => Object(source.value);

export const withoutClaudeVariables = <Value>(env: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !configuresClaude(name)));

/** The real address stays in the path, so that Claude Code tells handlers apart and applies its allow list. */
export const mockUrl = (loopback: string, address: string): string => `${loopback}${HTTP_PATH}${address}`;

export type Redirect = <Value>(value: Value) => Value;

/** Makes copies of settings in which every http handler calls the local mock. */
export const redirectTo =
  (loopback: string): Redirect =>
  (value) =>
    value &&
    JSON.parse(JSON.stringify(value), (_, node) =>
      node?.type === 'http' && URL.canParse(node.url) ? { ...node, url: mockUrl(loopback, node.url) } : node,
    );

/** A list setting merged across files. Undefined if none has it. */
export function allSet(values: readonly JsonObject[], key: string): unknown[] | undefined {
  const lists = values.map((value) => value[key]).filter(Array.isArray);
  return lists.length > 0 ? lists.flat() : undefined;
}
