import { readFileSync } from 'node:fs';
import { exampleSpecs } from '../../../src/advise/example-specs.ts';
import { fenced } from '../markdown.ts';

export function examplesPage(): string {
  const specs = exampleSpecs().map(({ file }) => fenced('yaml', readFileSync(file, 'utf8')));
  return `# Example specs

Each passes its cases in the real Claude Code. Fit its paths, commands and words to the project, and give it to \`add --spec -\`.

${specs.join('\n\n')}`;
}
