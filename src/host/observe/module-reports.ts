import { basename, join } from 'node:path';
import type { Configuration, PluginModule } from '../../config/model.ts';
import { MANIFEST } from '../../config/plugin.ts';
import type { HandlerReport } from '../../contract/outcome.ts';
import type { EventName } from '../../contract/payloads.ts';
import { failure } from './handler-reports.ts';

function pluginName({ source: { pluginRoot = '' } }: PluginModule, { sources }: Configuration): string {
  return Object(sources.find(({ file }) => file === join(pluginRoot, MANIFEST))?.value).name ?? basename(pluginRoot);
}

/** What the host's log says of each plugin module of the user. */
export function moduleReports(configuration: Configuration, event: EventName, log: readonly string[]): HandlerReport[] {
  const heard = [
    '*',
    'classic.*',
    `classic.${event}`,
    ...(event === 'PreToolUse' ? ['tool.*', 'tool.call', 'tool.check'] : []),
  ];
  return configuration.modules.map((module) => {
    const { source, file, state } = module;
    const name = pluginName(module, configuration);
    const after = (start: string): string | undefined =>
      log.find((entry) => entry.startsWith(start))?.slice(start.length);
    const events = after(`hooks module ${name}@inline loaded `)?.split('events: ')[1]?.split(',');
    const ran = events?.some((each) => heard.includes(each.trim())) ?? false;
    const thrown = log.find((entry) => entry.startsWith(`${name}: `) && entry.includes(' hook skipped: '));
    const notLoaded = state.is === 'active' ? 'Claude Code did not load it.' : state.why;
    return {
      source: source.file,
      type: 'module',
      handler: file,
      ran,
      why: events ? `Claude Code loaded it, and it ${ran ? 'listens' : 'does not listen'} to ${event}.` : notLoaded,
      ...failure(after(`hooks module ${name}@inline failed to load: `) ?? thrown),
    };
  });
}
