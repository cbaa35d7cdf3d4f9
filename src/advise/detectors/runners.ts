import type { CommandGraph } from '../../repository/command-graph.ts';
import { findRunners } from '../../repository/environment-runners.ts';
import { anyWord, nameFrom, type Proposal } from './detector.ts';

export function runners(graph: CommandGraph): Proposal[] {
  // A Gemfile alone often serves one side tool, such as the documentation's.
  const found = findRunners(graph).filter(({ runner, evidence }) => runner !== 'bundle exec' || evidence.length > 1);
  return found.map(({ runner, programs, evidence }) => ({
    recipe: 'use-runner',
    name: nameFrom('use', runner),
    options: { runner, programs },
    summary: `Start the project's programs through \`${runner}\` when Claude leaves it out.`,
    evidence,
    score: 5 + evidence.length,
    job: { events: ['PreToolUse'], marks: anyWord([runner]) },
  }));
}
