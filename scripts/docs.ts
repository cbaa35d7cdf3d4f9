// Writes the generated pages. A test fails when one is stale.
import { writeTree } from '../src/support/scratch.ts';
import { generatedPages } from './generated-pages.ts';

writeTree('.', await generatedPages());
