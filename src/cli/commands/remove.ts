import type { Command } from 'commander';
import { withWritingFlags } from '../install/flags.ts';
import type { OneHookFlags } from '../install/one-hook.ts';
import { examples } from '../output/terminal.ts';

export function register(program: Command): void {
  withWritingFlags(program.command('remove'))
    .description('Take out exactly what `add` put in.')
    .argument('<name>', 'a hook that `hookwright add` installed')
    .option('--force', 'delete its script and cases even if you edited them')
    .addHelpText('after', examples('hookwright remove dangerous-commands'))
    .action(async (name: string, flags: OneHookFlags & { force?: true }) => {
      const { changeOneHook } = await import('../install/one-hook.ts');
      const { planRemove } = await import('../../install/remove.ts');
      await changeOneHook(name, flags, (layout) => planRemove(layout, name, flags.force));
    });
}
