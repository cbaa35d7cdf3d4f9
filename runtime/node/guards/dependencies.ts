// Packages that a command or an edit adds, and that no manifest has yet.
import table from '../../tables/dependencies.json' with { type: 'json' };
import { joinPath, resolvePath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { analyseCall } from '../shell/analyse.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';
import { excerpt, shown } from '../shell/values.ts';
import { starMatches } from '../shell/wildcards.ts';
import { stepsOf } from './git-steps.ts';

interface Ecosystem {
  commands: Record<string, string[]>;
  valued: string;
  ownValued?: Record<string, string>;
  name: string;
  known?: string;
  manifests: Record<string, string[][]>;
}

const ECOSYSTEMS = table.ecosystems as unknown as Ecosystem[];

/** Python's registry takes `a_b`, `A.b` and `a-b` for one name. */
const normalised = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');
const groupsIn = (text: string, pattern: string): string[] =>
  Array.from(text.matchAll(new RegExp(pattern, 'gm')), ([, group = '']) => group);

function patternsFor({ manifests }: Ecosystem, file: string): string[][] {
  const tail = (glob: string): string => file.split('/').slice(-glob.split('/').length).join('/');
  const fits = (globs: string): boolean => globs.split(' ').some((glob) => starMatches(glob, tail(glob)));
  return Object.entries(manifests).find(([globs]) => fits(globs))?.[1] ?? [];
}

const plain = (text: unknown): string => String(text ?? '').replace(/^\uFEFF|\r/g, '');

function namesIn(text: string, patterns: string[][]): string[] {
  return patterns.flatMap(([section = '', name = '']) =>
    groupsIn(text, section).flatMap((part) => groupsIn(part, name)),
  );
}

/** What the manifests of a folder declare, and those above it in its work tree. */
function declaredAt(folder: string, ecosystem: Ecosystem, place: Place): string[] {
  const own = [folder, joinPath(folder, 'requirements')]
    .flatMap((each) => (place.list?.(each) ?? []).map(({ name }) => joinPath(each, name)))
    .flatMap((file) => {
      const patterns = patternsFor(ecosystem, file);
      return patterns.length > 0 ? namesIn(plain(place.read?.(file)), patterns) : [];
    });
  const top = joinPath(place.workTreeOf?.(folder) ?? place.projectDir);
  return folder.startsWith(`${top}/`) ? [...own, ...declaredAt(joinPath(folder, '..'), ecosystem, place)] : own;
}

function newAmong(names: string[], folder: string, ecosystem: Ecosystem, place: Place): string[] {
  if (names.length === 0) return [];
  const declared = declaredAt(folder, ecosystem, place).map(normalised);
  // A Go package lies below its module.
  const isDeclared = (name: string): boolean => declared.some((each) => `${name}/`.startsWith(`${each}/`));
  return names.filter((name) => !among(name, ecosystem.known ?? '') && !isDeclared(normalised(name)));
}

function addedByCommand(command: Command, ecosystem: Ecosystem, place: Place): string[] {
  const program = command.program.replace(/^(pip3)\.\d+$/, '$1');
  const forms = entryFor(ecosystem.commands, program)?.map((form) => form.split(' '));
  if (!forms) return [];
  const valued = `${ecosystem.valued} ${entryFor(ecosystem.ownValued ?? {}, program) ?? ''}`;
  const { operands, has, values } = parseOptions(
    command.args.filter((arg) => arg[0] !== '+'),
    valued,
  );
  const form = forms.find((words) => words.every((word, at) => word === '*' || word === operands[at]));
  if (!form || has('-h --help --dry-run --path')) return [];
  const fetched = values('-e --editable --git').filter((each) => each.includes('://'));
  const names = [...operands.slice(form.length), ...fetched]
    .filter((each) => each !== '' && !each.match(table.local) && !each.endsWith('@none'))
    .map((each) => each.match(ecosystem.name)?.[1] ?? each);
  return newAmong(names, pathOf(command, values(table.folderOptions)[0] ?? '.'), ecosystem, place);
}

/** A manifest's text after a Write or an Edit. */
function edited({ tool_input }: ToolCall, before: string): string {
  const { content, old_string, new_string, replace_all } = tool_input;
  if (content !== undefined) return plain(content);
  return before[replace_all ? 'replaceAll' : 'replace'](plain(old_string), () => plain(new_string));
}

function addedToFile(file: string, change: (before: string) => string, ecosystem: Ecosystem, place: Place): string[] {
  const patterns = patternsFor(ecosystem, file);
  if (patterns.length === 0) return [];
  return newAmong(namesIn(change(plain(place.read?.(file))), patterns), joinPath(file, '..'), ecosystem, place);
}

/** The new packages of a shell command or of an edit to a manifest. `allow` holds names, in which `*` is any text. */
export function addsDependency(call: ToolCall, place: Place, allow: readonly string[] = []): string | undefined {
  const { file_path } = call.tool_input;
  const steps = stepsOf(call, place);
  const names = ECOSYSTEMS.flatMap((ecosystem) =>
    typeof file_path === 'string'
      ? addedToFile(resolvePath(file_path, place), (before) => edited(call, before), ecosystem, place)
      : [
          ...steps.flatMap(({ command }) => addedByCommand(command, ecosystem, place)),
          // Taken as appended, since what the file has now is never new.
          ...[...analyseCall(call, place).files].flatMap(([file, text]) =>
            addedToFile(file, (before) => `${before}\n${shown(text)}`, ecosystem, place),
          ),
        ],
  );
  const asked = names.filter((name) => !allow.some((each) => starMatches(each, name)));
  return excerpt([...new Set(asked)].join(', ')) || undefined;
}
