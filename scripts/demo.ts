// Runs the main job on a scratch copy of examples/shop.
import { inExampleProject } from './example-project.ts';

const STEPS = [
  { about: 'The project has a hand-written guard that stops nothing.', command: 'validate' },
  { about: 'Install three hooks.', command: 'add dangerous-commands protect-files session-context --yes --no-host' },
  { about: 'Prove them in the real Claude Code, offline.', command: 'test --host' },
];

const { TERM, NO_COLOR } = process.env;
process.exitCode = await inExampleProject({ TERM, NO_COLOR }, (run) => {
  for (const { about, command } of STEPS) {
    process.stdout.write(`\n# ${about}\n$ hookwright ${command}\n`);
    const { status } = run(command.split(' '), 'inherit');
    if (status !== 0) return status ?? 1;
  }
  return 0;
});
