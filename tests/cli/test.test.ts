import { describe, expect, test } from 'vitest';
import {
  ALLOWS,
  BLOCKS,
  CASES,
  COMMAND,
  hookProject,
  prints,
  SCRIPT,
  SETTINGS,
  sh,
  specific,
} from '../cases/support.ts';
import { NO_HOST, sandbox } from '../support/sandbox.ts';

const MALFORMED = { name: 'broken', malformed: true, expect: { verdict: 'block' } };
const READ_JUNIT = `
import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.argv[1]).getroot()
cases = [[case.get('classname'), case.get('name'), *[each.tag for each in case]] for case in root.iter('testcase')]
print(json.dumps({**root.attrib, 'cases': cases}))`;

/** The report as an XML parser reads it. */
const junit = async (box, file) => (await box.run('python3', ['-c', READ_JUNIT, file])).json();

/** Beside the guard: a hook whose case fails, one whose case file is broken, and one without cases. */
function mixedProject() {
  const commands = ['guard', 'lazy', 'bare'].map((name) => ({
    type: 'command',
    command: COMMAND.replace('guard', name),
  }));
  return hookProject({
    git: true,
    cases: [BLOCKS, ALLOWS],
    files: {
      [SETTINGS]: { hooks: { PreToolUse: [{ hooks: commands }] } },
      '.claude/hooks/lazy.sh': sh('exit 0'),
      '.claude/hooks/bare.sh': sh('exit 0'),
      '.claude/hooks/lazy.cases.yaml': { version: 1, cases: [{ ...BLOCKS, name: '<a> & "b" \u001B[1m ]]>' }] },
      '.claude/hooks/torn.cases.yaml': 'cases: [',
    },
  });
}

describe('test', () => {
  test('reports every hook, exits 1 on a failure, and writes JUnit XML that a parser reads', async () => {
    const box = mixedProject();
    const { code, stdout } = await box.hookwright(['test', '--junit', 'out/junit.xml']);
    expect(code).toBe(1);
    expect(stdout).toMatch(/pass {2}blocks\n +block: Not from here\./);
    expect(stdout).toMatch(/FAIL {2}<a>.*\n +Verdict: expected block, got none \(no hook stops it\)\./);
    expect(stdout).toMatch(/no cases: .*bare\.sh/);
    expect(stdout).toContain(
      '1 of 3 hooks passed. Cases: 2 passed, 1 failed.\nFailed: lazy. Could not be tested: torn.',
    );
    expect(stdout).toContain('Not checked in the real Claude Code');
    expect(stdout).not.toContain('\u001B');
    expect(await junit(box, 'out/junit.xml')).toMatchObject({
      tests: '4',
      failures: '1',
      errors: '1',
      cases: [
        ['guard', 'blocks'],
        ['guard', 'allows'],
        ['lazy', '<a> & "b" \uFFFD[1m ]]>', 'failure'],
        ['torn', 'the hook as a whole', 'error'],
      ],
    });
  });

  test('--only chooses a hook, from a subfolder too, and a case file that cannot be read exits 2', async () => {
    const box = mixedProject();
    box.write({ 'src/a': '' });
    const chosen = await box.hookwright(['test', '--only', 'guard', '--json'], { cwd: 'src' });
    expect([chosen.code, chosen.json()]).toMatchObject([0, { status: 'passed', hooks: [{ name: 'guard' }] }]);
    expect((await box.hookwright(['test', '.claude/hooks/torn.cases.yaml'])).code).toBe(2);
  });

  test('--stress fails on the condition that changes the outcome, and names it', async () => {
    const box = hookProject({
      handler: { command: `bash ${SCRIPT}` },
      cases: [BLOCKS],
      about: { skipStress: ['parallel'] },
    });
    const { code, stdout } = await box.hookwright(['test', '--stress', '--junit', 'junit.xml']);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL {2}stress: after a cd into a subfolder \(cd\)/)]);
    expect(stdout).toMatch(/skip {2}stress: with twenty fires at once\n.*skipStress/);
    expect((await junit(box, 'junit.xml')).cases).toContainEqual([
      'guard',
      'stress: after a cd into a subfolder',
      'failure',
    ]);
  });

  test.each([
    [['test'], /Nothing to test/],
    [['test', '--only', 'gaurd'], /No hook named gaurd/],
    [['test', '--host'], /HOOKWRIGHT_CLAUDE/],
    [['test', '--expect-silent'], /--expect-silent is for one script/],
    [['test', 'absent.sh'], /absent\.sh is not a file/],
  ])('%j exits 2 with its cause', async (args, cause) => {
    expect(await sandbox().hookwright(args, { env: NO_HOST })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    });
  });
});

describe('test --host', () => {
  test('reports a case that Claude Code cannot fire as skipped, never as passed', async () => {
    const box = hookProject({ cases: [BLOCKS, MALFORMED, { ...ALLOWS, before: [{ bash: 'ls' }] }] });
    const { code, json } = await box.hookwright(['test', '--host', '--json', '--junit', 'junit.xml']);
    expect([code, json().cases]).toEqual([0, { passed: 1, failed: 0, skipped: 2 }]);
    expect(json().hooks[0].cases).toMatchObject([
      { status: 'passed', engine: 'host' },
      { status: 'skipped', engine: 'simulator', skipped: expect.stringContaining('malformed') },
      { status: 'skipped', engine: 'simulator', skipped: expect.stringContaining('before') },
    ]);
    expect(await junit(box, 'junit.xml')).toMatchObject({ skipped: '2', failures: '0' });
  });

  test('exits 2 when it could fire nothing, and 1 when such a case fails on the simulator', async () => {
    const box = hookProject({ cases: [MALFORMED] });
    expect(await box.hookwright(['test', '--host'])).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('Not tested: guard.'),
    });
    box.write({ [SCRIPT]: sh('exit 0') });
    expect((await box.hookwright(['test', '--host', CASES])).code).toBe(1);
  });
});

describe('test SCRIPT', () => {
  const field = (value) => ['--expect-field', `hookSpecificOutput.permissionDecision=${value}`];
  const denies = prints(specific({ permissionDecision: 'deny' }));

  test.each([
    [
      denies,
      ['PreToolUse.Bash.dangerous', ...field('deny'), '--expect-field', 'hookSpecificOutput'],
      0,
      /verdict block.*Passed/s,
    ],
    [denies, [...field('ask'), '--expect-silent'], 1, /Expected silence.*expected "ask".*Failed/s],
    [undefined, ['--malformed', '--expect-exit', '2'], 0, /exit 2/],
    [undefined, ['-', '--event', 'UserPromptSubmit', '--expect-exit', '2'], 0, /on UserPromptSubmit.*Not from here/s],
    ['sleep 60', ['--timeout', '0.2'], 1, /did not finish in 0\.2 s/],
  ])('%s %j', async (body, args, code, said) => {
    const box = hookProject({ body });
    const result = await box.hookwright(['test', SCRIPT, ...args, '--junit', 'j.xml'], {
      input: '{"prompt": "deploy"}',
    });
    expect(result).toMatchObject({ code, stdout: expect.stringMatching(said) });
    expect(box.read('j.xml')).toContain(`tests="1" failures="${code}"`);
  });
});
