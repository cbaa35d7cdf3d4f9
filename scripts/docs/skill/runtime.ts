import { readPackageFile } from '../../../src/support/package-files.ts';

/** The manual's sections on scaffolds, decisions and languages, without the links that lead out of the skill. */
export function runtimePage(): string {
  const manual = readPackageFile('docs/writing-a-hook.md');
  const sections = manual
    .slice(manual.indexOf('## From a scaffold'))
    .replace(/```console\n.*?```\n\n/gs, '')
    .replace(/\[([^\]\n]+)\]\([\w.#-]+\)/g, '$1');
  return `# The runtime's API

For a script's body. Exact signatures stand beside an installed hook, in its \`hookwright/\` folder: the \`.d.cts\` files for Node, and the modules for Python.

${sections}`;
}
