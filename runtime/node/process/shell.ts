// A hook loads one file, since each further one costs a millisecond.
import { dangerous } from '../entries/shell.ts';

export * from '../entries/hook.ts';
export * from '../entries/shell.ts';

/** For the loader: judges some text, so that the bytecode it keeps also covers a refusal. Nothing is run. */
export function rehearse(): void {
  const place = { projectDir: '/app', cwd: '/app', homeDir: '/home/dev', tempDir: '/tmp' };
  const command = 'cd src && ls "$PWD" | head > list; sudo rm -rf /data .git; git reset --hard; git push --force';
  dangerous({ tool_name: 'Bash', tool_input: { command } }, place, 'never');
}
