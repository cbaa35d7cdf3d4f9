// The claims that one scenario's outcome cannot show, proved in whole sessions of the real Claude Code.
import { expect, test } from 'vitest';
import { withLoopback } from '../../../../src/engines/real/loopback.ts';
import { runSession } from '../../../../src/engines/real/session.ts';
import { CONFIG_RULES } from '../../../../src/validate/rules/index.ts';
import { inProcess, rewriteFile, session, userFile } from '../../../in-process/support.ts';
import { guard, installer } from '../../../install/support.ts';
import { HOST, sandbox } from '../../../support/sandbox.ts';

const mark = (name, more = {}) => ({
  type: 'command',
  command: `echo ${name} >> "$CLAUDE_PROJECT_DIR/marks"`,
  ...more,
});
const slowMark = (name, more) => mark(name, { command: `sleep 3; ${mark(name).command}`, ...more });
const frontmatter = (hooks) => `---\nname: deploy\ndescription: Deploys\nhooks: ${JSON.stringify(hooks)}\n---\nGo.\n`;
const bash = (command) => ({ tool: 'Bash', input: { command } });

async function marksOf(box, script = {}) {
  await runSession({ path: HOST }, { projectDir: box.projectDir, homeDir: box.homeDir, ...script });
  return box.read('marks').trim().split('\n').sort();
}

const PROVED_HERE = [
  'broken-module',
  'http-url-not-allowed',
  'http-variable',
  'idle-frontmatter-hook',
  'ignored-once',
  'permission-rule-preempts',
  'prompt-answer',
  'session-end-budget',
  'started-in-subfolder',
];
/** These are about waiting for minutes, older hosts or our own files. None says that the pinned host ignores anything. */
const CLAIM_NO_SUCH_THING = [
  'long-guard-timeout',
  'missing-timeout',
  'needs-newer-host',
  'runtime-changed',
  'timeout-in-milliseconds',
];

test('every rule without a proof of its own is accounted for', () => {
  const unproved = CONFIG_RULES.filter(({ proof }) => !proof).map(({ id }) => id);
  expect(unproved.sort()).toEqual([...PROVED_HERE, ...CLAIM_NO_SUCH_THING].sort());
});

test.each([
  ['', false],
  ["import 'node:fs';", true],
  ['(', true],
  ["const later = () => import('./guard.mjs');", true],
])('a guard in a module whose other hook starts with "%s" lets the call through: %s', async (line, isMade) => {
  const box = sandbox();
  installer(box, 'user').add([inProcess(guard('guard', 'touch made')), inProcess(guard('other', 'publish'))]);
  rewriteFile(userFile(box, 'other.mjs'), /^/, `${line}\n`);
  await session(box, ['touch made']);
  expect(box.exists('made')).toBe(isMade);
});

test('once, frontmatter that is not live, an allow rule, and a plugin at SessionEnd', async () => {
  const box = sandbox({
    home: { '.claude/settings.json': { permissions: { allow: ['Bash'] } } },
    files: {
      '.claude/settings.json': {
        hooks: {
          SessionStart: [{ hooks: [mark('start-in-settings')] }],
          PreToolUse: [{ matcher: 'Bash', hooks: [mark('once-in-settings', { once: true })] }],
          PermissionRequest: [
            { matcher: 'Bash', hooks: [mark('request-for-allowed')] },
            { matcher: 'Write', hooks: [mark('request-for-other')] },
          ],
          SessionEnd: [{ hooks: [slowMark('end-without-timeout'), mark('end-quick')] }],
        },
      },
      '.claude/skills/deploy/SKILL.md': frontmatter({
        SessionStart: [{ hooks: [mark('start-in-skill')] }],
        PostToolUse: [
          { matcher: 'Bash', hooks: [mark('once-in-skill', { once: true })] },
          { matcher: 'Bash|Edit', hooks: [mark('once-under-two-names', { once: true })] },
        ],
      }),
      'kit/.claude-plugin/plugin.json': { name: 'kit' },
      'kit/agents/deploy.md': frontmatter({ Stop: [{ hooks: [mark('stop-in-plugin-agent')] }] }),
      'kit/hooks/hooks.json': {
        modules: ['./absent.js'],
        hooks: {
          SubagentStop: [{ hooks: [mark('stop-in-plugin')] }],
          SessionEnd: [{ hooks: [slowMark('end-in-plugin', { timeout: 30 })] }],
        },
      },
    },
  });
  const steps = [
    bash('touch one'),
    bash('touch two'),
    { tool: 'Write', input: { file_path: box.path('three'), content: '' } },
    {
      tool: 'Agent',
      input: { description: 'Deploy', prompt: 'Go', subagent_type: 'kit:deploy', run_in_background: false },
    },
  ];
  expect(await marksOf(box, { prompt: '/deploy', steps, args: ['--plugin-dir', box.path('kit')] })).toEqual([
    'end-quick',
    'once-in-settings',
    'once-in-settings',
    'once-in-skill',
    'once-under-two-names',
    'once-under-two-names',
    'request-for-other',
    'start-in-settings',
    'stop-in-plugin',
  ]);
});

test('a subfolder gets its own settings and not those above, and a timeout there lifts the end of a session', async () => {
  const box = sandbox({
    git: true,
    files: {
      '.claude/settings.json': { hooks: { SessionStart: [{ hooks: [mark('above')] }] } },
      'app/.claude/settings.json': { hooks: { SessionEnd: [{ hooks: [slowMark('here', { timeout: 30 })] }] } },
    },
  });
  await runSession({ path: HOST }, { projectDir: box.path('app'), homeDir: box.homeDir });
  expect(box.read('app/marks')).toBe('here\n');
});

test('http handlers get only listed variables and admitted addresses, and prompts only $ARGUMENTS', async () => {
  const received = {};
  const route = (_body, response, { url, headers }) => {
    received[url] = headers.token;
    response.end();
  };
  const routes = new Map(
    ['/ok/unlisted', '/ok/listed', '/ok/start', '/ok/bare', '/other'].map((path) => [path, route]),
  );
  const { modelSaw } = await withLoopback(routes, (url) => {
    const http = (path, more = {}) => ({ type: 'http', url: url + path, headers: { token: '<$TOKEN>' }, ...more });
    const hooks = {
      SessionStart: [{ hooks: [http('/ok/start')] }],
      Stop: [{ hooks: [http('', { url: `${url.replace('http://127.0.0.1', 'localhost')}/ok/bare` })] }],
      UserPromptSubmit: [
        { hooks: [http('/ok/unlisted'), http('/ok/listed?$TOKEN', { allowedEnvVars: ['TOKEN'] }), http('/other')] },
        { hooks: [{ type: 'prompt', prompt: 'Judge $USER_PROMPT in $ARGUMENTS' }] },
      ],
    };
    const { projectDir, homeDir } = sandbox({
      files: { '.claude/settings.json': { allowedHttpHookUrls: [`${url}/ok/*`, 'localhost:*'], hooks } },
    });
    const aside = () => ({ text: '{"decision": "block", "reason": "No."}' });
    return runSession(
      { path: HOST },
      { projectDir, homeDir, env: { TOKEN: 'value' }, aside, steps: [bash('echo went on')] },
    );
  });
  expect(received).toEqual({ '/ok/unlisted': '<>', '/ok/listed?$TOKEN': '<value>' });
  expect(modelSaw('Judge $USER_PROMPT in {"session_id"')).toBe(true);
  expect(modelSaw('went on')).toBe(true);
});

test('a prompt handler blocks by "ok", and onFailure blocks nothing when async or on Stop', async () => {
  const failing = (name, more) => mark(name, { command: `${mark(name).command}; exit 1`, onFailure: 'block', ...more });
  const judge = (answer) => ({
    type: 'prompt',
    prompt: `Say ${answer}`,
    if: `Bash(touch ${answer})`,
    continueOnBlock: true,
  });
  const guards = [
    judge('by-decision'),
    judge('by-ok'),
    failing('waited', { if: 'Bash(touch waited)' }),
    failing('async', { if: 'Bash(touch async)', async: true }),
  ];
  const hooks = { PreToolUse: [{ hooks: guards }], Stop: [{ hooks: [failing('stop')] }] };
  const box = sandbox({ files: { '.claude/settings.json': { hooks } } });
  const aside = (request) => ({
    text: JSON.stringify({
      ...(JSON.stringify(request).includes('Say by-ok') ? { ok: false } : { decision: 'block' }),
      reason: 'No.',
    }),
  });
  const names = ['by-decision', 'by-ok', 'async', 'waited'];
  const steps = names.map((name) => bash(`touch ${name}`));
  expect(await marksOf(box, { steps, aside, args: ['--allowedTools', 'Bash'] })).toEqual(['async', 'stop', 'waited']);
  expect(names.filter(box.exists)).toEqual(['by-decision', 'async']);
});
