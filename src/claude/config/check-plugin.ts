import { type Checked, checkHooks, combined } from './check-hooks.ts';
import type { Fault, ValuePath } from './model.ts';
import { strayHooks } from './stray-hooks.ts';
import { describeValue, isObject, itemsOf, type JsonObject } from './values.ts';

const FREE_FORM = new Set(['metadata', 'mcpServers', 'lspServers', 'experimental']);

function wrong(path: ValuePath, value: unknown, expected: string, skips: Fault['skips']): Fault {
  const cause = `"${path.join('.')}" is ${describeValue(value)}`;
  return { kind: 'manifest', skips, cause, advice: `It must be ${expected}.`, path };
}

/** In a plugin, a fault that would skip the file skips all of the plugin's hooks. */
export function inPlugin({ groups, faults }: Checked): Checked {
  return { groups, faults: faults.map((fault) => (fault.skips === 'file' ? { ...fault, skips: 'plugin' } : fault)) };
}

/** The values of a manifest key that takes one value or a list, each with its path. */
export function manifestEntries(manifest: unknown, key: string): { path: ValuePath; value: unknown }[] {
  const value = isObject(manifest) ? manifest[key] : undefined;
  if (Array.isArray(value)) return value.map((item, index) => ({ path: [key, index], value: item }));
  return value === undefined ? [] : [{ path: [key], value }];
}

export function checkManifest(manifest: JsonObject): Checked {
  const { name, version } = manifest;
  const faults = strayHooks(manifest, FREE_FORM);
  if (typeof name !== 'string' || !/^[^ ]+$/.test(name))
    faults.push(wrong(['name'], name, 'a name without spaces, such as "my-plugin"', 'plugin'));
  if (version !== undefined && typeof version !== 'string')
    faults.push(wrong(['version'], version, 'text, such as "1.0.0"', 'plugin'));
  for (const { path, value } of ['commands', 'skills', 'agents'].flatMap((key) => manifestEntries(manifest, key))) {
    const isAgent = path[0] === 'agents';
    if (typeof value === 'string' && !(isAgent ? /^\.\/.*\.md$/ : /^\.(\/|$)/).test(value))
      faults.push(wrong(path, value, `a path that starts with "./"${isAgent ? ' and ends in ".md"' : ''}`, 'plugin'));
  }
  const entries = manifestEntries(manifest, 'hooks');
  for (const { path, value } of entries) {
    if (!isObject(value) && !(typeof value === 'string' && /^\.\/.*\.json$/.test(value)))
      faults.push(wrong(path, value, 'an object of events, or a path like "./hooks/extra.json"', 'plugin'));
  }
  const inline = entries.filter(({ value }) => isObject(value)).map(({ value, path }) => checkHooks(value, path));
  return inPlugin(combined([{ groups: [], faults }, ...inline]));
}

/** Checks a plugin's hooks.json, or another file of that shape. */
export function checkHooksFile(file: JsonObject): Checked {
  const { description, modules, hooks } = file;
  const faults: Fault[] = [];
  if (description !== undefined && typeof description !== 'string')
    faults.push(wrong(['description'], description, 'text', 'file'));
  if (modules !== undefined && !(Array.isArray(modules) && itemsOf(modules).every((path) => typeof path === 'string')))
    faults.push(wrong(['modules'], modules, 'a list of paths', 'file'));
  const checked = inPlugin(
    combined([{ groups: [], faults: strayHooks(file, FREE_FORM) }, checkHooks(hooks, ['hooks'])]),
  );
  return combined([{ groups: [], faults }, checked]);
}
