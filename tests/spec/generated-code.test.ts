import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { EVENT_NAMES } from '../../src/claude/contract/events.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { buildHook } from '../../src/spec/build-hook.ts';
import { languagesFor } from '../../src/spec/languages/index.ts';
import { edit, installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { lacks } from '../support/tools.ts';

const scaffold = (at, purpose = 'assist') => ({
  name: `at-${at}`,
  purpose,
  rules: [{ at, ...(at === 'FileChanged' && { matcher: '.envrc' }), do: { scaffold: 'Do my thing' } }],
});
const SPECS = [...RECIPES.map(exampleSpec), ...EVENT_NAMES.map((at) => scaffold(at))];

/** Every recipe and every scaffold that the language has, in one folder. */
function generateAll(language) {
  const files = SPECS.filter((spec) => languagesFor(spec).includes(language)).flatMap(
    (spec) => buildHook(spec, { language, scriptDir: '.' }).files,
  );
  const box = sandbox({ files: Object.fromEntries(files.map(({ path, text }) => [path, text])) });
  return { box, scripts: files.filter(({ role }) => role === 'script').map(({ path }) => path) };
}

test('Node hooks type-check, and a decision that the event ignores does not', async () => {
  const { box, scripts } = generateAll('node');
  const mistaken = (on) =>
    `const { runHook, deny, context } = require('./hookwright/hook.cjs');\n` +
    `runHook({ name: 'x', purpose: 'assist', on: { ${on} } });\n`;
  const mistakes = {
    'ignored-deny.cjs': mistaken("SessionEnd: () => deny('No.')"),
    'ignored-context.cjs': mistaken("SessionEnd: () => context('Hello.')"),
    'unknown-field.cjs': mistaken('UserPromptSubmit: (input) => context(input.user_prompt)'),
  };
  box.write(mistakes);
  const flags = '--noEmit --strict --allowJs --checkJs --skipLibCheck --module node16 --lib es2022'.split(' ');
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await box.run(process.execPath, [tsc, ...flags, ...scripts, ...Object.keys(mistakes)]);
  expect(new Set(stdout.match(/^[^\s(]+/gm)), stdout).toEqual(new Set(Object.keys(mistakes)));
  expect(scripts.length).toBeGreaterThan(EVENT_NAMES.length);
});

test.skipIf(lacks('shellcheck'))('Bash hooks pass shellcheck', async () => {
  const { box, scripts } = generateAll('bash');
  expect(scripts.length).toBeGreaterThan(EVENT_NAMES.length);
  expect(await box.run('shellcheck', scripts)).toMatchObject({ code: 0, stdout: '' });
});

const BODIES = {
  node: (text) => text.replace(/( *)\/\/ TODO.*/, "$1if (input.prompt.includes('deploy')) return block('Not now.');"),
  bash: (text) => text.replace(/( *)# TODO.*/, "$1if matches prompt deploy; then block 'Not now.'; fi"),
  python: (text) =>
    text.replace(/( *)# TODO: Do my.*/, '$1if "deploy" in payload["prompt"]:\n$1    return block("Not now.")'),
};

test.each(LANGUAGES)("a scaffold's cases fail until its body is written, in %s", async (language) => {
  const box = sandbox();
  const spec = scaffold('UserPromptSubmit', 'enforce');
  const { hooks } = installer(box).add({ spec, language });
  const [caseFile, script] = [`${spec.name}.cases.yaml`, hooks[0].record.script].map((name) => `.claude/hooks/${name}`);
  const status = async () => (await runCaseFile(caseFile, box.site)).status;
  expect(await status()).toBe('failed');
  edit(box, caseFile, (text) => text.replace(/todo: .*/, 'prompt: deploy it'));
  expect(await status()).toBe('failed');
  edit(box, script, BODIES[language]);
  expect(await status()).toBe('passed');
});
