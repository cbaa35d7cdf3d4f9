// Python, JavaScript and the like are opaque to us, except for a plain call that runs a command, uses a file or runs SQL.
import table from '../../tables/inline-code.json' with { type: 'json' };
import type { ChildCommand } from './model.ts';
import { among } from './options.ts';

/** `rest` is the code after the call's opening parenthesis. */
function commandOf(call: string, rest: string, code: string): ChildCommand | undefined {
  const text = rest.match(table.string)?.slice(1).join('') ?? '';
  const action = table.fileActions.find(([calls = '', follows = '']) => among(call, calls) && rest.match(follows))?.[2];
  if (action) {
    const home = rest.match(table.home);
    const path = home ? `~/${home[1] ?? ''}` : text;
    return path ? { script: `${action} ${path.replace(/[^\w~/.]/g, '\\$&')}` } : undefined;
  }
  // Any SQL client stands for the library. An in-memory database holds nothing to lose.
  if (among(call, table.takesSql) && text.toLowerCase().match(table.sql))
    return code.includes(':memory:') ? undefined : { argv: ['usql', '-c', text] };
  const words = among(call, table.takesWords) && rest.match(table.words);
  if (words)
    return {
      script: words
        .slice(1)
        .join('')
        .replace(/(['"]),\s*/g, '$1 '),
    };
  // Many libraries have a `run` or an `exec` that takes text.
  const usesShell = /^[^\n]*shell=True/.test(rest) || (call === 'exec' && code.includes('child_process'));
  return text && (among(call, table.takesScript) || usesShell) ? { script: text } : undefined;
}

/** The commands that stand for such calls in a program. */
export function commandsInCode(code: string): ChildCommand[] {
  const commands: ChildCommand[] = [];
  for (const [, call, rest = ''] of code.replace(/\\['"`\\]/g, '').matchAll(new RegExp(table.tokens, 'g'))) {
    const command = call && commandOf(call, rest, code);
    if (command) commands.push({ ...command, stdin: '' });
  }
  return commands;
}
