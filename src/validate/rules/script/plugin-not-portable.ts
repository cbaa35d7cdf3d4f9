import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { placeOf } from '../../../analysis/source-positions.ts';
import type { FileTree, Problem } from '../../rule.ts';
import { findInCode } from './support/code-search.ts';
import { scriptRule } from './support/script-rule.ts';

function fieldsIn(file: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch {
    // A plugin need not have the file, and other rules report a broken manifest.
    return {};
  }
}

function* unprefixed({ configured: { source, path, matcher = '' }, pluginRoot = '' }: AnalysedHook): Iterable<Problem> {
  const named = [...matcher.matchAll(/mcp__([\w-]+?)__/g)].map(([, server = '']) => server);
  if (named.length === 0 || matcher.includes('plugin_')) return;
  const manifest = fieldsIn(join(pluginRoot, '.claude-plugin/plugin.json'));
  const { name = 'PLUGIN', mcpServers: own } = manifest;
  const file = fieldsIn(join(pluginRoot, typeof own === 'string' ? own : '.mcp.json'));
  const server = named.find((one) =>
    [file.mcpServers ?? file, own].some((servers) => Object.hasOwn(Object(servers), one)),
  );
  if (server)
    yield {
      at: placeOf(source, [...path.slice(0, -2), 'matcher']),
      message: `The tools of a plugin's own server are named mcp__plugin_${name}_${server}__…, so this never matches them. Write that prefix.`,
    };
}

const plugin = (matcher: string): FileTree => ({
  '.claude-plugin/plugin.json': { name: 'desk' },
  '.mcp.json': { mcpServers: { tracker: { command: 'tracker' } } },
  'hooks/hooks.json': {
    hooks: { PreToolUse: [{ matcher, hooks: [{ type: 'command', command: 'echo No. >&2; exit 2', timeout: 10 }] }] },
  },
});

export const pluginNotPortable = scriptRule({
  id: 'plugin-not-portable',
  summary: "A plugin's hook keeps a name or a path that holds only outside the plugin.",
  explanation:
    "Once installed, a plugin's MCP tools are named `mcp__plugin_PLUGIN_SERVER__TOOL`, and its files lie under `${CLAUDE_PLUGIN_ROOT}`. A matcher without that prefix, or a path on the author's machine, then finds nothing.",
  bad: plugin('mcp__tracker__.*'),
  good: plugin('mcp__plugin_desk_tracker__.*'),
  proof: undefined,
  *judge(hook) {
    if (!hook.configured.source.pluginRoot) return;
    yield* unprefixed(hook);
    const written = [hook.handler.command, ...(hook.handler.args ?? [])].join(' ');
    // script-not-found reports one that is not on this machine.
    const script = hook.facts.launches.find(
      ({ path, exists }) =>
        exists && isAbsolute(path) && written.includes(path) && !/^\/(usr|bin|opt\/homebrew)\//.test(path),
    );
    const at =
      script?.at ??
      findInCode(hook, /(?<=[=( ]["']?)\/(Users|home)\/(?!linuxbrew|Shared|user\b|\w*name\b)\w+\/[\w.]+\//)?.at;
    if (at)
      yield {
        at,
        message:
          'This path exists only on one machine, so the hook fails for whoever installs the plugin. Start it with "${CLAUDE_PLUGIN_ROOT}/".',
      };
  },
});
