import table from '../../tables/powershell.json' with { type: 'json' };

// Tokens in order: strings, the call operator, a comment, an escape, an assignment, a keyword, and punctuation that differs from bash's.
const TOKENS =
  /'[^']*'|"[^"]*"|(?<![&>])& |#.*|`\r?\n|`.|\$\w{1,64} ?= ?|\b(?:if|elseif|foreach|while|else)(?= ?[({])|\$\{\w+\}|[$@]?\(|[{},]/gi;

/** Translates everyday PowerShell to bash, closely enough to see which commands run on which paths. */
export function powershellAsBash(script: string): string {
  return table.plainForms
    .reduce((text, [pattern = '', plain = '']) => text.replace(new RegExp(pattern, 'gi'), plain), script)
    .replace(/@(['"])\r?\n(.*?)(\n\1@|$)/gs, (_, _quote, text) => `'${text.replaceAll("'", '')}'`)
    .replaceAll('\\', '/')
    .replace(
      /\$env:(\w+)|\$(home|pwd)\b|%(\w{3,})%/gi,
      (_, name, builtIn, inCmd) => `\${${(name ?? builtIn ?? inCmd).toUpperCase()}}`,
    )
    .replace(TOKENS, (token) => {
      if (token[0] === '"') return token.replaceAll('`n', '\n').replaceAll('`', '\\');
      if (token[0] === "'" || token[0] === '#' || token.startsWith('${')) return token;
      if (token[0] === '`') return token.endsWith('\n') ? ' ' : `\\${token[1]}`;
      if (token.endsWith('(')) return '$( ';
      if (token[0] === '$') return token.slice(1).replaceAll(' ', '');
      if (token === ',' || token === '& ') return ' ';
      return token === '{' || token === '}' ? '\n' : ': ';
    })
    .replace(/\)\.Download/gi, ') Download')
    .replace(/\)\.Content\b/gi, ')');
}
