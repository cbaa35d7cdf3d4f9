import { findSecret } from '../../runtime/node/secret-checks.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { Configuration } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { type InstalledHook, installedHooks } from '../install/installed.ts';
import { CommandGraph } from '../repository/command-graph.ts';
import type { Evidence } from '../repository/files.ts';
import type { Finding } from '../validate/finding.ts';
import { findingsToShow } from '../validate/validate.ts';
import { addCommand, recipeRequest } from './command-lines.ts';
import { conventions } from './detectors/conventions.ts';
import type { Proposal } from './detectors/detector.ts';
import { formatters, linters } from './detectors/file-tools.ts';
import { gates } from './detectors/gates.ts';
import { packageManager } from './detectors/package-manager.ts';
import { protectedFiles } from './detectors/protected-files.ts';
import { runners } from './detectors/runners.ts';
import { secretScanners } from './detectors/secret-scanners.ts';
import { type ExistingHook, existingHooks } from './existing-setup.ts';

const DETECTORS = [formatters, linters, gates, runners, protectedFiles, packageManager, secretScanners, conventions];
const MOST_SUGGESTIONS = 8;
const MOST_EVIDENCE = 4;

export interface Suggestion extends Pick<Proposal, 'recipe' | 'name' | 'options' | 'summary' | 'note' | 'evidence'> {
  /** The command line that installs it. */
  add: string;
}

export interface Suggestions {
  suggestions: Suggestion[];
  /** The summaries of those that a hook already covers. */
  alreadyInstalled: string[];
  /** The files that could not be read, and so gave no evidence. */
  unread: { file: string; reason: string }[];
}

/** A job counts for less each time that it repeats, so that a monorepo's packages do not crowd out the rest. */
function ranked(proposals: readonly Proposal[]): Proposal[] {
  const byScore = (all: readonly Proposal[]): Proposal[] => all.toSorted((a, b) => b.score - a.score);
  const jobOf = ({ name }: Proposal): string => name.split('-', name.endsWith('-gate') ? 1 : 2).join('-');
  const discounted = byScore(proposals).map((each, index, all) => {
    const repeats = all.slice(0, index).filter((other) => jobOf(other) === jobOf(each)).length;
    return { ...each, score: each.score * 0.7 ** repeats };
  });
  return byScore(discounted);
}

/** A hook of the same recipe that names none of the repository's tools is the user's own choice for the job. */
function isInstalled(proposal: Proposal, all: readonly Proposal[], installed: readonly InstalledHook[]): boolean {
  const siblings = all.filter(({ recipe }) => recipe === proposal.recipe);
  return installed
    .filter(({ recipe }) => recipe === proposal.recipe)
    .some(({ options = {} }) => {
      const own = [options.command ?? options.runner ?? options.commands ?? []].flat().join(' ');
      if (siblings.some((each) => each.options.command === own)) return proposal.options.command === own;
      const matched = siblings.filter(({ job }) => job.marks.test(own));
      return matched.length > 0
        ? matched.includes(proposal)
        : proposal === siblings[0] && proposal.recipe !== 'block-commands';
    });
}

/** One line from each file first, so that the few lines shown cover the most files. */
function bestOf(evidence: readonly Evidence[]): Evidence[] {
  const safe = evidence.map((each) =>
    findSecret(each.text) ? { ...each, text: '(a line that holds a secret)' } : each,
  );
  const firsts = safe.filter((each) => each === safe.find(({ file }) => file === each.file));
  return [...new Set([...firsts, ...safe])].slice(0, MOST_EVIDENCE);
}

/** The hooks that run, and in which `validate` finds no error. */
async function workingHooks(configuration: Configuration): Promise<ExistingHook[]> {
  const hooks = existingHooks(configuration);
  const findings = hooks.length > 0 ? await findingsToShow(configuration) : [];
  const errors = findings.filter(({ severity }) => severity === 'error');
  return hooks.filter(({ configured }) => {
    const { source, path, matcher } = configured;
    const span = matcher === undefined ? undefined : source.locate([...path.slice(0, -2), 'matcher']);
    const isInMatcher = ({ file, at }: Finding): boolean =>
      span !== undefined && file === source.file && span.offset <= at.offset && at.offset < span.offset + span.length;
    return !errors.some((error) => error.handler === configured || isInMatcher(error));
  });
}

/** The hooks that the files at `site` justify, and that it does not have yet. Executes nothing. */
export async function suggest(
  site: Site,
  graph: CommandGraph = new CommandGraph(site.projectDir),
): Promise<Suggestions> {
  const all = ranked(DETECTORS.flatMap((detect) => detect(graph) ?? [])).filter(
    ({ options }) => !findSecret(JSON.stringify(options)),
  );
  const installed = installedHooks(site);
  const scripts = installed.filter(({ recipe }) => recipe !== undefined).map(({ name }) => `/${name}.`);
  const configuration = loadConfiguration(site);
  const working = await workingHooks(configuration);
  const byHand = working.filter(({ label }) => !scripts.some((script) => label.includes(script)));
  const isDead = ({ name }: InstalledHook): boolean =>
    existingHooks(configuration).some(({ label }) => label.includes(`/${name}.`)) &&
    !working.some(({ label }) => label.includes(`/${name}.`));
  const alive = installed.filter((hook) => !isDead(hook));
  const isCovered = (proposal: Proposal): boolean =>
    isInstalled(proposal, all, alive) ||
    byHand.some(
      ({ configured, text }) => proposal.job.events.includes(configured.event) && proposal.job.marks.test(text),
    );
  const taken = new Set(installed.map(({ name }) => name));
  const suggestions = all
    .filter((proposal) => !isCovered(proposal))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ recipe, name: own, options, summary, note, evidence }) => {
      const keepsOwnName = /^(types|lint)-.*gate$|^only-/.test(own);
      let name = keepsOwnName || taken.has(recipe) ? own : recipe;
      for (let number = 2; taken.has(name); number++) name = `${own}-${number}`;
      taken.add(name);
      const add = addCommand(recipeRequest(recipe, name, options));
      return { recipe, name, options, summary, note, evidence: bestOf(evidence), add };
    });
  return {
    suggestions,
    alreadyInstalled: all.filter(isCovered).map(({ summary }) => summary),
    unread: Array.from(graph.files.unread, ([file, reason]) => ({ file, reason })),
  };
}
