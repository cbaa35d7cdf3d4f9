import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn, rewrite } from './support/walk-config.ts';

/** 1200, 1800 and 3600 are whole minutes that people choose on purpose; 1500 and 5000 are round milliseconds. */
export const looksLikeMilliseconds = (timeout: number): boolean =>
  timeout >= 1000 && (timeout % 500 === 0 || timeout % 60 !== 0);

export const timeoutInMilliseconds = handlerRule({
  id: 'timeout-in-milliseconds',
  summary: 'A timeout looks like milliseconds, but counts in seconds.',
  explanation:
    '`timeout` is in seconds. With `10000`, a hook that hangs holds up the session for almost three hours instead of ten seconds.',
  bad: guardWith({ timeout: 10_000 }),
  proof: undefined,
  unsafelyFixable: true,
  *judge(configured) {
    const { timeout = 0 } = configured.handler;
    if (!looksLikeMilliseconds(timeout)) return;
    const message = `A timeout counts in seconds, so Claude Code would wait ${Math.round(timeout / 60)} minutes. For ${timeout} milliseconds, write ${timeout / 1000}.`;
    const edit = rewrite(configured.source, [...configured.path, 'timeout'], timeout / 1000);
    yield { at: placeIn(configured, 'timeout'), message, unsafeFix: edit && [edit] };
  },
});
