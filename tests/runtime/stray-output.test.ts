import { join } from 'node:path';
import { expect, test } from 'vitest';
import { placeHook, specific } from '../support/hooks.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const SPEC = { name: 'own', purpose: 'enforce', rules: [{ at: 'PreToolUse', do: { scaffold: 'x' } }] };
const REQUIRE = "const { ask, runHook } = require('./hookwright/hook.cjs');";
const node = (top, body, above = '') => `const { writeSync, writeFileSync } = require('node:fs');
const { execSync, spawn } = require('node:child_process');
${above}
${REQUIRE}
${top}
runHook({ name: 'own', purpose: 'enforce', on: { async PreToolUse() { ${body}; return ask('Sure?'); } } });`;

function fire(language, rewrite) {
  const box = sandbox();
  const hook = placeHook(box, SPEC, language);
  box.write({ [hook.script]: rewrite(box.read(hook.script)) });
  return hook.fire('PreToolUse');
}

function expectClean(result) {
  expect(result.stderr.match(/stray/g)).toHaveLength(2);
  expect([result.code, specific(result).permissionDecision]).toEqual([0, 'ask']);
}

test.each([
  "console.log('stray')",
  "process.stdout.write('stray')",
  "writeSync(1, 'stray')",
  "writeSync(1, Buffer.from('stray'))",
  "writeFileSync(1, 'stray')",
  "execSync('echo stray', { stdio: 'inherit' })",
  "execSync('echo stray', { stdio: [0, process.stdout, 2] })",
  "spawn('echo', ['stray'], { stdio: 'inherit' })",
])('Node: %s, at the top and in the body, goes to stderr', async (line) => {
  expectClean(await fire('node', () => node(`${line};`, line)));
});

test.each(['print("stray", flush=True)', 'os.system("echo stray")'])('Python: so does %s', async (line) => {
  const edited = (text) => text.replace(/^def /m, `${line}\ndef `).replace(/# TODO.*/, `${line}; return ask("Sure?")`);
  expectClean(await fire('python', edited));
});

test('Bash: so does echo', async () => {
  const edited = (text) =>
    text.replace(/^start_hook/m, 'echo stray\n$&').replace(/# TODO.*/, 'env echo stray; ask Sure');
  expectClean(await fire('bash', edited));
});

test('a Node guard that printed before it loaded the runtime still stops the call', async () => {
  const result = await fire('node', () => node('', '', "console.log('stray');"));
  expect([result.code, result.stderr]).toEqual([2, 'Sure?\n']);
});

test('a script that loads two bundles still answers', async () => {
  const copy = JSON.stringify(join(ROOT, 'dist/runtime/node/shell.cjs'));
  expectClean(await fire('node', () => node("console.log('stray');", "writeSync(1, 'stray')", `require(${copy});`)));
});

test('a script that only borrows from the runtime keeps its stdout', async () => {
  const result = await fire('node', () => "require('./hookwright/hook.cjs'); console.log('mine');");
  expect(result.stdout).toBe('mine\n');
});
