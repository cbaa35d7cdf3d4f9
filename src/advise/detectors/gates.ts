import type { CheckKind } from '../../repository/checks/command-patterns.ts';
import { findChecks } from '../../repository/checks/find-checks.ts';
import type { CommandGraph } from '../../repository/command-graph.ts';
import { anyWord, inFolderText, nameFrom, type Proposal } from './detector.ts';

const KINDS: Readonly<Record<CheckKind, { worth: number; what: string }>> = {
  test: { worth: 12, what: 'the tests' },
  types: { worth: 1, what: 'the type checker' },
  lint: { worth: 1, what: 'the linter' },
};

export function gates(graph: CommandGraph): Proposal[] {
  return findChecks(graph).map(({ kind, command, folder, evidence, strength, needsServices, spellings }) => ({
    recipe: 'test-gate',
    name: nameFrom(kind, folder, 'gate'),
    options: { command },
    summary: `Before Claude finishes a turn that changed files, run ${KINDS[kind].what}${inFolderText(folder)}.`,
    note: needsServices ? 'CI starts services for this command, such as a database. They must be running.' : undefined,
    evidence,
    score: KINDS[kind].worth + strength,
    job: { events: ['Stop', 'TaskCompleted'], marks: anyWord(spellings) },
  }));
}
