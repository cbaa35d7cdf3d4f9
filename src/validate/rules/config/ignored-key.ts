import { checkHandler } from '../../../claude/config/check-handler.ts';
import type { ConfiguredHandler } from '../../../claude/config/model.ts';
import { canPrevent } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { HANDLER_TYPES, HANDLERS, type HandlerType } from '../../../claude/contract/handlers.ts';
import { CONTRACT_VERSION } from '../../../claude/contract/limits.ts';
import { hasWrittenLines, inExecForm, shellLines } from '../../../claude/contract/shell-lines.ts';
import { closest } from '../../../support/closest.ts';
import { type Edit, IGNORE_KEY, type Problem } from '../../rule.ts';
import { folded } from '../../tool-names.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { isNoteKey, placeIn, rewrite } from './support/walk-config.ts';

export const keysOf = (type: HandlerType): string[] => [...HANDLERS[type].required, ...HANDLERS[type].optional];

/** Keys that other tools have, or that sound right, by what does their job here. */
const LOOK_ALIKES: readonly (readonly [keys: RegExp, advice: string])[] = [
  [/^timeout./, 'Write "timeout", in seconds.'],
  [
    /^(fail|onerror|ontimeout|continueon(error|fail)|required$|strict$)/,
    'To block when the hook fails, write "onFailure": "block".',
  ],
  [/^(blocking|block|decision|action)$/, 'A hook blocks by exiting with 2, or by what it prints.'],
  [/^(enabled?|disabled?|active)$/, 'The hook runs anyway: remove the handler to turn it off.'],
  [/^(env|environment|cwd|workingdir(ectory)?)$/, 'Set that in the command, or in the "env" of the settings.'],
  [/^((runin)?background|detached)$/, 'Write "async": true.'],
  [
    /^(conditions?|when|filter|match|patterns?|paths?|files?|globs?|tools?|toolnames?|matchers)$/,
    'Use the group\'s "matcher" and the handler\'s "if".',
  ],
  [/^(priority|order|sequential|parallel)$/, 'All matching hooks run at once, in no order.'],
];

export function adviceFor(key: string, known: readonly string[]): string {
  const meant = closest(key, known);
  const lookAlike = LOOK_ALIKES.find(([keys]) => keys.test(folded(key)))?.[1];
  return lookAlike ?? (meant ? `Did you mean "${meant}"?` : `Remove it, unless it is newer than ${CONTRACT_VERSION}.`);
}

/** Turns a key such as `timeout_ms` into `timeout`. */
function inSeconds({ source, path, handler }: ConfiguredHandler, key: string, value: unknown): Edit[] | undefined {
  const [, unit] = /^timeout(ms|millis(?:econds)?|s|secs?|seconds)$/.exec(folded(key)) ?? [];
  if (!unit || typeof value !== 'number' || 'timeout' in handler) return undefined;
  const name = rewrite(source, [...path, key], 'timeout', 'key');
  const seconds = rewrite(source, [...path, key], unit.startsWith('m') ? value / 1000 : value);
  return name && seconds && [name, seconds];
}

function unknownKey(configured: ConfiguredHandler, key: string, value: unknown): Problem {
  const { source, path, handler } = configured;
  const known = keysOf(handler.type);
  const owners = HANDLER_TYPES.filter((type) => keysOf(type).includes(key));
  const advice = owners.length > 0 ? `It is for the type ${owners.join(' or ')}.` : adviceFor(key, known);
  const same = known.find((each) => folded(each) === folded(key) && !(each in handler));
  const isSafe = same && checkHandler({ ...handler, [same]: value }, []).length === 0;
  const isMoot =
    (key === 'enabled' && value === true) || (value === false && key !== 'enabled' && !same && owners.length > 0);
  return {
    at: placeIn(configured, key, 'key'),
    message: `Claude Code ignores "${key}" on a handler of type "${handler.type}". ${advice}`,
    severity: isMoot ? 'info' : 'warning',
    fix: isSafe ? rewrite(source, [...path, key], same, 'key') : undefined,
    unsafeFix: inSeconds(configured, key, value),
  };
}

/** Known keys that have no effect where they stand. */
function* idleKeys({ event, handler }: ConfiguredHandler): Iterable<[key: string, message: string]> {
  if (handler.type === 'command' && handler.args && handler.shell)
    yield ['shell', 'With "args" no shell is involved, so Claude Code ignores "shell". Remove one of them.'];
  if (handler.type === 'command' && hasWrittenLines(event, handler)) {
    const { bash } = shellLines(event, inExecForm(handler));
    if (bash && bash !== handler.bash)
      yield [
        'bash',
        'Claude Code ignores "bash" and "powershell", and Copilot CLI runs them. They no longer agree with the rest of this handler. Run: hookwright update',
      ];
  }
  if (!('onFailure' in handler) || handler.onFailure !== 'block') return;
  if (EVENTS[event].ignoresOnFailure || !(canPrevent(event) || EVENTS[event].exit2.reader === 'claude'))
    yield ['onFailure', `"onFailure" blocks nothing on ${event}. Remove it, and handle errors in the hook.`];
  else if (handler.type === 'command' && handler.async)
    yield [
      'onFailure',
      'Claude Code does not wait for an async handler, so "onFailure" blocks nothing. Remove one of them.',
    ];
}

/** Undocumented, but the official plugins use them, so it cannot be said that every plugin's are ignored. */
const PLUGIN_KEYS = ['rewakeMessage', 'rewakeSummary'];

const FAILING = 'test -r /no/such/policy';

export const ignoredKey = configRule({
  id: 'ignored-key',
  summary: 'A handler has a key that Claude Code ignores.',
  explanation:
    'Claude Code drops the keys that it does not know, such as `timeout_ms`, `failClosed` and `enabled`, without a word. The handler runs, but not as those keys say. Notes such as `description` and `_comment` are left alone.',
  bad: guardWith({ command: FAILING, on_failure: 'block' }),
  good: guardWith({ command: FAILING, onFailure: 'block' }),
  fixable: true,
  unsafelyFixable: true,
  *check({ configuration }) {
    for (const configured of configuration.handlers) {
      const allowed = [...keysOf(configured.handler.type), 'matcher', IGNORE_KEY];
      if (configured.source.pluginRoot) allowed.push(...PLUGIN_KEYS);
      // Copilot CLI runs these in place of the arguments, which it ignores.
      if (configured.handler.type === 'command' && inExecForm(configured.handler).args)
        allowed.push('bash', 'powershell');
      for (const [key, value] of Object.entries(configured.handler))
        if (!allowed.includes(key) && !isNoteKey(key)) yield unknownKey(configured, key, value);
      for (const [key, message] of idleKeys(configured)) yield { at: placeIn(configured, key, 'key'), message };
    }
  },
});
