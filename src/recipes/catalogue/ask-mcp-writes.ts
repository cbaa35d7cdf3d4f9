import type { Case } from '../../cases/case-schema.ts';
import { escapedPattern } from '../../spec/matchers.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { askOrDeny, DECISION, SILENT, stoppedBy } from '../shared.ts';

const oneOf = (words: string): string => `(${words.trim().split(/\s+/).join('|')})\\b`;

const READ_VERB = oneOf(`get list search find read fetch query describe show view lookup retrieve count inspect browse
  explain analyze analyse compare select grep glob scrape download`);
const READ_WORD = oneOf(`status log logs diff info tree snapshot screenshot history docs documentation details schema
  metadata stats summary blame whoami ping help navigate diagnostics sequentialthinking think messages requests replies
  check validate preview wait exists library`);
const WRITE_VERB = oneOf(`create delete remove update write edit add insert upsert drop send modify replace rename move
  put patch destroy purge clear reset cancel approve reject submit upload mark save append truncate revoke grant kill
  terminate restart enable disable install uninstall assign invite publish toggle change`);
/** As often a thing as a deed: `get_commit`, `merge_request_list`. */
const EITHER = oneOf(
  'set post push merge commit run execute exec deploy apply close archive start stop sync reply import',
);

/** A word for changing that comes before any for reading, after "and", or last. */
const CHANGES = [
  `^((?!\\b${READ_VERB}).)*\\b${WRITE_VERB}(?! (get|list)$)`,
  `\\b(and|or|then) (${WRITE_VERB}|${EITHER})`,
  `^(?!(get|search|find|fetch) ).* ${WRITE_VERB}$`,
  `^(?!.*\\b${READ_VERB}).*\\b${EITHER}`,
];
const STATEMENT = String.raw`"(sql|query|statement|cypher)":"([^"]{0,2000}[;(])?(\s|\\[nrt]){0,200}(insert\s+into|update\s+\S+\s+set|delete\s+from|(drop|create|alter)\s+(table|database|schema|index|view|user|role)|truncate\s+table|mutation\s*\w*\s*[({])`;

export const askMcpWrites = defineRecipe({
  name: 'ask-mcp-writes',
  group: 'Prevent',
  summary: 'Ask before MCP tools that change something; those whose names say that they only read pass.',
  notFor:
    'A tool whose name misleads: it judges by the name and by SQL in the input, and asks when the name says neither.',
  keywords: 'mcp tools server write delete create mutate change read-only',
  options: {
    servers: { kind: 'list', about: 'The servers to watch. Default: all.' },
    allow: { kind: 'list', about: 'Tools to let through, such as create_draft or mcp__playwright__*.' },
    decision: DECISION,
  },
  spec({ servers, allow, decision }) {
    const names = (list: string[]): string =>
      list.map((name) => escapedPattern(name).replaceAll('\\*', '.*')).join('|');
    const watched = servers.map((server) => server.replace(/[^\w*-]/g, '_'));
    const matcher = servers.length > 0 ? `^mcp__(plugin_.*_)?(${names(watched)})__.*` : 'mcp__.*';
    const allowed = `(^|__)(${names(allow)})$`;
    const notAllowed = allow.length > 0 ? { matches: { field: 'tool_name', pattern: allowed } } : undefined;
    const rule = (when: SpecRule['when'], fact: string): SpecRule => ({
      at: 'PreToolUse',
      matcher,
      when: { ...when, ...(notAllowed && { not: { ...when?.not, ...notAllowed } }) },
      do: askOrDeny(decision, fact, 'Only read through MCP, and tell the user what to change.'),
    });
    const call = (tool: string, expect: Case['expect'], tool_input = {}): Case[] => {
      const tool_name = `mcp__${watched[0]?.replaceAll('*', 'x') ?? 'example'}__${tool}`;
      const isAllowed = notAllowed && new RegExp(allowed).test(tool_name);
      const name = `${expect.silent || isAllowed ? 'leave alone' : 'stop'} ${tool}`;
      return [{ name, payload: { tool_name, tool_input }, expect: isAllowed ? SILENT : expect }];
    };
    return {
      version: 2,
      tryIt: 'Ask Claude to create something through one of your MCP servers, and decline.',
      rules: [
        rule({ toolWords: CHANGES.join('|') }, '{tool_name} changes something.'),
        rule({ not: { toolWords: `\\b(${READ_VERB}|${READ_WORD})` } }, '{tool_name} may change something.'),
        rule(
          { matches: { field: 'tool_input', pattern: STATEMENT, ignoreCase: true } },
          '{tool_name} gets a statement that changes data.',
        ),
      ],
      cases: [
        ...['create_issue', 'issueDelete', 'get_or_create_user', 'transition'].flatMap((tool) =>
          call(tool, stoppedBy(decision)),
        ),
        ...call('query', stoppedBy(decision), { sql: 'DELETE FROM example' }),
        ...['get_commit', 'issuesList'].flatMap((tool) => call(tool, SILENT)),
      ],
    };
  },
});
