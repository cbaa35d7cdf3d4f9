import { cpSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DATA_FOLDER } from '../../../runtime/node/data-files.ts';
import type { Site } from '../../claude/config/site.ts';

/** The site, with generated hooks keeping their logs and state under `scratch`. They start from the real state. */
export function withTrialData(site: Site, scratch: string): Site {
  const [real, copy] = [join(site.projectDir, DATA_FOLDER), join(scratch, 'hook-data')];
  const isState = (path: string): boolean =>
    !/\.jsonl(\.|$)/.test(path) && (path === real || statSync(path, { throwIfNoEntry: false })?.isFile() === true);
  if (existsSync(real)) cpSync(real, copy, { recursive: true, dereference: true, filter: isState });
  return { ...site, env: { ...site.env, HOOKWRIGHT_DATA_DIR: copy } };
}
