// Node fails every require() in a script while the nearest package.json does not parse. Without a package.json
// of their own, guards would block the very edit that ends a merge conflict in the project's.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { deliveryOf } from './delivery/index.ts';
import { type Layout, PACKAGE_NAME } from './layout.ts';
import type { Draft } from './plan.ts';
import { fingerprint } from './records.ts';

const DESCRIPTION = "Keeps the hooks here working while the project's package.json is broken, as in a merge conflict.";

/** The nearest one above the hooks, within their repository or the home. */
function packageAbove({ folder, site }: Layout): string | undefined {
  for (let above = dirname(folder); ; above = dirname(above)) {
    if (existsSync(join(above, PACKAGE_NAME))) return join(above, PACKAGE_NAME);
    if (existsSync(join(above, '.git')) || [site.homeDir, dirname(above)].includes(above)) return undefined;
  }
}

const hasNodeHook = ({ records }: Draft): boolean =>
  records.hooks.some((hook) => hook.script && hook.language === 'node' && deliveryOf(hook).startsProcess);

/** Deletes the package.json that Hookwright wrote, once no Node hook is left. */
export function prunePackageScope(draft: Draft): void {
  const { records } = draft;
  if (!records.package || hasNodeHook(draft)) return;
  draft.discard(draft.pathOf(PACKAGE_NAME), 'manifest', records.package);
  records.package = undefined;
}

/** Gives Node hooks a package.json of their own where they need one. */
export function keepPackageScope(draft: Draft): void {
  const { layout, records } = draft;
  const path = draft.pathOf(PACKAGE_NAME);
  prunePackageScope(draft);
  const above = hasNodeHook(draft) && packageAbove(layout);
  if (!above || ![undefined, records.package].includes(draft.fingerprintOf(path))) return;
  // The same type, so that a user's own .js hooks keep their meaning. This parser gets past conflict markers.
  const type: unknown = parse(draft.read(above)?.toString() ?? '')?.type;
  const text = `${JSON.stringify({ private: true, description: DESCRIPTION, type }, null, 2)}\n`;
  if (draft.fingerprintOf(path) !== fingerprint(text)) draft.write(path, 'manifest', text);
  records.package = fingerprint(text);
}
