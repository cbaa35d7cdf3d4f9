import { findRunners } from '../../repository/runners.ts';
import type { Survey } from '../../repository/survey.ts';
import { anyWord, nameFrom, type Proposal } from './detector.ts';

export function runners(survey: Survey): Proposal[] {
  return (
    findRunners(survey)
      // A Gemfile alone often serves one side tool, such as the documentation's.
      .filter(({ runner, evidence }) => runner !== 'bundle exec' || evidence.length > 1)
      .map(({ runner, programs, evidence }) => ({
        recipe: 'use-runner',
        name: nameFrom('use', runner),
        options: { runner, programs },
        summary: `Start the project's programs through \`${runner}\` when Claude leaves it out.`,
        evidence,
        score: 5 + evidence.length,
        job: { events: ['PreToolUse'], marks: anyWord([runner]) },
      }))
  );
}
