import type { Command } from 'commander';
import { withBuildingFlags, withWritingFlags } from '../install/flags.ts';
import type { UpdateFlags } from '../install/update-flow.ts';
import { examples } from '../output/terminal.ts';

export function register(program: Command): void {
  const command = program
    .command('update')
    .description("Refresh the runtime and unedited scripts, or change a hook's options.")
    .argument('[name]', 'a hook that `hookwright add` installed (default: all of them in one scope)');
  withWritingFlags(withBuildingFlags(command), 'the scope of the hook (default without a name: project)')
    .option('--unset <key>', 'put an option back to its default', (key: string, keys: string[] = []) => [...keys, key])
    .option('--force', 'overwrite edited scripts; cases that you added stay')
    .addHelpText('after', examples('hookwright update', "hookwright update test-gate --set command='npm run check'"))
    .action(async (name: string | undefined, flags: UpdateFlags) => {
      process.exitCode = await (await import('../install/update-flow.ts')).updateHooks(name, flags);
    });
}
