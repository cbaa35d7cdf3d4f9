// What Claude Code does on an event is a fact of the contract. Other code asks for it by `hasTrait` or `EVENTS`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENT_NAMES } from '../../../src/claude/contract/events.ts';

const SRC = join(import.meta.dirname, '../../../src');
const NAME = `(?:${EVENT_NAMES.join('|')})`;
const PART = '(?:ToolUse|PostTool|Tool\\|Permission|UserPrompt|Worktree|Elicitation|Compact|SessionStart|Stop)';
const COMPARISON = new RegExp(
  [
    `(?:[=!]== |case |\\.includes\\()'${NAME}'`,
    `'${NAME}'\\]\\.includes\\(`,
    `(?:starts|ends)With\\('\\w*${PART}`,
    `/[^/ ]*${PART}[^/ ]*/\\.test\\([\\w.]*event\\)`,
  ].join('|'),
);

/** Where the code is about one event itself, and not about a way in which events differ. */
const EXCEPTIONS = {
  'engines/real/drivers/': 'Each driver makes Claude Code fire one particular event.',
  'engines/real/permission-gate.ts': 'It registers and answers its own hooks on two events.',
  'engines/real/call-interceptor.ts': 'It registers and answers its own hooks.',
};

const comparing = readdirSync(SRC, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !file.startsWith('claude/contract/'))
  .filter((file) => COMPARISON.test(readFileSync(join(SRC, file), 'utf8')));

test("no code outside the contract compares an event's name", () => {
  const isExcepted = (file) => Object.keys(EXCEPTIONS).some((path) => file.startsWith(path));
  expect(comparing.filter((file) => !isExcepted(file))).toEqual([]);
});

test.each(Object.keys(EXCEPTIONS))('the exception for %s is still needed', (path) => {
  expect(comparing.some((file) => file.startsWith(path))).toBe(true);
});
