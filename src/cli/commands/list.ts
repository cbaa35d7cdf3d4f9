import type { Command } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import { listHooks } from '../../inspect/list-hooks.ts';
import { formatListing } from '../inspect/listing-text.ts';
import { type InspectFlags, withInspectOptions } from '../inspect/options.ts';
import { examples, print, printJson } from '../output/terminal.ts';

export function register(program: Command): void {
  withInspectOptions(program.command('list'))
    .description('show every hook in force here, with its source and state')
    .addHelpText('after', examples('hookwright list', 'hookwright list --plugin-dir . --json'))
    .action(async ({ json, pluginDir }: InspectFlags) => {
      const listing = await listHooks(currentSite(process.cwd(), pluginDir));
      if (json) printJson(listing);
      else print(formatListing(listing));
    });
}
