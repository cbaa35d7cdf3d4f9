import { join } from 'node:path';
import { readRecord } from './files.ts';
import { mainCheckout } from './repository.ts';
import type { Site } from './site.ts';
import { valueAt } from './values.ts';

export const TRUST_ADVICE =
  "Claude Code loads a project's plugins only in a folder that you have trusted, also under -p. " +
  'Start `claude` here once and accept its question';

/** Whether the user has accepted the trust dialog for this very repository or folder. One above it does not count. */
export function isTrusted({ projectDir, homeDir, configDir, env }: Site): boolean {
  const record = readRecord(join(env.CLAUDE_CONFIG_DIR ? configDir : homeDir, '.claude.json'));
  const folder = (mainCheckout(projectDir) ?? projectDir).replaceAll('\\', '/');
  return valueAt(record, ['projects', folder, 'hasTrustDialogAccepted']) === true;
}
