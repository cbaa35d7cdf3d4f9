import type { CommandGraph } from '../../repository/command-graph.ts';
import { distinctEvidence } from '../../repository/files.ts';
import { evidenceFor } from '../../repository/package-managers.ts';
import { programLine } from '../../repository/task-calls.ts';
import type { Proposal } from './detector.ts';

const SCANNER =
  /^(gitleaks|trufflehog|detect-secrets|detect-private-key|detect-aws-credentials|secretlint|ggshield|git[- ]secrets)\b/;

export function secretScanners(graph: CommandGraph): Proposal | undefined {
  const commands = graph.steps.flatMap((step) => graph.reach(step).invocations);
  const evidence = distinctEvidence([
    ...commands.filter((command) => SCANNER.test(programLine(command))).map((command) => command.evidence),
    ...evidenceFor(graph.files, '.', [
      [/^\.gitleaks\.toml$/, /^(title|\[)/],
      [/^\.secrets\.baseline$/, /"version"/],
    ]),
  ]);
  if (evidence.length === 0) return undefined;
  return {
    recipe: 'block-secrets',
    name: 'block-secrets',
    options: {},
    summary: "Refuse to write a key or a token into a file, before the repository's own scan has to catch it.",
    evidence,
    score: 6 + Math.min(evidence.length, 3),
    job: { events: ['PreToolUse'], marks: /gitleaks|trufflehog|secretlint|detect-secrets|AKIA/ },
  };
}
