import type { EventName } from '../claude/contract/payloads.ts';
import { type KnownTool, LINTERS } from '../recipes/toolchains.ts';
import type { FileTool, Repository } from '../repository/read-repository.ts';
import type { Wish } from './routes/route.ts';
import { says } from './terms.ts';

/** `null` says that the wish needs a value which neither it nor the repository gives. */
export type Values = Record<string, string | readonly string[] | false | undefined | null>;
export interface DescriptionContext extends Wish {
  events: readonly EventName[];
  repository: Repository;
}

export const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\w-]+/);
export const SCRIPT =
  /\b(?:run|execute|call|trigger|launch|kick off|fire|invoke)s? (?:my |our |the )?(?:script )?`?([\w.~]*\/[\w./-]*\w)(?=[`,.]|\s|$)/i;
const ENDING = /(?<![\w/*])\*?\.([a-z]{1,5})\b(?= files?)|(?<![\w/])\*\.(\w+)/g;
/** The languages by which a wish may name files, with their endings. */
const LANGUAGES: Readonly<Record<string, string>> = {
  python: 'py',
  typescript: 'ts tsx',
  ts: 'ts tsx',
  javascript: 'js jsx mjs cjs',
  js: 'js jsx mjs cjs',
  go_file: 'go',
  go_code: 'go',
  rust: 'rs',
  ruby: 'rb',
  swift: 'swift',
  terraform_file: 'tf',
  shell: 'sh',
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES).join(' ');

/** For a tool or a language that the description names, the repository's own command is preferred to the default one. */
export function fileTool(
  { description, mentions }: DescriptionContext,
  own: readonly FileTool[],
  known: readonly KnownTool[],
  job: RegExp,
): Values {
  const endings = Array.from(description.matchAll(ENDING), ([, bare, starred]) => bare ?? starred);
  const spoken = Object.entries(LANGUAGES).flatMap(([name, its]) => (says(description, name) ? its.split(' ') : []));
  const files = [...new Set([...endings, ...spoken])].map((ending) => `*.${ending}`);
  const quoted = mentions.commands.find(
    (command) => command.includes(' -') || (description.includes(`\`${command}\``) && command.includes(' ')),
  );
  const isFor = (tool: FileTool): boolean => files.every((glob) => tool.files.some((each) => each.includes(glob)));
  const named = known.find(
    ({ tool }) => wordsOf(description).includes(tool.name) && !/^(standard|mix|dart)$/.test(tool.name),
  );
  // Some tools both format and lint.
  const isOtherJob =
    !job.test(description) && (named ? /\b(format|fmt|lint|check)/i.test(description) || isBoth(named) : true);
  if (isOtherJob) return {};
  const here = own.find((tool) =>
    named ? wordsOf(tool.command).includes(named.tool.name) : files.length > 0 && isFor(tool),
  );
  const tool = here ?? named;
  const command =
    quoted ??
    tool?.command ??
    (files.length > 0
      ? (known.find((each) => each.markers.length > 0 && isFor(each))?.command ?? known.find(isFor)?.command ?? null)
      : undefined);
  return { command, files: files.length > 0 ? files : !quoted && here?.files };
}

/** A tool that does both is taken as a linter, unless the wish says otherwise. */
const isBoth = (known: KnownTool): boolean =>
  known.tool.job === 'format' && LINTERS.some(({ tool }) => tool.name === known.tool.name);

const CHECKS = { types: 'typecheck type_check tsc mypy type_error', lint: 'lint', build: 'build compile' } as const;

/** The commands that the wish spells out, or the repository's own for each kind of check that it names. */
export function checkMeant({ description, mentions, repository }: DescriptionContext): Values {
  const { testCommand = '' } = repository;
  const spelt = [SCRIPT.exec(description)?.[1] ?? [], mentions.commands]
    .flat()
    .filter((command) => !/^(git|npm|pnpm|yarn|bun|uv|cargo)$|^git /.test(command));
  const rest = spelt.reduce((text, command) => text.replace(command, ''), description);
  const kinds = (['types', 'lint', 'build'] as const).filter((kind) => says(rest, CHECKS[kind]));
  if (spelt.length + kinds.length === 0) return {};
  const commands = [
    ...kinds.map((kind) => repository.commandFor?.(kind)),
    ...spelt.map((command) =>
      testCommand.includes(command) ? testCommand : command === 'tsc' ? 'npx tsc --noEmit' : command,
    ),
    ...(says(rest, 'test') && (kinds.length > 0 || /\band\b/.test(rest)) ? [testCommand] : []),
  ];
  return { command: commands.every(Boolean) ? [...new Set(commands)].join(' && ') : null };
}
