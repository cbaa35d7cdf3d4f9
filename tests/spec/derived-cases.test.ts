import { expect, test } from 'vitest';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { accepts } from '../../src/claude/contract/decisions.ts';
import { EVENT_NAMES } from '../../src/claude/contract/events.ts';
import { worksAt } from '../../src/spec/actions.ts';
import { validate } from '../../src/validate/validate.ts';
import { installer } from '../install/support.ts';
import { complaints } from '../recipes/support.ts';
import { EXHAUSTIVE } from '../support/depth.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const WITHOUT_SCRIPT = {
  prompt: { text: 'Is this fine?' },
  agent: { text: 'Is this fine?' },
  http: { url: 'http://127.0.0.1:9/hook' },
  mcp: { server: 'notes', tool: 'add' },
};
const MESSAGE_ACTIONS = ['deny', 'ask', 'approve', 'block', 'blockOnce', 'context', 'warn', 'halt'];
const ACTIONS = {
  ...Object.fromEntries(MESSAGE_ACTIONS.map((name) => [name, 'Mind the gap.'])),
  run: 'make clean',
  log: { maxMegabytes: 1 },
  notify: 'terminal',
  ...WITHOUT_SCRIPT,
};

const all = EVENT_NAMES.flatMap((at) =>
  Object.keys(ACTIONS)
    .filter((action) => worksAt(action, at) && !(action === 'block' && accepts(at, 'blockOnce')))
    .flatMap((action) =>
      (action in WITHOUT_SCRIPT ? ['node'] : LANGUAGES).map((language) => ({ at, action, language })),
    ),
);
const endsTheTurn = ({ at, action }) =>
  ['UserPromptSubmit', 'PostToolBatch'].includes(at) && ['halt', 'block', 'prompt'].includes(action);
const sample = all.filter((each, index) => index % 19 === 0 || (endsTheTurn(each) && each.language === 'node'));

test.each(EXHAUSTIVE ? all : sample)('$action at $at, in $language', async ({ at, action, language }) => {
  const box = sandbox();
  const rule = { at, ...(at === 'FileChanged' && { matcher: '.envrc' }), do: { [action]: ACTIONS[action] } };
  installer(box).add({ spec: { name: 'mine', purpose: 'assist', rules: [rule] }, language });
  const result = await runCaseFile('.claude/hooks/mine.cases.yaml', box.site);
  expect(complaints(result)).toEqual([]);
  expect(result.status).toBe('passed');
  const { findings } = await validate({ site: box.site });
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});
