import { basename, join } from 'node:path';
import type { Configuration, PluginModule } from '../../../claude/config/model.ts';
import { MODULE_INDEX } from '../../../claude/config/module-index.ts';
import { MANIFEST } from '../../../claude/config/plugin.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { matcherSubject, matches } from '../../../claude/contract/matcher.ts';
import type { HandlerReport } from '../../../claude/contract/outcome.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import type { RunConfig } from '../run-config.ts';
import { failure } from './handler-reports.ts';

function pluginName({ source: { pluginRoot = '' } }: PluginModule, { sources }: Configuration): string {
  return Object(sources.find(({ file }) => file === join(pluginRoot, MANIFEST))?.value).name ?? basename(pluginRoot);
}

function reportOn(module: PluginModule, name: string, event: EventName, log: readonly string[]): HandlerReport {
  const { source, file, state } = module;
  const heard = [
    '*',
    'classic.*',
    `classic.${event}`,
    ...(hasTrait(event, 'beforeEveryCall') ? ['tool.*', 'tool.call', 'tool.check'] : []),
  ];
  const after = (start: string): string | undefined =>
    log.find((entry) => entry.startsWith(start))?.slice(start.length);
  const events = after(`hooks module ${name}@inline loaded `)?.split('events: ')[1]?.split(',');
  const ran = events?.some((each) => heard.includes(each.trim())) ?? false;
  const thrown = log.find((entry) => entry.startsWith(`${name}: `) && entry.includes(' hook skipped: '));
  const notLoaded = state.is === 'active' ? 'Claude Code did not load it.' : state.why;
  const silentlyOff = !events && state.is === 'active' && basename(file) === MODULE_INDEX && notLoaded;
  return {
    source: source.file,
    type: 'module',
    handler: file,
    ran,
    why: events ? `Claude Code loaded it, and it ${ran ? 'listens' : 'does not listen'} to ${event}.` : notLoaded,
    ...failure(after(`hooks module ${name}@inline failed to load: `) ?? thrown ?? silentlyOff),
  };
}

/** What Claude Code's log says of each plugin module of the user. Hookwright's own is reported hook by hook. */
export function moduleReports({ configuration, scenario, wanted }: RunConfig, log: readonly string[]): HandlerReport[] {
  const { event } = scenario;
  const subject = matcherSubject(event, wanted);
  const subjects = subject === 'Monitor' && hasTrait(event, 'beforeEveryCall') ? [subject, 'Bash'] : [subject];
  return configuration.modules.flatMap((module) => {
    const name = pluginName(module, configuration);
    const report = reportOn(module, name, event, log);
    if (basename(module.file) !== MODULE_INDEX) return report;
    const prefix = `[${name}] $.ui.log: `;
    const said = log.flatMap((entry) => (entry.startsWith(prefix) ? entry.slice(prefix.length) : []));
    return module.hooks.flatMap(({ event: own, matcher, inModule: { script = '' } = {} }): HandlerReport[] => {
      if (own !== event) return [];
      if (report.ran && !subjects.some((each) => matches(matcher, event, each)))
        return [{ ...report, handler: script, ran: false, why: `Its matcher "${matcher}" does not match ${subject}.` }];
      // A script may have been given another name than its file's.
      const isOnly = module.hooks.every(({ inModule }) => inModule?.script === script);
      const errors = said.filter((text) => isOnly || text.startsWith(`Hook ${basename(script, '.mjs')} failed`));
      return [{ ...report, handler: script, ...(errors.length > 0 && { stderr: errors.join('\n') }) }];
    });
  });
}
