// A rule's examples are for the tests and the manual. The command would build them at each start, and never read them.
import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import ts from 'typescript';

const EXAMPLE_KEYS = ['bad', 'good', 'proof'];

function examplesIn(node: ts.Node): ts.Node[] {
  const isExample = ts.isPropertyAssignment(node) && EXAMPLE_KEYS.includes(node.name.getText());
  return isExample ? [node.initializer] : node.getChildren().flatMap(examplesIn);
}

export const withoutExamples: Plugin = {
  name: 'without-examples',
  setup(build) {
    build.onLoad({ filter: /src[\\/]validate[\\/]rules[\\/].*\.ts$/ }, ({ path }) => {
      const source = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
      const contents = examplesIn(source).reduceRight(
        (text, example) => `${text.slice(0, example.getStart())}undefined${text.slice(example.end)}`,
        source.text,
      );
      return { contents, loader: 'ts' };
    });
  },
};
