import { discoverConfigurations } from '../claude/config/discover.ts';
import type { Configuration } from '../claude/config/model.ts';
import { allHandlers } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import type { Host } from '../engines/real/find-host.ts';
import { type Finding, inReadingOrder, toFinding } from './finding.ts';
import type { Problem, RuleContext } from './rule.ts';
import { RULES } from './rules/index.ts';
import { scriptNotRead } from './rules/script/script-not-read.ts';
import { checkRuleIds, handlerFinder, isSilenced, silencedInProject } from './suppressions.ts';

export interface ValidateOptions {
  site: Site;
  /** Files and folders. With none, all that applies at the site. */
  paths?: readonly string[];
  /** When given, Claude Code's own validators are asked too. */
  host?: Host;
  /** The oldest Claude Code that the team uses. */
  minVersion?: string;
  /** Rules to silence, besides those that the project silences. */
  ignore?: readonly string[];
}

export interface Report {
  findings: Finding[];
  /** How many configuration files and handlers were read. */
  files: number;
  handlers: number;
  /** How many findings were silenced. */
  silenced: number;
  /** How many handlers run code that was not read. */
  notRead: number;
  /** What could not be checked, and why. */
  notChecked: string[];
}

async function findingsIn(context: Omit<RuleContext, 'found'>): Promise<Finding[]> {
  const handlerAt = handlerFinder(context.configuration);
  const found: Problem[] = [];
  const findings: Finding[] = [];
  for (const rule of RULES) {
    for (const problem of [...(await rule.check({ ...context, found }))]) {
      found.push(problem);
      findings.push(toFinding(rule, { ...problem, handler: problem.handler ?? handlerAt(problem.at) }));
    }
  }
  return findings;
}

/** What the rules find in one configuration, without Claude Code's own validators and without what is silenced. */
export async function findingsToShow(configuration: Configuration): Promise<Finding[]> {
  const ignored = await silencedInProject(configuration.site.projectDir);
  const findings = await findingsIn({ configuration, notChecked: () => {} });
  return inReadingOrder(findings.filter((finding) => !isSilenced(finding, ignored)));
}

/** The findings, before repeats are dropped. */
export async function examine(
  options: ValidateOptions,
): Promise<{ configurations: Configuration[]; shown: Finding[]; silenced: Finding[]; notes: Set<string> }> {
  const { site, paths = [], host, minVersion, ignore = [] } = options;
  checkRuleIds(ignore, '--ignore');
  const configurations = discoverConfigurations(paths, site);
  const notes = new Set<string>();
  const notChecked = (note: string): void => void notes.add(note);
  const shown: Finding[] = [];
  const silenced: Finding[] = [];
  for (const configuration of configurations) {
    const ignored = [...ignore, ...(await silencedInProject(configuration.site.projectDir))];
    for (const finding of await findingsIn({ configuration, host, minVersion, notChecked }))
      (isSilenced(finding, ignored) ? silenced : shown).push(finding);
  }
  return { configurations, shown, silenced, notes };
}

const onAnyMachine = (finding: Finding): Finding =>
  finding.isAboutThisMachine ? { ...finding, severity: 'info' } : finding;

/** Checks hook configuration and the scripts that it runs. Executes nothing from the project. */
export async function validate(options: ValidateOptions): Promise<Report> {
  const { configurations, shown, silenced, notes } = await examine(options);
  const unread = [...shown, ...silenced].filter(({ rule }) => rule === scriptNotRead.id);
  return {
    findings: inReadingOrder(shown.map(onAnyMachine)),
    files: configurations.flatMap(({ sources }) => sources).length,
    handlers: configurations.flatMap((configuration) => allHandlers(configuration)).length,
    silenced: inReadingOrder(silenced).length,
    notRead: new Set(unread.map(({ handler, at }) => handler ?? at)).size,
    notChecked: [...notes],
  };
}
