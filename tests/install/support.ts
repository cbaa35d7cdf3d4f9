import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import { planAdd } from '../../src/install/add.ts';
import { planDisable, planEnable } from '../../src/install/enable-disable.ts';
import { installedHooks } from '../../src/install/installed.ts';
import { layoutFor } from '../../src/install/layout.ts';
import { planRemove } from '../../src/install/remove.ts';
import { planUpdate } from '../../src/install/update.ts';

export const SETTINGS = '.claude/settings.json';
export const RECORDS = '.claude/hooks/hookwright.json';

/** A small guard that denies one program. */
export function guard(name = 'guard', program = 'deploy') {
  const when = { matches: { field: 'tool_input.command', pattern: `^${program}` } };
  return {
    name,
    purpose: 'enforce',
    rules: [{ at: 'PreToolUse', matcher: 'Bash', when, do: { deny: 'Not from here.' } }],
  };
}

export const theirs = (command = 'echo theirs') => ({ matcher: 'Bash', hooks: [{ type: 'command', command }] });

/** The commands without the CLI around them. Each writes its plan and gives it. */
export function installer(box, scope = 'project') {
  const layout = layoutFor(box.site, scope);
  const apply = (plan) => {
    applyChanges(layout.root, plan.changes);
    return plan;
  };
  return {
    layout,
    add: (request, force) => apply(planAdd(layout, [request].flat(), force)),
    disable: (name) => apply(planDisable(layout, name)),
    enable: (name) => apply(planEnable(layout, name)),
    remove: (name, force) => apply(planRemove(layout, name, force)),
    update: (name, amendment, force) => apply(planUpdate(layout, [name], amendment, force)),
    state: (name) => installedHooks(layout.site).find((hook) => hook.name === name)?.state,
  };
}

/** Every file and folder under a sandbox's project and home, but for git's objects. */
export function snapshot(box) {
  const paths = [box.projectDir, box.homeDir].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  return Object.fromEntries(
    paths
      .filter((path) => !/\/\.git\/(?!info)/.test(path))
      .map((path) => [relative(box.root, path), statSync(path).isFile() ? readFileSync(path, 'latin1') : 'folder']),
  );
}

export function edit(box, file, change) {
  const [before, path] = [box.read(file), box.path(file)];
  if (change(before) === before) throw new Error(`The edit changes nothing in ${file}`);
  writeFileSync(path, change(before));
}

export function editJson(box, file, change) {
  const value = box.readJson(file);
  change(value);
  box.write({ [file]: value });
}
