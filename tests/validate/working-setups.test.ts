import { expect, test } from 'vitest';
import { anchored, lines, shellGuard, withCommand } from '../../src/validate/rules/script/support/examples.ts';
import { brief, serious } from './support/project.ts';
import { findingsUnder, SETUPS } from './support/setups.ts';

const warningsOf = async (tree) => brief(serious(await findingsUnder(tree)));

test.each(SETUPS.filter(({ working }) => working))('the working $name draws no warning', async ({ working }) => {
  expect(await warningsOf(working)).toEqual([]);
});

const RUNNERS = { sh: 'bash', py: 'python3', cjs: 'node' };
const hook = (name, body, event = 'PreToolUse') => ({
  ...withCommand(`${RUNNERS[name.split('.')[1]]} ${anchored(name)}`, {}, event),
  [name]: lines(...body),
});
const GUARD = { 'real/guard.sh': lines('#!/bin/sh', 'cat >/dev/null', 'echo "Not now." >&2', 'exit 2') };
const checker = (name, body) => ({
  ...shellGuard(
    lines(
      '#!/bin/bash',
      'file=$(jq -r .tool_input.command)',
      `${RUNNERS[name.split('.')[1]]} ${anchored(name)} --path "$file" >&2 || exit 2`,
    ),
  ),
  [name]: lines(...body),
});
const grepping = (test, then) =>
  hook('a.sh', ['set -euo pipefail', 'c=$(jq -r .tool_input.command)', test, then, 'echo "No: $hit" >&2', 'exit 2']);
const repeated = (line) => Array.from({ length: 700 }, (_, at) => line(at));
const PYTHON_END = ['sys.stdin.read()', 'print("Not now.", file=sys.stderr)', 'sys.exit(2)'];

test.each(
  Object.entries({
    'candidates in a loop': {
      ...GUARD,
      ...hook('a.sh', [
        'for s in "$CLAUDE_SKILL_DIR/guard.sh" "$CLAUDE_PROJECT_DIR/gone/guard.sh" "$CLAUDE_PROJECT_DIR/real/guard.sh"; do',
        '  [ -f "$s" ] && exec sh "$s"',
        'done',
      ]),
    },
    'a candidate that is replaced when absent': {
      ...GUARD,
      ...withCommand(`s=${anchored('gone/guard.sh')}; [ -f "$s" ] || s=${anchored('real/guard.sh')}; sh "$s"`),
    },
    'candidates in Python': {
      ...GUARD,
      ...hook('a.py', [
        'import os, subprocess, sys',
        'for root in (os.environ.get("CLAUDE_SKILL_DIR", ""), os.environ["CLAUDE_PROJECT_DIR"] + "/real"):',
        '    if os.path.exists(root + "/guard.sh"):',
        '        sys.exit(subprocess.call(["sh", root + "/guard.sh"]))',
      ]),
    },
    'candidates in JavaScript': {
      ...GUARD,
      ...hook('a.cjs', [
        "const roots = [process.env.CLAUDE_SKILL_DIR, process.env.CLAUDE_PROJECT_DIR + '/real'];",
        "const script = roots.map((root) => root + '/guard.sh').find(require('fs').existsSync);",
        "process.exit(require('child_process').spawnSync('sh', [script], { stdio: 'inherit' }).status);",
      ]),
    },
    'a flag that is not passed, in shell': checker('lint.sh', [
      'while getopts p option; do case $option in p) pipe=1;; esac; done',
      'if [ -n "$pipe" ]; then text=$(cat); else text=$(cat "$2"); fi',
      'case $text in *x*) echo "found an x"; exit 1;; esac',
    ]),
    'a flag that is not passed, in JavaScript': checker('lint.cjs', [
      "const text = require('fs').readFileSync(process.argv.includes('--pipe') ? 0 : process.argv[3], 'utf8');",
      "if (text.includes('x')) { console.log('found an x'); process.exit(1); }",
    ]),
    'a runner that cannot start, in shell': hook(
      'a.sh',
      ['npm test >/dev/null; status=$?', 'if [ $status -eq 127 ]; then echo "npm is absent" >&2; exit 1; fi'],
      'PostToolUse',
    ),
    'a runner that cannot start, in Python': hook(
      'a.py',
      [
        'import subprocess, sys',
        'done = subprocess.run(["pytest"], capture_output=True)',
        'if done.returncode < 0:',
        '    sys.exit("pytest died")',
      ],
      'PostToolUse',
    ),
    'a grep on the payload that was just tested': grepping(
      'grep -qE "deploy" <<<"$c" || exit 0',
      'hit=$(grep -oE "deploy" <<<"$c")',
    ),
    'one script in two groups': {
      '.claude/settings.json': {
        hooks: {
          PreToolUse: ['Bash', 'Write'].map((matcher) => ({
            matcher,
            hooks: [{ type: 'command', command: anchored('a.sh') }],
          })),
        },
      },
      'a.sh': lines('#!/bin/sh', 'case $(jq -r .tool_name) in Bash) echo "Not now." >&2; exit 2;; esac'),
    },
    'a CommonJS plugin in a repository of ES modules': {
      'package.json': { type: 'module' },
      'p/.claude-plugin/plugin.json': { name: 'p' },
      'p/hooks/hooks.json': withCommand('node "${CLAUDE_PLUGIN_ROOT}/a.js"')['.claude/settings.json'],
      'p/a.js': "require('fs').readFileSync(0);\n",
    },
    'a long Python file with comments': hook('a.py', [
      'import sys',
      ...repeated((at) => `L${at} = 1\n# note`),
      ...PYTHON_END,
    ]),
    'a long Python function': hook('a.py', [
      'import sys',
      'def f():',
      ...repeated((at) => `    a${at} = 1\n`),
      ...PYTHON_END,
    ]),
  }),
)('%s draws no warning', async (_, tree) => {
  expect(await warningsOf(tree)).toEqual([]);
});

test.each([
  ['set-e-ends-early', grepping('grep -q deploy <<<"$c" || exit 0', 'hit=$(grep -o prod <<<"$c")')],
  ['syntax-error', hook('a.py', [...repeated((at) => `L${at} = 1\n`), 'if x', '    pass'])],
  [
    'exit-1-does-not-block',
    hook('a.py', [
      'import sys',
      ...repeated((at) => `L${at} = 1\n`),
      'if "x" in sys.stdin.read(): sys.exit("Blocked")',
    ]),
  ],
  ['placeholder-not-available', withCommand('s="$CLAUDE_SKILL_DIR/guard.sh"; [ -f "$s" ] && sh "$s"')],
  ['payload-not-there', checker('lint.py', ['import sys', 'if "x" in sys.stdin.read(): sys.exit(1)'])],
])('the faulty neighbour still draws %s', async (rule, tree) => {
  expect((await warningsOf(tree)).join()).toContain(`[${rule}]`);
});

test('a lone export is not said to print', async () => {
  const { broken } = SETUPS.find(({ name }) => name === 'export-does-not-persist');
  expect((await warningsOf(broken)).join()).not.toContain('stdout-dropped');
});
