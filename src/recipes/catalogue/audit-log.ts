import type { Case } from '../../cases/case-schema.ts';
import { FAKE_SECRET } from '../../spec/derive/examples.ts';
import { defineRecipe } from '../recipe.ts';
import { MATCHER, positiveNumber } from '../shared.ts';

const event = 'PostToolUse';
const PRIVACY_CASES: Case[] = [
  { name: 'keep a key out of the log', event, bash: `echo ${FAKE_SECRET}`, expect: { never: FAKE_SECRET } },
  {
    name: "keep a file's text out of the log",
    event,
    write: 'a.txt',
    content: 'dear diary',
    expect: { never: 'dear diary' },
  },
];

export const auditLog = defineRecipe({
  name: 'audit-log',
  group: 'Track',
  summary: "Log every tool call as JSON Lines, failed and refused ones too, with no secrets and no files' contents.",
  notFor: 'Evidence that must hold against tampering: Claude can edit the log.',
  keywords: `audit trail record history log logging everything executed ran compliance security forensics track trace
    monitor jsonl`,
  options: {
    matcher: { ...MATCHER, about: 'The tools to log. Default: all.' },
    maxMegabytes: {
      kind: 'text',
      about: 'The size at which the log starts anew; one older file is kept.',
      default: '5',
    },
  },
  spec({ matcher, maxMegabytes }) {
    const log = { maxMegabytes: positiveNumber('maxMegabytes', maxMegabytes) ?? 0 };
    return {
      tryIt: 'Ask Claude to run `ls`, and look in .claude/hook-data.',
      rules: [
        ...(['PostToolUse', 'PostToolUseFailure'] as const).map((at) => ({ at, matcher, do: { log } })),
        // The user's refusal ends the turn without a Stop.
        ...(['Stop', 'SessionEnd'] as const).map((at) => ({
          at,
          do: { logRefusals: { ...log, ...(matcher && { matcher }) } },
        })),
      ],
      moreCases: matcher ? [] : PRIVACY_CASES,
    };
  },
});
