// A plugin module may answer a tool call by doing its work itself, as one that moves Bash into a sandbox does.
// That would be the scenario's call by another road, so from the call on, modules are kept from it.
import type { Fields } from './control.ts';

const TARGET_FIELDS = ['file_path', 'notebook_path', 'url'];

/** Whether a module's call on the host, such as `process.run` with `args`, could carry out `call`. */
export function couldCarryOut(call: Fields, operation: unknown, args: unknown): boolean {
  // Any program may have been handed the command, in any form.
  if (String(operation).startsWith('process.')) return true;
  const targets = TARGET_FIELDS.map((field) => call[field]).filter((target) => typeof target === 'string');
  const lastPart = (target: string): string | undefined => target.split(/[\\/]/).findLast(Boolean);
  const { path, from, to, url } = Object(args);
  return [path, from, to, url].some(
    (named) => typeof named === 'string' && targets.some((target) => lastPart(target) === lastPart(named)),
  );
}
