import { expect, test } from 'vitest';
import { wishFrom } from '../../src/advise/routes/route.ts';
import { EVENT_NAMES } from '../../src/claude/contract/events.ts';
import { askSpec } from '../../src/cli/wizard/spec-questions.ts';
import { checkSpec } from '../../src/spec/check.ts';
import { casesOf } from '../../src/spec/derive/cases.ts';

/** Picks the condition and the action at these places, types each example, and notes how many were on offer. */
function picking(condition, action, offered = {}) {
  return {
    say() {},
    text: async ({ example, required }) => (required ? (example ?? 'A text.') : ''),
    async chooseSome({ message, choices }) {
      if (!message.startsWith('On what trigger')) return [];
      offered.conditions = choices.length;
      return choices.slice(condition, condition + 1).map(({ value }) => value);
    },
    async choose({ message, choices, initial }) {
      if (!message.startsWith('What should it do')) return initial;
      offered.actions = choices.length;
      return choices[action].value;
    },
  };
}

test('whatever the questions offer at any event makes a spec that Claude Code acts on, with cases', async () => {
  const faults = [];
  let made = 0;
  for (const event of EVENT_NAMES) {
    const offered = { conditions: 0, actions: 1 };
    // One place past the conditions picks none.
    for (let condition = 0; condition <= offered.conditions; condition++) {
      for (let action = 0; action === 0 || action < offered.actions; action++) {
        const aim = ['prevent', 'recover', 'context', 'track'][made++ % 4];
        const spec = await askSpec(picking(condition, action, offered), wishFrom('a trial', 'project'), event, aim);
        try {
          checkSpec(spec);
          casesOf(spec);
        } catch (error) {
          faults.push(`${JSON.stringify(spec.rules)}: ${error.message}`);
        }
      }
    }
  }
  expect(made).toBeGreaterThan(500);
  expect(faults).toEqual([]);
});
