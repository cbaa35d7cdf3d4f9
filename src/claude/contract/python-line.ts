// No one name starts Python everywhere, and a handler has no field for a system. So a shared Python hook is one line
// that sh, Git Bash and PowerShell all run, and in which each looks for the names of its own system.

/** The name that stands for any of them in a handler's exec form. */
export const PYTHON = 'python3';

/** In order. On Windows `python3` is most often a link to the Microsoft Store, and elsewhere `py` is another program. */
export const PYTHON_NAMES = { windows: ['py', 'python', 'python3'], other: ['python3', 'python'] };

/** One word for each shell. Where there is no Python it is `python3`, so that the shell's error names that. */
export const PYTHON_WORDS = {
  bash: '"$(for p in ${WINDIR:+py python} python3 python; do command -v $p && exit; done; echo python3)"',
  powershell: "@(gcm py,python,python3 -c Application -ea 0; 'python3')[0]",
};

/** To sh, the backticks hold an empty command and the second `#` a comment. To PowerShell, `<# … #>` is a comment. */
const START = 'echo `# <#` >/dev/null; exec ';
const MIDDLE = ' #> >$null; $LASTEXITCODE = 127; ';

export function lineForBothShells(bash: string, powershell: string): string {
  return `${START}${bash}${MIDDLE}${powershell}; exit $LASTEXITCODE`;
}

/** Such a line, or its half for sh, as it reads where Python is `python3`. Any other text stays as it is. */
export function withPlainPython(line: string): string {
  const isForBoth = line.startsWith(START + PYTHON_WORDS.bash) && line.includes(MIDDLE);
  const bash = isForBoth ? line.slice(START.length, line.indexOf(MIDDLE)) : line;
  return bash.startsWith(PYTHON_WORDS.bash) ? PYTHON + bash.slice(PYTHON_WORDS.bash.length) : line;
}
