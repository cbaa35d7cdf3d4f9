// Where a command's input comes from and its output goes.
import { type Expander, expandText } from './expand.ts';
import { type Analysis, type Command, pathOf } from './model.ts';
import type { Redirect } from './syntax.ts';

interface Streams extends Pick<Command, 'stdin' | 'redirects'> {
  stdout?: { path: string; appends: boolean };
}

export function streamsOf(
  nodes: readonly Redirect[],
  inherited: string | undefined,
  expander: Expander,
  files: Analysis['files'],
): Streams {
  const streams: Streams = { stdin: inherited, redirects: [] };
  for (const node of nodes) {
    const target = expandText(node.target, expander);
    if (node.operator.startsWith('<<')) streams.stdin = target;
    else if (!(node.operator.endsWith('&') && /^[\d-]+$/.test(target))) {
      expander.spend(expander.shell.cwd.length);
      const path = pathOf(expander.shell, target);
      streams.redirects.push({ path, writes: node.operator.includes('>'), replaces: /^&?>[|&]?$/.test(node.operator) });
      if (node.operator === '<') streams.stdin = files.get(path);
      else if (['', '1'].includes(node.descriptor) && path !== '/dev/stdout')
        streams.stdout = { path, appends: node.operator.endsWith('>>') };
    }
  }
  return streams;
}

/** Remembers a file's text, in case the line goes on to run it. */
export function save(files: Analysis['files'], path: string, text: string, appends: boolean): void {
  const before = (appends && files.get(path)) || '';
  files.set(path, before + text);
}
