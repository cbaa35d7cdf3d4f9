// What the Python runtime shares with the contract and the Node runtime, so that each fact stands once.
import { AGENTS } from '../../runtime/node/agents.ts';
import { LOGGED_FIELDS } from '../../runtime/node/call-record.ts';
import { DATA_FOLDER, LOG_VERSION } from '../../runtime/node/data-files.ts';
import { KEY_FIELDS, MAX_PAYLOAD_BYTES } from '../../runtime/node/payload.ts';
import { sourceOf } from '../../runtime/node/secrets.ts';
import { WRAPPERS } from '../../runtime/node/shell/wrappers.ts';
import secrets from '../../runtime/secret-patterns.json' with { type: 'json' };
import { DECISIONS } from '../../src/claude/contract/decisions.ts';
import { CONTEXT_CAP } from '../../src/claude/contract/limits.ts';
import { literal } from '../../src/spec/languages/python-literal.ts';

const oneLine = (value: string | number | object): string =>
  literal(value)
    .replace(/,\n *([\]}])/g, '$1')
    .replace(/,\n */g, ', ')
    .replace(/\n */g, '');
const rows = (items: readonly string[]): string => items.map((item) => `    ${item},\n`).join('');

export function pages(): Record<string, string> {
  const patterns = secrets.patterns.map((each) => {
    const row = [each.use, each.name, each.hints, (each.ignoreCase ? '(?i)' : '') + sourceOf(each)];
    return `(${row.map(literal).join(', ')})`;
  });
  const decisions = Object.entries(DECISIONS).map(([event, kinds]) => `"${event}": "${kinds.join(' ')}"`);
  const wrappers = Object.entries(WRAPPERS).map(([programs, wrapper]) => `"${programs}": ${oneLine(wrapper)}`);
  const text = `"""Facts.

Written by \`npm run docs\` from the contract, the Node runtime and secret-patterns.json.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The decisions that Claude Code acts on at each event.
DECISIONS = {
${rows(decisions)}}
CONTEXT_CAP = ${CONTEXT_CAP}
MAX_PAYLOAD_MEGABYTES = ${MAX_PAYLOAD_BYTES / 2 ** 20}
# The field of a tool's input without which a guard would pass the call unseen.
KEY_FIELDS = ${oneLine(KEY_FIELDS)}
# How other agents' payloads and answers differ from Claude Code's.
AGENTS: dict[str, dict[str, Any]] = {
${rows(Object.entries(AGENTS).map(([name, agent]) => `"${name}": ${oneLine(agent)}`))}}
DATA_FOLDER = ${literal(DATA_FOLDER)}
LOG_VERSION = ${LOG_VERSION}
# The input fields that say what a call was about. The others can hold a file's contents.
LOGGED_FIELDS = ${oneLine(LOGGED_FIELDS)}
SECRET_PLACEHOLDER = ${literal(secrets.placeholder)}
# The use, the name, texts of which every match holds one, and a pattern whose second group is the secret.
SECRET_PATTERNS = (
${rows(patterns)})
# Programs that run the command in their arguments.
WRAPPERS: dict[str, dict[str, Any]] = {
${rows(wrappers)}}
`;
  return { 'runtime/python/facts.py': text };
}
