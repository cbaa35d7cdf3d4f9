// Whether a hook that is still configured has been failing in real sessions.
import { namedFiles } from '../../analysis/handler-scripts.ts';
import { statOf } from '../../cases/paths.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { projectTranscripts } from '../../history/find-transcripts.ts';
import { isFailure } from '../../history/log/describe-fire.ts';
import { FireReader } from '../../history/log/fires.ts';
import { knownHooks } from '../../history/log/known-hooks.ts';
import { Summary } from '../../history/log/summary.ts';
import { scriptIn } from '../../install/other-handlers.ts';
import { MEGABYTE } from '../../support/read-text.ts';
import { shellWord } from '../../support/shell-quote.ts';
import { truncate } from '../../support/text.ts';
import type { Check } from './check.ts';

const DAYS = 7;
/** Only the newest part is read, so that `doctor` stays quick. */
const MOST_BYTES = 20 * MEGABYTE;

function recentFailures(configuration: Configuration): Summary {
  const { site } = configuration;
  const since = Date.now() - DAYS * 86_400_000;
  const known = knownHooks(configuration);
  // A failure from before the script's last change may have been fixed.
  const changedAt = new Map(
    known.map(({ configured }) => {
      const files = configured ? namedFiles(configured, site) : [];
      const script = files.find((file) => scriptIn({ handler: { args: [file] } })) ?? files[0];
      return [configured, (script && statOf(script)?.mtimeMs) || 0];
    }),
  );
  const reader = new FireReader(known, { since });
  const failures = new Summary(0);
  let left = MOST_BYTES;
  for (const { file, bytes } of projectTranscripts(site, since).reverse()) {
    for (const fire of reader.read(file, { start: Math.max(0, bytes - left) })) {
      const { configured } = fire.identity;
      if (isFailure(fire) && configured && Date.parse(fire.time) >= (changedAt.get(configured) ?? 0))
        failures.add(fire);
    }
    left -= bytes;
    if (left <= 0) break;
  }
  return failures;
}

export function historyChecks(configuration: Configuration): Check[] {
  try {
    return [...recentFailures(configuration).hooks.values()].map(({ failed, 'timed-out': timedOut, last }) => {
      const title = last.identity.name ?? last.identity.hook;
      const what = [failed > 0 && 'failed', timedOut > 0 && 'timed out'].filter(Boolean).join(' or ');
      const times = failed + timedOut === 1 ? 'once' : `${failed + timedOut} times`;
      return {
        status: 'warning',
        message: `${truncate(title, 60)} ${what} ${times} in recent sessions.`,
        fix: `\`hookwright log --hook ${shellWord(title)}\` shows why.`,
      };
    });
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    return [{ status: 'skipped', message: `Past sessions were not checked for failing hooks: ${error.message}` }];
  }
}
