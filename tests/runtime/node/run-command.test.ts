import { expect, test, vi } from 'vitest';
import { runCommand } from '../../../runtime/node/run-command.ts';
import { sandbox } from '../../support/sandbox.ts';

const sh = (script, options) => runCommand('sh', ['-c', script], options);

test('gives the output and the exit code, and passes arguments as they are', async () => {
  expect(await runCommand('printf', ['%s', '$(x) *'])).toMatchObject({ ok: true, stdout: '$(x) *' });
  const failed = await sh('cat >&2; exit 3', { input: 'é' });
  expect(failed).toMatchObject({ ok: false, status: 'exited', exitCode: 3, stderr: 'é' });
});

test('a missing program and an OS error are results', async () => {
  const box = sandbox({ files: { 'plain.txt': 'text' } });
  expect(await runCommand('no-such-program')).toMatchObject({ ok: false, status: 'missing' });
  expect(await runCommand(box.path('plain.txt'))).toMatchObject({ ok: false, status: 'error' });
  expect(await sh('true', { cwd: box.path('gone') })).toMatchObject({ ok: false, status: 'error' });
  expect(await runCommand('true', ['\0'])).toMatchObject({ ok: false, status: 'error' });
});

test('a program that floods its output is ended with its children', async () => {
  const { status, stderr } = await sh('sleep 600 & echo $! >&2; sleep 0.2; yes', { maxOutputBytes: 100_000 });
  expect(status).toBe('flooded');
  const state = async () => (await runCommand('ps', ['-o', 'stat=', '-p', stderr.trim()])).stdout.trim();
  await vi.waitFor(async () => expect(await state()).toMatch(/^(Z.*)?$/), 20_000);
});

test('a program that hangs is ended', async () => {
  expect(await sh('sleep 600', { timeoutSeconds: 0.1 })).toMatchObject({ ok: false, status: 'timeout' });
});
