// The settings that turn hooks off.
import type { Source, SourceKind } from './model.ts';
import { isSettings } from './source.ts';
import { itemsOf, valueAt } from './values.ts';

export interface Switch {
  key: 'disableAllHooks' | 'allowManagedHooksOnly' | 'strictPluginOnlyCustomization';
  /** The file that sets it. */
  source: Source;
  /** Whether it turns off the hooks of `other`. */
  covers(other: Source): boolean;
}

/** The settings files that load, in the order given. */
export function loadedSettings(sources: readonly Source[]): Source[] {
  return sources.filter((source) => isSettings(source) && !source.notLoaded);
}

export function switchesIn(sources: readonly Source[]): Switch[] {
  const settings = loadedSettings(sources);
  const setter = (kind: SourceKind, key: Switch['key']): Source | undefined =>
    settings.findLast((source) => source.kind === kind && valueAt(source.value, [key]) !== undefined);
  const active = (key: Switch['key'], source: Source | undefined, covers: Switch['covers']): Switch[] => {
    const value = valueAt(source?.value, [key]);
    return source && (value === true || itemsOf(value).includes('hooks')) ? [{ key, source, covers }] : [];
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
