import type { Case } from '../../cases/case-schema.ts';
import { escapedPattern } from '../../spec/matchers.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { askOrDeny, DECISION, SILENT, stoppedBy } from '../shared.ts';

const COMMENT = String.raw`(//|/\*|<!--|#)[/*!]{0,3}\s{0,20}`;
const TEST = String.raw`\b(it|test|describe|suite|context)(\.(concurrent|sequential|serial))?`;

/** Each pattern is counted by itself, so that swapping one suppression for a wider one is an addition. */
const KINDS = {
  suppressions: {
    example: '// @ts-ignore',
    patterns: [
      `${COMMENT}@ts-(ignore|expect-error)`,
      `${COMMENT}@ts-nocheck`,
      `${COMMENT}(eslint|oxlint|stylelint)-disable-(next-)?line`,
      `${COMMENT}(eslint|oxlint|stylelint)-disable(?!-)`,
      `${COMMENT}(biome-ignore|deno-lint-ignore|tslint:disable|swiftlint:disable|nolint|NOLINT|lint:ignore|phpcs:(ignore|disable)|@phpstan-ignore|@psalm-suppress|\\$FlowFixMe)`,
      String.raw`/\*\s{0,3}eslint [@\w/-]{1,80}:\s{0,3}\[?["']?(off|0)\b`,
      String.raw`#\s{0,3}(noqa|NOQA|nosec)\b`,
      String.raw`#\s?((type|pyright|ty|pyrefly):\s?ignore|pyre-(ignore|fixme))`,
      String.raw`#\s?((ruff|flake8):\s?noqa|mypy:\s?(ignore-errors|disable)|pylint:\s?(disable|skip-file)|rubocop:(disable|todo)|shellcheck disable|pragma warning disable)`,
      String.raw`#!?\[(allow|expect)\(|@Suppress(Warnings|Lint)?\(`,
    ],
  },
  'skipped-tests': {
    example: "it.skip('adds', () => {});",
    patterns: [
      String.raw`${TEST}\.(skip|fixme)\s*[(.]`,
      String.raw`${TEST}\.only\s*[(.]`,
      String.raw`${TEST}\([^\n]{1,200},\s{0,3}\{\s{0,3}(skip|only):\s?true|\b(this|t|ctx)\.skip\(\s*["')]`,
      String.raw`^[ \t]{0,40}[xf](it|test|describe|context)(\(\s*| )["'\x60]`,
      String.raw`\bpytest\.(mark\.)?(skip|xfail)\b|@(unittest\.)?skip\(|@unittest\.(skip|expectedFailure)\b|\.skipTest\(`,
      String.raw`\bt\.Skip(f|Now)?\(|#\[ignore\b|@(Disabled|Ignore)\b|\[Ignore[(\]]|\[(Fact|Theory)\(Skip\b|markTestSkipped\(`,
    ],
  },
};
type Kind = keyof typeof KINDS;

/** Prose only tells of these texts, and this hook's own files hold them. */
const PROSE = ['!*.md', '!*.mdx', '!*.markdown', '!*.txt', '!*.rst', '!*.adoc'];
const OWN_FILES = '!**/.claude/hooks/';

function casesFor(kind: Kind, decision: 'ask' | 'deny'): Case[] {
  const { example } = KINDS[kind];
  const files = { 'app.ts': `${example}\nrun();\n` };
  const edit = (old_string: string, new_string: string): Case['payload'] => ({
    tool_name: 'Edit',
    tool_input: { file_path: '{project}/app.ts', old_string, new_string },
  });
  const stopped = stoppedBy(decision);
  return [
    { name: `${kind}: stop a new file with one`, write: 'new.ts', content: example, expect: stopped },
    {
      name: `${kind}: stop an edit that adds a second`,
      files,
      payload: edit('run();', `${example}\nrun();`),
      expect: stopped,
    },
    { name: `${kind}: stop a shell command that adds one`, bash: `echo "${example}" >> new.ts`, expect: stopped },
    {
      name: `${kind}: let a write keep one`,
      files,
      write: 'app.ts',
      content: `start();\n${example}\n`,
      expect: SILENT,
    },
    { name: `${kind}: let an edit remove one`, files, payload: edit(`${example}\n`, ''), expect: SILENT },
    { name: `${kind}: let prose name one`, write: 'NOTES.md', content: example, expect: SILENT },
  ];
}

export const bannedText = defineRecipe({
  name: 'banned-text',
  group: 'Prevent',
  summary: 'Deny an edit that adds banned text: by default, lint and type suppressions, and skipped or focused tests.',
  notFor:
    'Text that a file already has, deleted tests, or what a program writes. Moving such text to another file counts as adding it.',
  keywords:
    'banned text adding suppression eslint-disable ts-ignore noqa skip skipping focused only console.log todo word pattern',
  options: {
    text: { kind: 'lines', about: 'Texts to ban, as they are, in place of the default kinds.' },
    pattern: { kind: 'lines', about: 'Regular expressions to ban, in place of the default kinds.' },
    kinds: {
      kind: 'list',
      about: 'Ready-made sets, which spare prose files. Default: both, unless you give a text or a pattern.',
      choices: Object.keys(KINDS),
    },
    files: { kind: 'list', about: 'Globs of the files to watch. Default: all.' },
    decision: { ...DECISION, default: 'deny' },
    allow: { kind: 'list', about: 'Globs of files to let through.' },
  },
  spec({ text, pattern, kinds, files, decision }) {
    const own = [...text.map(escapedPattern), ...pattern];
    const chosen = (kinds.length + own.length > 0 ? kinds : Object.keys(KINDS)) as Kind[];
    const rule = (patterns: string[], spared: string[], instead: string): SpecRule[] => {
      const adds = {
        patterns,
        files: [
          ...(files.length > 0 ? files : ['*']),
          ...spared.filter((glob) => !files.join().includes(glob.slice(2))),
          OWN_FILES,
        ],
      };
      const action = askOrDeny(decision, 'This adds `{match}`, which is banned here.', instead);
      return patterns.length > 0 ? [{ at: 'PreToolUse', when: { adds }, do: action }] : [];
    };
    const ready = rule(
      chosen.flatMap((kind) => KINDS[kind].patterns),
      PROSE,
      'Fix the cause instead, or ask the user.',
    );
    const rules = [...rule(own, [], 'Do without it, or ask the user.'), ...ready];
    const hasDefaults = own.length + files.length === 0;
    return {
      tryIt: hasDefaults ? `Ask Claude to write \`${KINDS[chosen[0] as Kind].example}\` into trial.ts.` : undefined,
      rules,
      moreCases: hasDefaults ? chosen.flatMap((kind) => casesFor(kind, decision)) : [],
    };
  },
});
