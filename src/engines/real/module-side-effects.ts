// A plugin module may carry out a tool call itself, as one that moves Bash into a sandbox does. The scenario's call
// must never run, so once it is made, modules are refused any operation that could carry it out.
import type { JsonObject } from '../../support/json.ts';

const TARGET_FIELDS = ['file_path', 'notebook_path', 'url'];

/** Whether a module's operation, such as `process.run` with `args`, could carry out the tool call. */
export function couldCarryOut(call: JsonObject, operation: unknown, args: unknown): boolean {
  // Any program may have been handed the command, in any form.
  if (String(operation).startsWith('process.')) return true;
  const targets = TARGET_FIELDS.map((field) => call[field]).filter((target) => typeof target === 'string');
  const lastPart = (target: string): string | undefined => target.split(/[\\/]/).findLast(Boolean);
  const { path, from, to, url } = Object(args);
  return [path, from, to, url].some(
    (named) => typeof named === 'string' && targets.some((target) => lastPart(target) === lastPart(named)),
  );
}
