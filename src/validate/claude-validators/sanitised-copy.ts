// Copies of a user's files that are safe to show to Claude Code. Only free text can name a program or an address, so all
// of it is replaced, except where it is known to be neither.
import type { ValuePath } from '../../claude/config/model.ts';
import { isObject, type JsonObject } from '../../claude/config/values.ts';
import { SETTINGS_SHAPE } from '../../claude/contract/generated/settings.ts';
import type { SettingShape } from '../../claude/contract/settings-shape.ts';

export interface SanitisedCopy {
  value: JsonObject;
  /** Where the copy differs, so that what Claude Code says about these places is not about the user's file. */
  replaced: ValuePath[];
}

const HARMLESS_IN_HOOKS = new Set(['matcher', 'if', 'type', 'shell', 'onFailure']);
const PLAIN_PLUGIN_KEYS = /^(name|version|description|author|homepage|repository|license|keywords|userConfig)$/;

const PATH_KEYS = /^(hooks|commands|agents|skills|outputStyles|mcpServers|lspServers|dependencies)$/;

function copy(file: JsonObject, keeps: (path: ValuePath, text: string) => boolean): SanitisedCopy {
  const replaced: ValuePath[] = [];
  function visit(value: unknown, path: ValuePath): unknown {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child, [...path, key])]));
    if (typeof value !== 'string' || keeps(path, value)) return value;
    if (path[0] === 'hooks' && HARMLESS_IN_HOOKS.has(String(path.at(-1)))) return value;
    replaced.push(path);
    // As a command this does nothing, and as an address it leads nowhere.
    return path.at(-1) === 'url' ? 'data:,' : 'true';
  }
  return { value: visit(file, []) as JsonObject, replaced };
}

function shapeAt(path: ValuePath): SettingShape | undefined {
  return path.reduce((shape: SettingShape | undefined, step) => shape?.members?.[step] ?? shape?.each, SETTINGS_SHAPE);
}

/** `env` is removed: its names alone can lead Claude Code to a network. */
export function sanitisedSettings({ env: _env, ...settings }: JsonObject): SanitisedCopy {
  return copy(
    settings,
    (path) => path[0] === 'permissions' || !/text|anything/.test(shapeAt(path)?.expected ?? 'text'),
  );
}

/** `modules` are removed: they are code. */
export function sanitisedPluginFile({ modules: _modules, ...file }: JsonObject): SanitisedCopy {
  const isLocalPath = (path: ValuePath, text: string): boolean =>
    PATH_KEYS.test(String(path[0])) &&
    path.slice(1).every((step) => typeof step === 'number') &&
    /^[\w./ -]+$/.test(text) &&
    !text.includes('..');
  return copy(file, (path, text) => PLAIN_PLUGIN_KEYS.test(String(path[0])) || isLocalPath(path, text));
}
