import type { CommandGraph } from './command-graph.ts';
import { distinctEvidence, type Evidence } from './files.ts';
import { dependencyOn, evidenceFor, pythonManagerOf } from './package-managers.ts';

export interface FoundRunner {
  runner: string;
  programs: string[];
  evidence: Evidence[];
}

const PYTHON_TOOLS = ['pytest', 'ruff', 'mypy', 'pyright', 'black', 'isort', 'flake8', 'pylint', 'alembic'];
const RUBY_TOOLS = ['rspec', 'rubocop', 'rake'];

/** The runners that give a project's programs their environment. One in a subfolder would be wrong elsewhere. */
export function findRunners(graph: CommandGraph): FoundRunner[] {
  const { files } = graph;
  const commands = [
    ...graph.steps.filter(({ script }) => script.origin !== 'other-ci' && !script.notRepeatable),
    ...graph.tasks,
  ].flatMap((start) => graph.reach(start).invocations);
  const found = (runner: string, marks: Evidence[], always: string[], optional: string[]): FoundRunner[] => {
    const uses = commands.filter(({ launcher }) => launcher.startsWith(runner));
    const isUsed = (name: string): boolean =>
      uses.some(({ program }) => program === name) ||
      files.projects.some((folder) => dependencyOn(files, folder, name));
    const evidence = distinctEvidence([
      ...marks,
      ...uses
        .filter(({ program }) => [...always, ...optional].includes(program))
        .slice(0, 2)
        .map((use) => use.evidence),
    ]);
    return marks.length > 0
      ? [{ runner, programs: [...new Set([...always, ...optional.filter(isUsed)])], evidence }]
      : [];
  };
  const python = pythonManagerOf(files, '.');
  return [
    ...(python ? found(`${python.name} run`, [python.evidence], ['python', 'python3', 'pytest'], PYTHON_TOOLS) : []),
    ...found('bundle exec', evidenceFor(files, '.', [[/^Gemfile$/]]), RUBY_TOOLS, []),
  ];
}
