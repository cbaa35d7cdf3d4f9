import { mergedList } from '../../../claude/config/disabling-settings.ts';
import { httpHook } from './http-variable.ts';
import { configRule } from './support/config-rule.ts';
import { placeIn } from './support/walk-config.ts';

/** Errs towards a match: a pattern without a path admits every path. */
function admits(pattern: string, url: string): boolean {
  const address = url.toLowerCase();
  let from = 0;
  return pattern
    .toLowerCase()
    .replace(/\/\*?$/, '')
    .split('*')
    .every((piece, index) => {
      const at = address.indexOf(piece, from);
      from = at + piece.length;
      return index === 0 ? at === 0 : at >= 0;
    });
}

export const httpUrlNotAllowed = configRule({
  id: 'http-url-not-allowed',
  summary: "An http handler's address lacks `http://`, or `allowedHttpHookUrls` does not admit it.",
  explanation:
    'An address must start with `http://` or `https://`. Once any settings file has `allowedHttpHookUrls`, Claude Code calls only the addresses that fit one of its patterns. It fails every other http handler, and the action goes on.',
  bad: httpHook({}, { allowedHttpHookUrls: ['https://hooks.example.com/*'] }),
  good: httpHook({}, { allowedHttpHookUrls: ['http://localhost:8080/*'] }),
  proof: undefined,
  *check({ configuration }) {
    const patterns = mergedList(configuration.sources, 'allowedHttpHookUrls');
    for (const configured of configuration.handlers) {
      const { source, handler } = configured;
      if (handler.type !== 'http') continue;
      if (URL.canParse(handler.url) && !/^https?:$/.test(new URL(handler.url).protocol)) {
        const message =
          'Claude Code cannot call this address, and goes on without it. Start it with http:// or https://.';
        yield { at: placeIn(configured, 'url'), message, severity: 'error' };
        continue;
      }
      if (!patterns || source.kind === 'managed' || patterns.some((pattern) => admits(pattern, handler.url))) continue;
      const message = 'Claude Code will not call this address: no pattern in allowedHttpHookUrls fits it. Add one.';
      yield { at: placeIn(configured, 'url'), message };
    }
  },
});
