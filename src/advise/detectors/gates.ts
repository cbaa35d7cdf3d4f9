import type { Check } from '../../repository/checks/candidates.ts';
import type { CheckKind } from '../../repository/checks/command-patterns.ts';
import { findChecks } from '../../repository/checks/find-checks.ts';
import type { CommandGraph } from '../../repository/command-graph.ts';
import { folderAt } from '../../repository/files.ts';
import { mainEcosystem } from '../../repository/main-ecosystem.ts';
import { anyWord, inFolderText, nameFrom, type Proposal } from './detector.ts';

const KINDS: Readonly<Record<CheckKind, { worth: number; what: string }>> = {
  test: { worth: 12, what: 'the tests' },
  types: { worth: 1, what: 'the type checker' },
  lint: { worth: 1, what: 'the linter' },
};

const TEST_SETUP = /^(conftest\.py|(jest|vitest)\.(global-?)?setup\.\w+|(global-?)?setup\.[jt]s)$/i;
const SERVICE = /psycopg|asyncpg|testcontainers|\b(postgres(ql)?|mysql|redis|mongodb|amqp)(\+\w+)?:\/\//;

/** Whether the tests' set-up connects to a database or the like. */
function connectsToService({ files }: CommandGraph, { kind, folder }: Check): boolean {
  const setUp = ['.', 'tests', 'test'].flatMap((name) => files.matching(folderAt(folder, name), TEST_SETUP));
  return kind === 'test' && setUp.some((file) => files.find(file, SERVICE));
}

/** A gate runs at the end of every turn, so it must bear on most changes, and work with nothing else started. */
export function gates(graph: CommandGraph): Proposal[] {
  const main = mainEcosystem(graph.files);
  const checks = findChecks(graph)
    .filter(({ ecosystems }) => !main || ecosystems.length === 0 || ecosystems.includes(main))
    .filter((check) => !check.needsServices && !connectsToService(graph, check));
  return checks.map(({ kind, command, folder, evidence, strength, spellings }) => ({
    recipe: 'test-gate',
    name: nameFrom(kind, folder, 'gate'),
    options: { command },
    summary: `Before Claude finishes a turn that changed files, run ${KINDS[kind].what}${inFolderText(folder)}.`,
    evidence,
    score: KINDS[kind].worth + strength,
    job: { events: ['Stop', 'TaskCompleted', 'PostToolUse', 'PostToolBatch'], marks: anyWord(spellings) },
  }));
}
