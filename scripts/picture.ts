// Writes the README's terminal picture. A test fails when it is stale.
import { writeFileSync } from 'node:fs';
import { terminalPicture } from './docs/terminal-picture.ts';

writeFileSync('docs/demo.svg', await terminalPicture());
