import { findingsAbout, reportedIn } from '../../../src/cases/diagnose.ts';
import { loadConfiguration } from '../../../src/claude/config/load.ts';
import { simulate } from '../../../src/engines/simulator/simulate.ts';
import { sandbox } from '../../support/sandbox.ts';

export const SETTINGS = '.claude/settings.json';
export const command = (line, fields = {}) => ({ type: 'command', command: line, ...fields });
export const says = (output) => `echo '${JSON.stringify(output)}'`;
export const specific = (fields, hookEventName = 'PreToolUse') => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
export const hooksOn = (event, handlers, matcher) => ({ hooks: { [event]: [{ matcher, hooks: handlers }] } });

/** Simulates an event in a fresh project that has these handlers; a text is a command line. */
export async function fire(
  handlers,
  { event = 'PreToolUse', matcher, settings, files, home, cwd, diagnose, ...scenario } = {},
) {
  const list = [handlers].flat().map((handler) => (typeof handler === 'string' ? command(handler) : handler));
  const box = sandbox({ files: { [SETTINGS]: { ...hooksOn(event, list, matcher), ...settings }, ...files }, home });
  const fields = { ...(cwd && { cwd: box.path(cwd) }), ...scenario.fields };
  const configuration = loadConfiguration(box.site);
  const findings = diagnose ? await findingsAbout(configuration.handlers, configuration) : [];
  const isReported = reportedIn(findings, configuration.handlers);
  const outcome = await simulate({ event, ...scenario, fields, isReported }, box.site);
  return { ...outcome, box, findings, problems: outcome.handlers.flatMap(({ problems }) => problems).join('\n') };
}
