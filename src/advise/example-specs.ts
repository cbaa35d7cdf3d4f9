// The specs in examples/specs, which serve common wishes that no recipe does.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../support/package-files.ts';
import { fitOf } from './readings/reading.ts';
import { REFUSE } from './readings/vocabulary.ts';
import { wordsOf } from './terms.ts';

export interface ExampleSpec {
  file: string;
  description: string;
}

export function exampleSpecs(): ExampleSpec[] {
  return readdirSync(packagePath('examples/specs'))
    .map((name) => packagePath('examples/specs', name))
    .map((file) => ({ file, description: parse(readFileSync(file, 'utf8')).description }));
}

/** The example whose description has the most of a wish's words, if it has two in three. Refusals count for nothing. */
export function exampleFor(wish: string): ExampleSpec | undefined {
  const { unplaced: all } = fitOf(wish, { needs: [], words: REFUSE }, {});
  return exampleSpecs()
    .map((example) => {
      const words = `${REFUSE} ${wordsOf(example.description).join(' ')}`;
      return { example, shared: all.length - fitOf(wish, { needs: [], words }, {}).unplaced.length };
    })
    .filter(({ shared }) => shared >= 2 && shared >= (all.length * 2) / 3)
    .toSorted((a, b) => b.shared - a.shared)[0]?.example;
}
