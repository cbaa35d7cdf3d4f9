// Real programs that only some tests need. `node scripts/setup.mjs --tools` installs them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../src/support/find-program.ts';

const root = join(import.meta.dirname, '../..');

/** The path of a program such as `ruff`, `eslint`, `copilot`, `python3.7`, `node-22` or `claude-code-2.1.200`, if it is there. */
export function toolPath(name) {
  const pinned = [
    `tests/tools/node_modules/.bin/${name}`,
    `tests/tools/node_modules/${name}/claude`,
    `tests/tools/node_modules/${name}/bin/node`,
    `tests/tools/node_modules/@oven/${name}-linux-x64/bin/${name}`,
    `node_modules/.bin/${name}`,
    `.tools/${name}/bin/${name}`,
    `.tools/bin/${name}`,
  ];
  const found = pinned.map((path) => join(root, path)).find((path) => existsSync(path));
  // An agent on PATH is the developer's own, and tests leave it alone.
  return found ?? (/^(claude|codex|copilot)/.test(name) ? undefined : findProgram(name, process.env));
}

/** For `test.skipIf`. Under `.ci/run` on Linux nothing may be skipped, so a missing program is an error there. */
export function lacks(...names) {
  const missing = names.filter((name) => !toolPath(name));
  if (missing.length > 0 && process.env.HOOKWRIGHT_TEST_TOOLS === 'required' && process.platform === 'linux')
    throw new Error(`Missing: ${missing.join(', ')}. Run node scripts/setup.mjs --tools.`);
  return missing.length > 0;
}
