import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { namedFiles } from '../../src/analysis/handler-scripts.ts';
import { loadConfiguration } from '../../src/claude/config/load.ts';
import { sandbox } from '../support/sandbox.ts';

test.each([
  ['bash "$CLAUDE_PROJECT_DIR/hooks/guard.sh"', ['hooks/guard.sh']],
  ['D="$CLAUDE_PROJECT_DIR/hooks"; timeout 5 bash "$D/guard.sh"', ['hooks/guard.sh']],
  ['cd "$CLAUDE_PROJECT_DIR" && uv run python -m hooks.check', ['hooks/check.py']],
  ['bash hooks/guard.sh && (', ['hooks/guard.sh']],
  ['bash "$CLAUDE_PROJECT_DIR/hooks/missing.sh"', []],
  ['bash "$ELSEWHERE/guard.sh"', []],
])('the scripts of %s', (command, expected) => {
  const { site } = sandbox({
    files: {
      '.claude/settings.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } },
      'hooks/guard.sh': 'python3 "$CLAUDE_PROJECT_DIR/hooks/check.py"\n',
      'hooks/check.py': '',
    },
  });
  const files = loadConfiguration(site).handlers.flatMap((handler) => namedFiles(handler, site));
  expect(files.map((file) => relative(site.projectDir, file))).toEqual(expected);
});
