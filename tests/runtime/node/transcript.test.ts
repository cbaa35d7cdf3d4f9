import fc from 'fast-check';
import { expect, test } from 'vitest';
import { activityIn } from '../../../runtime/node/actions/transcript.ts';
import { sandbox } from '../../support/sandbox.ts';

test('prompts of any length are read whole, with either line end, and a half-written last line is skipped', () => {
  const box = sandbox();
  const prompts = fc.array(
    fc.integer({ min: 1, max: 60_000 }).map((length) => 'é🚫'.repeat(length)),
    { maxLength: 4 },
  );
  const ending = fc.constantFrom('', '\n', '\n{"type":"us');
  const property = fc.property(prompts, fc.constantFrom('\n', '\r\n'), ending, (texts, lineEnd, last) => {
    const lines = texts.map((content) => JSON.stringify({ type: 'user', message: { content } }));
    box.write({ 'past.jsonl': lines.join(lineEnd) + last });
    expect(activityIn(box.path('past.jsonl')).prompts).toEqual(texts);
  });
  fc.assert(property, { numRuns: 30 });
});
