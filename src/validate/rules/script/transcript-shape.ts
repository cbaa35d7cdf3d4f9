import type { FileTree } from '../../rule.ts';
import { findInCode, isAllWritten, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const keyRead = (names: string): RegExp =>
  new RegExp(`\\.(${names})\\b|(get\\(|\\[)["'](${names})["']|\\{[\\w, ]*\\b(${names})\\b[\\w, ]*\\} *=`);
const READS_MESSAGE =
  /(?<!\b(e|err|error))\.message\b|\.message\b(?![)}`])|["']message["']|\{[\w, ]*\bmessage\b[\w, ]*\} *=|\.\. *\||recurse/;
const PARSES_WHOLE =
  /json\.load\(open\(.*transcript|open\(.*transcript.*\) as (\w+):\s+.*json\.(load\(\1\)|loads\(\1\.read\(\)\))|json\.loads\(.*transcript.*\.read_text\([^)]*\)\)|JSON\.parse\((await )?[\w.]*readFile\w*\([^)]*transcript[^)]*\)\)|jq (-[^s ]+ )*'\.(messages|\[)[^']*' "?\$\{?\w*transcript/i;

const PARSES_WHOLE_LATER =
  /\b(\w+) ?= ?(await )?([\w.]*readFile\w*\([^)]*transcript|.*transcript.*\.read(_text)?\()[\s\S]{0,400}?(JSON\.parse|json\.loads)\(\1\)/;
const NOT_ONE_DOCUMENT = 'The transcript is one JSON object on each line, not one document. Parse it line by line.';

/** The script's own name for the transcript's path. */
const PATH_VARIABLE = /\b(\w+) ?= ?.*transcript_path|transcript_path: (\w+)/;

/** What shows the mistake, what shows that the script knows better, and what is so. */
const MISTAKES: [written: RegExp, unless: RegExp, truth: string][] = [
  [PARSES_WHOLE, /splitlines|for line in|split\(["']\\n/, NOT_ONE_DOCUMENT],
  [PARSES_WHOLE_LATER, /\bsplit|for line in|lastIndexOf/, NOT_ONE_DOCUMENT],
  [
    keyRead('role'),
    READS_MESSAGE,
    "A transcript's entry has no role or content at its top, so this finds nothing. Read message.role and message.content.",
  ],
  [
    /type["'\])]* *===? *\\?["']human/,
    /["']user\\?["']/,
    'No entry of a transcript has the type "human". It is "user".',
  ],
  [
    /type["'\])]* *===? *\\?["'](tool_use|tool_result)/,
    READS_MESSAGE,
    "Tool calls are not a transcript's entries, so this finds nothing. They are blocks in message.content.",
  ],
  [
    /type["'\])]* *===? *\\?["'](user|assistant)(?=[\s\S]{0,200}(\.|["'])(content|text)\b)/,
    READS_MESSAGE,
    "A transcript's entry has no content at its top, so this finds nothing. Read message.content.",
  ],
];

const keeping = (entry: string): FileTree =>
  withCommand(
    `jq -r '${entry} | select(.role == "user") | .content' "$(jq -r .transcript_path)" >> "$CLAUDE_PROJECT_DIR/prompts"`,
    {},
    'SessionEnd',
  );

export const transcriptShape = scriptRule({
  id: 'transcript-shape',
  summary: 'A hook reads the transcript in a shape that it does not have.',
  explanation:
    'Each line is a JSON object with a `type`, such as `user` or `assistant`. Its `role` and `content` are inside `message`, and tool calls are blocks in that content. On `Stop`, `last_assistant_message` spares reading it.',
  bad: keeping('.'),
  good: keeping('.message'),
  proof: undefined,
  *judge(hook) {
    if (!mentions(hook, /transcript_path/) || !isAllWritten(hook)) return;
    const [, before, after] = findInCode(hook, PATH_VARIABLE)?.match ?? [];
    const path = `(?:transcript|\\b${before ?? after ?? 'transcript'}\\b)`;
    for (const [written, unless, message] of MISTAKES) {
      const found =
        !mentions(hook, unless) &&
        findInCode(hook, new RegExp(written.source.replaceAll('transcript', path), written.flags));
      if (!found) continue;
      yield { at: found.at, message };
      return;
    }
  },
});
