// The settings that turn hooks off.
import type { Source, SourceKind } from './model.ts';
import { isSettings } from './source.ts';
import { itemsOf, valueAt } from './values.ts';

export interface Switch {
  key: 'disableAllHooks' | 'allowManagedHooksOnly' | 'strictPluginOnlyCustomization';
  /** The file that sets it. */
  source: Source;
  /** How to turn them back on. */
  advice: string;
  /** Whether it turns off the hooks of `other`. */
  covers(other: Source): boolean;
}

/** The settings files that load, in the order given. */
export function loadedSettings(sources: readonly Source[]): Source[] {
  return sources.filter((source) => isSettings(source) && !source.notLoaded);
}

/** A list that adds up across the settings. Undefined when no file has it. */
export function mergedList(sources: readonly Source[], key: string): string[] | undefined {
  const lists = loadedSettings(sources)
    .map(({ value }) => valueAt(value, [key]))
    .filter(Array.isArray);
  return lists.length > 0 ? lists.flat().map(String) : undefined;
}

export function switchesIn(sources: readonly Source[]): Switch[] {
  const settings = loadedSettings(sources);
  const setter = (kind: SourceKind, key: Switch['key']): Source | undefined =>
    settings.findLast((source) => source.kind === kind && valueAt(source.value, [key]) !== undefined);
  const active = (key: Switch['key'], source: Source | undefined, covers: Switch['covers']): Switch[] => {
    const value = valueAt(source?.value, [key]);
    const advice =
      source?.kind === 'managed'
        ? 'It is managed policy: ask your administrator to lift it, or to add the hooks there.'
        : 'Remove it, or set it to false in .claude/settings.local.json.';
    return source && (value === true || itemsOf(value).includes('hooks')) ? [{ key, source, advice, covers }] : [];
  };
  const unmanaged = ({ kind }: Source): boolean => kind !== 'managed';
  // A project's shared settings can turn hooks off, but not back on against the user's.
  const disabler =
    setter('managed', 'disableAllHooks') ??
    setter('local', 'disableAllHooks') ??
    settings.find(({ value }) => valueAt(value, ['disableAllHooks']) === true);
  return [
    ...active('disableAllHooks', disabler, (other) => disabler?.kind === 'managed' || unmanaged(other)),
    ...active('allowManagedHooksOnly', setter('managed', 'allowManagedHooksOnly'), unmanaged),
    ...active(
      'strictPluginOnlyCustomization',
      setter('managed', 'strictPluginOnlyCustomization'),
      (other) => unmanaged(other) && !other.pluginRoot,
    ),
  ];
}
