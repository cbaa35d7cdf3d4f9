import type { Command } from 'commander';
import { withWritingFlags } from '../install/flags.ts';
import type { OneHookFlags } from '../install/one-hook.ts';
import { examples } from '../output/terminal.ts';

export function register(program: Command): void {
  withWritingFlags(program.command('enable'))
    .description('Switch a disabled hook on, or make an observing one enforce.')
    .argument('<name>', 'a hook that `hookwright add` installed')
    .addHelpText('after', examples('hookwright enable dangerous-commands'))
    .action(async (name: string, flags: OneHookFlags) => {
      const { changeOneHook } = await import('../install/one-hook.ts');
      const { planEnable } = await import('../../install/enable-disable.ts');
      await changeOneHook(name, flags, (layout) => planEnable(layout, name));
    });
}
