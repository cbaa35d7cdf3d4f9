import { bashCall, ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { lineOf } from './support/checkers.ts';
import { findInCode, mentions } from './support/code-search.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

/** A key of free text, then something that stops at the next quote, escaped or not. */
const CUT_AT_QUOTE =
  /"(command|content|new_string|prompt|last_assistant_message)\\?".{0,80}?(\[\^\\?"\][*+]|\.[*+]\?\)?\\?"|(cut -d|awk -F) ?('"'|\\")|\.split\(['"\\]*"['"]\))|#\*\\?'?"(command|content|prompt)\\?".*\n?.*%%\\"|awk -F ?'"'.{0,80}\b(command|content|prompt)\b/;
const CUTTING = `$(sed 's/.*"command":"\\([^"]*\\)".*/\\1/')`;

export const jsonReadAsText = scriptRule({
  id: 'json-read-as-text',
  summary: 'A field is cut out of the payload with a pattern, which stops at the first quote.',
  explanation:
    'A guard that reads `command` with `grep` or `sed` sees only `echo \\` of `echo "a"; deploy`, and lets it through. Use `jq` or a JSON parser. As a fallback beside a parser it is a hint.',
  bad: shellGuard(shellScript().replace('$(jq -r .tool_input.command)', () => CUTTING)),
  proof: { ...ONLY_GOOD_BLOCKS, scenario: bashCall('echo "a" deploy') },
  *judge(hook) {
    // The pattern may be put together from a function's argument.
    const assembled = hook.facts.commands.flatMap((command) => {
      const match =
        command.input.includes('payload') && /^(e?grep|sed)$/.test(command.name) && CUT_AT_QUOTE.exec(lineOf(command));
      return match ? { at: command.at, match } : [];
    });
    const found = findInCode(hook, CUT_AT_QUOTE) ?? assembled[0];
    if (!found || hook.facts.payloadReads.length === 0 || mentions(hook, /transcript_path/)) return;
    const key = found.match[1] ?? found.match[5] ?? found.match[6];
    const isFallback = mentions(hook, new RegExp(`\\.${key}\\b|(get\\(|\\[)\\\\?["']${key}\\\\?["'][\\]),]`));
    const message = `This reads ${key} only up to its first quote, so the hook misses all that follows one. Parse the JSON, as with jq -r.`;
    yield { at: found.at, message, severity: isFallback ? 'info' : 'warning' };
  },
});
