import { expect, test } from 'vitest';
import { brief, serious } from './support/project.ts';
import { findingsUnder, SETUPS } from './support/setups.ts';

const WARNED = {
  'approval-needs-input': ['exitplanmode-allow'],
  'check-result-dropped': ['checker-output-dropped', 'warning-on-stderr-exit-0'],
  'disturbs-session': ['formatter-strips-import', 'status-takes-index-lock'],
  'fails-on-large-input': ['pipefail-grep-q', 'exit-before-flush'],
  'failures-on-stdout': ['test-failures-on-stdout'],
  'guard-misses-tool': ['env-readable-by-grep-tool', 'content-guard-blind-to-edit'],
  'halt-overrides-block': ['stop-block-with-continue-false'],
  'json-read-as-text': ['command-cut-at-quote'],
  'main-test-by-url': ['main-guard-never-true'],
  'no-terminal': ['notify-via-dev-tty'],
  'not-on-stock-mac': ['python-39-union', 'bash-4-builtin'],
  'plugin-not-portable': ['plugin-mcp-matcher'],
  'regex-does-not-match': ['pattern-starts-with-dash'],
  'same-script-twice': ['old-install-left-behind'],
  'starts-itself': ['stop-hook-starts-claude'],
  'state-does-not-last': ['export-does-not-persist', 'state-keyed-by-pid'],
  'status-lost-in-pipe': ['status-of-head-not-checker'],
  'text-pasted-into-json': ['reason-not-escaped'],
  'tool-output-shape': ['tool-output-as-string'],
  'transcript-shape': ['transcript-role-at-top'],
  'unknown-payload-field': ['script-behind-node-launcher'],
  'uv-builds-project': ['uv-run-builds-project'],
  'variable-never-set': ['invented-template-in-single-quotes'],
  'worktree-without-path': ['observer-on-worktreecreate', 'worktree-create-prints-no-path'],
};
/** Many sound hooks are written like these, so they draw a hint. */
const HINTED = [
  'stop-block-no-such-file',
  'branch-of-wrong-checkout',
  'gate-blames-old-dirt',
  'done-while-background-work',
  'internal-subagent-stop',
];
/** The first is for the stress condition `other-agent`. The second is another set-up's repair, and only a case can show it. */
const NOT_NAMED = ['cursor-fails-closed', 'words-in-commit-message'];

const BROKEN = SETUPS.filter(({ name, broken }) => broken && !NOT_NAMED.includes(name));

test.each(BROKEN)('the fault of $name is named', async ({ name, broken, working }) => {
  const findings = await findingsUnder(broken);
  const isHinted = HINTED.includes(name);
  const rule = isHinted ? 'uncovered-case' : Object.keys(WARNED).find((id) => WARNED[id].includes(name));
  const own = (isHinted ? findings : serious(findings)).filter((finding) => finding.rule === rule);
  expect(own, brief(findings).join('\n')).not.toEqual([]);
  const left = brief(working ? await findingsUnder(working) : []);
  expect(brief(own).filter((said) => !left.includes(said))).not.toEqual([]);
});
