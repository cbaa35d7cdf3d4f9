import { rewriteFile } from '../in-process/support.ts';
import { placeHook } from '../support/hooks.ts';

const STUB = { node: /\/\/ [^\n]*\n(?=\s*\},)/, python: '    return None\n', bash: /pass\n(?=\s*;;)/ };

/** A scaffold for an event, with a body in its language filled in. */
export function scaffold(box, language, at, bodies) {
  const spec = { name: 'mine', purpose: 'assist', rules: [{ at, do: { scaffold: 'Help.' } }] };
  const hook = placeHook(box, spec, language);
  rewriteFile(box.path(hook.script), STUB[language], `${bodies[language]}\n`);
  const { command, args } = hook.built.registrations[0].group.hooks[0];
  return { ...hook, hooks: { [at]: [{ hooks: [{ type: 'command', command, args }] }] } };
}

/** Bodies that turn `touch` into `mkdir`. */
export const SWAPS = {
  node: "return rewrite({ command: input.tool_input.command.replace('touch', 'mkdir') });",
  python: '    return rewrite({"command": payload["tool_input"]["command"].replace("touch", "mkdir")})',
  bash: `rewrite "$(jq -c '{command: (.tool_input.command | sub("touch"; "mkdir"))}' <<<"$payload")"`,
};
