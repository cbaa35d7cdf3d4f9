// The recipes are held to the same in tests/recipes/catalogue.test.ts.
import { expect, test } from 'vitest';
import { validate } from '../../src/validate/validate.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { brief, serious } from './support/project.ts';

const EVENTS_BY_PURPOSE = {
  enforce: ['PreToolUse', 'PermissionRequest', 'UserPromptSubmit', 'ConfigChange', 'PreCompact'],
  gate: ['Stop', 'SubagentStop', 'TaskCompleted'],
  assist: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  context: ['SessionStart', 'UserPromptSubmit', 'SubagentStart'],
  track: ['PostToolUse', 'Notification', 'SessionEnd', 'Stop'],
};

const specs = Object.entries(EVENTS_BY_PURPOSE).flatMap(([purpose, events]) =>
  events.map((at) => ({
    name: `${purpose}-${at.toLowerCase()}`,
    purpose,
    rules: [{ at, ...(/Tool|Permission/.test(at) && { matcher: 'Bash' }), do: { scaffold: 'Look at the event.' } }],
  })),
);

test.each(LANGUAGES)('scaffolds in %s draw no error or warning', async (language) => {
  const box = sandbox();
  installer(box).add(specs.map((spec) => ({ spec, language })));
  const { findings, handlers } = await validate({ site: box.site });
  expect(handlers).toBeGreaterThanOrEqual(specs.length);
  expect(brief(serious(findings))).toEqual([]);
});
