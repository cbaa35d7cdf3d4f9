// What a project has already, for the builder to sum up and to compare wishes with.

import { namedFiles, scriptCode } from '../analysis/handler-scripts.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import { parseRule } from '../claude/contract/if-rule.ts';
import { mayMeet } from '../inspect/rule-overlap.ts';
import { findChecks } from '../repository/checks/find-checks.ts';
import type { CommandGraph } from '../repository/command-graph.ts';
import { findRunners } from '../repository/environment-runners.ts';
import { findFileTools } from '../repository/tools/find-tools.ts';
import { listed } from '../support/listed.ts';
import { anyWord } from './detectors/detector.ts';
import type { Rules } from './routes/route.ts';

const distinct = (items: readonly string[]): string[] => [...new Set(items)];
const tally = (items: readonly string[]): string =>
  distinct(items)
    .map((item) => `${items.filter((each) => each === item).length} ${item}`)
    .join(', ');

/** The files of CI and of git hooks that check each change. */
export function gateFiles({ steps }: CommandGraph): string[] {
  return distinct(steps.filter(({ script }) => script.origin !== 'other-ci').map(({ script }) => script.file));
}

/** Five lines at most, each with its label. */
export function summarise(
  { handlers, permissionRules, sources }: Configuration,
  graph: CommandGraph,
): [string, string][] {
  const active = handlers.filter(({ state }) => state.is === 'active');
  const { format, lint } = findFileTools(graph);
  const tools = distinct([
    ...[...format, ...lint].map(({ tool }) => tool.name),
    ...findRunners(graph).map(({ runner }) => runner),
    ...findChecks(graph).flatMap(({ kind, command }) => (kind === 'test' ? command : [])),
  ]);
  const events = listed(distinct(active.map(({ event }) => event)), 'and');
  const skipped = sources.filter(({ notLoaded }) => notLoaded).map(({ kind }) => `${kind} settings`);
  const lines: [string, string][] = [
    ['Hooks', events && `${tally(active.map(({ source }) => source.kind))}, at ${events}`],
    ['Rules', tally(permissionRules.map(({ behaviour }) => behaviour))],
    ['Gates', listed(gateFiles(graph), 'and')],
    ['Tooling', listed(tools, 'and')],
  ];
  if (skipped.length > 0) lines.push(['Ignored', `${listed(distinct(skipped), 'and')}; see \`hookwright validate\``]);
  return lines.map(([label, text]) => [label, text || 'none']);
}

const STRENGTH = ['allow', 'ask', 'deny'];

/** A sentence for each rule or hook that already does what these rules would, or contradicts them. */
export function ruleClashes({ behaviour, rules }: Rules, configuration: Configuration): string[] {
  const guards = existingHooks(configuration).filter(({ configured }) => hasTrait(configured.event, 'beforeEveryCall'));
  return rules.flatMap((rule) => {
    const { tool, pattern } = parseRule(rule);
    const withRules = configuration.permissionRules.flatMap((other) => {
      const theirs = parseRule(other.rule);
      if (theirs.tool !== tool || !mayMeet(tool, pattern, theirs.pattern)) return [];
      const named = `the ${other.behaviour} rule ${other.rule} in the ${other.source.kind} settings`;
      if (other.behaviour === behaviour)
        return `${rule} ${other.rule === rule ? 'repeats' : 'overlaps with'} ${named}.`;
      const winner = STRENGTH[Math.max(STRENGTH.indexOf(behaviour), STRENGTH.indexOf(other.behaviour))];
      return `${rule} contradicts ${named}. Where both match, ${winner} wins.`;
    });
    const subject = pattern?.replace(/^[/*]+|[ :/*]+$/g, '');
    const withHooks = guards
      .filter(({ text }) => subject && anyWord([subject]).test(text))
      .map(({ label }) => `The hook \`${label}\` already looks at ${subject}.`);
    return [...withRules.slice(0, 3), ...withHooks.slice(0, 2)];
  });
}

/** A handler that runs, with the text of the scripts that it names. */
export interface ExistingHook {
  configured: ConfiguredHandler;
  /** Its command, address or prompt, on one line. */
  label: string;
  /** The label and the scripts, without comment lines. */
  text: string;
}

const SCRIPT_NAME = /\.([cm]?[jt]s|py|sh|bash|rb)$/;

function labelOf({ handler }: ConfiguredHandler): string {
  if (handler.type === 'command') return [handler.command, ...(handler.args ?? [])].join(' ');
  if (handler.type === 'http') return `POST to ${URL.canParse(handler.url) ? new URL(handler.url).host : 'an address'}`;
  return handler.type === 'mcp_tool' ? `${handler.server} ${handler.tool}` : `${handler.type}: ${handler.prompt}`;
}

export function existingHooks({ handlers, site }: Configuration): ExistingHook[] {
  return handlers
    .filter(({ state }) => state.is === 'active')
    .map((configured) => {
      const label = labelOf(configured).replace(/\s+/g, ' ');
      const scripts = namedFiles(configured, site).filter((file) => SCRIPT_NAME.test(file));
      return { configured, label, text: [label, ...scripts.map(scriptCode)].join('\n') };
    });
}
