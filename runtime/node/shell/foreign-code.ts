// Python, JavaScript and the like are opaque to us, except for a plain call that runs a command or deletes a tree.

const CALLS = 'system|popen|Popen|exec|execSync|run|call|check_call|check_output|rmtree|rmSync|rm_rf';
/** Strings and comments come first, so that a call which is only mentioned in one is passed over. */
const TOKENS = new RegExp(
  [`"{3}[^]*?"{3}|'{3}[^]*?'{3}|"[^"\n]*"|'[^'\n]*'|\`[^\`]*\`|(?:#|//).*`, `\\b(${CALLS})\\((?=(.{0,200}))`].join('|'),
  'g',
);
const HOME =
  /^(str\()?(require\(.{4,9}\)\.|\w+\.)?(homedir\(\)|Path\.home\(\)|home\(\)|environ\[.HOME.\]|env\.HOME)\)? ?[,)]/;
const STRING = /^(?:os\.path\.expanduser\()?(?:'([^']*)'|"([^"]*)") ?[,)]/;

function scriptOf(call: string, rest: string): string | undefined {
  const [, single, double] = STRING.exec(rest) ?? [];
  const text = single ?? double;
  if (call.startsWith('rm')) {
    const path = HOME.test(rest) ? '~' : text?.replace(/[^\w~/.]/g, '\\$&');
    return path && `rm -r ${path}`;
  }
  const list = /^\[((?:(?:'[^']*'|"[^"]*"),? ?)+)\]/.exec(rest)?.[1];
  if (list) return /^(run|call|check_|Popen)/.test(call) ? list.replace(/(['"]), ?/g, '$1 ') : undefined;
  // Many libraries have a `run` or an `exec` that takes text.
  return !/^(run|call|exec)$/.test(call) || rest.includes('shell=True') ? text : undefined;
}

/** The shell scripts that stand for such calls in a program. */
export function shellCallsIn(code: string): string[] {
  const scripts: string[] = [];
  for (const [, call, rest = ''] of code.replace(/\\['"`\\]/g, '').matchAll(TOKENS)) {
    const script = call && scriptOf(call, rest);
    if (script) scripts.push(script);
  }
  return scripts;
}
