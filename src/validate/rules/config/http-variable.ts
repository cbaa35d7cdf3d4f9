import { placeOf } from '../../../analysis/source-positions.ts';
import { mergedList } from '../../../claude/config/disabling-settings.ts';
import { SETTINGS_FILE } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { placeIn } from './support/walk-config.ts';

const VARIABLE = /\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)/g;

const variablesIn = (text: string): string[] =>
  Array.from(text.matchAll(VARIABLE), ([, one, other]) => one ?? other ?? '');

export function httpHook(handler: object, more: object = {}): FileTree {
  const hooks = [{ type: 'http', url: 'http://localhost:8080/hook', timeout: 10, ...handler }];
  return { [SETTINGS_FILE]: { ...more, hooks: { PreToolUse: [{ hooks }] } } };
}

const headers = { Authorization: 'Bearer $HOOK_TOKEN' };

export const httpVariable = configRule({
  id: 'http-variable',
  summary: 'A variable in an http handler is sent empty, or unexpanded.',
  explanation:
    "Claude Code fills in a variable in `headers` only if the handler's `allowedEnvVars` lists it, and so does the setting `httpHookAllowedEnvVars` where there is one. Any other becomes empty. Variables in `url` are not expanded at all.",
  bad: httpHook({ headers }),
  good: httpHook({ headers, allowedEnvVars: ['HOOK_TOKEN'] }),
  proof: undefined,
  *check({ configuration }) {
    const permitted = mergedList(configuration.sources, 'httpHookAllowedEnvVars');
    for (const configured of configuration.handlers) {
      const { source, path, handler } = configured;
      if (handler.type !== 'http') continue;
      for (const name of variablesIn(handler.url)) {
        const message = `Claude Code does not expand ${name} in an address. Write the value, or send it in a header.`;
        yield { at: placeIn(configured, 'url'), message };
      }
      for (const [header, value] of Object.entries(handler.headers ?? {})) {
        for (const name of variablesIn(value)) {
          const isListed = handler.allowedEnvVars?.includes(name);
          if (isListed && (!permitted || permitted.includes(name))) continue;
          const list = isListed ? 'the setting httpHookAllowedEnvVars' : 'this handler\'s "allowedEnvVars"';
          const message = `Claude Code sends ${name} as empty text, because ${list} does not list it. Add it there.`;
          yield { at: placeOf(source, [...path, 'headers', header]), message };
        }
      }
    }
  },
});
