import type { Command } from 'commander';
import { withWritingFlags } from '../install/flags.ts';
import type { OneHookFlags } from '../install/one-hook.ts';
import { examples } from '../output/terminal.ts';

export function register(program: Command): void {
  withWritingFlags(program.command('disable'))
    .description('Switch one hook off, and keep its files.')
    .argument('<name>', 'a hook that `hookwright add` installed')
    .addHelpText('after', examples('hookwright disable dangerous-commands'))
    .action(async (name: string, flags: OneHookFlags) => {
      const { changeOneHook } = await import('../install/one-hook.ts');
      const { planDisable } = await import('../../install/enable-disable.ts');
      await changeOneHook(name, flags, (layout) => planDisable(layout, name));
    });
}
