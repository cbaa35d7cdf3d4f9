// Files that people put hooks in, and that Claude Code never opens.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { EVENT_NAMES } from '../contract/events.ts';
import { describeHandler } from '../contract/handlers.ts';
import { foldersUpFrom, isFile, markdownUnder, pathsIn, readSource, SIZE_LIMIT } from './files.ts';
import type { Fault, Source, SourceKind } from './model.ts';
import { workTreeRoot } from './repository.ts';
import type { Site } from './site.ts';
import { withFaults } from './source.ts';
import { isObject } from './values.ts';

const EVENT_KEY = new RegExp(
  `\\b(${EVENT_NAMES.join('|')})["']?\\s*[:=\\]]|"event"\\s*:\\s*"(${EVENT_NAMES.join('|')})"`,
);
const NEVER_READ = 'Claude Code never reads this file';
const DATA_FILE = /\.(json[c5]?|ya?ml|toml)(\.txt)?$|^settings(\.json\.local)?$/i;
const NOT_MEANT_TO_LOAD = /example|sample|template|backup|\bbak\b|\bold\b|\bdist\b|schema|\.cases\.|hookwright/i;

/** One line for each handler, for comparing the hooks of two files. */
export function hooksIn({ groups }: Source): string[] {
  return groups.flatMap(({ event, handlers }) => handlers.map(({ handler }) => `${event} ${describeHandler(handler)}`));
}

export function namesAnEvent(file: string): boolean {
  return isFile(file) && statSync(file).size <= SIZE_LIMIT && EVENT_KEY.test(readFileSync(file, 'utf8'));
}

/**
 * Marks a source as being in the wrong place. Its other faults are dropped, since they do not matter until it moves.
 */
function misplaced(source: Source, kind: Fault['kind'], cause: string, advice: string): Source {
  return withFaults({ ...source, faults: [] }, [{ kind, skips: 'file', cause, advice, path: ['hooks'], part: 'key' }]);
}

/** Those of `files` that hold hooks, each marked as never read. `home` is where the hooks belong. */
export function unreadSources(kind: SourceKind, files: readonly string[], home: string, pluginRoot?: string): Source[] {
  return files
    .filter((file) => DATA_FILE.test(basename(file)) && !NOT_MEANT_TO_LOAD.test(basename(file)) && namesAnEvent(file))
    .flatMap((file) => readSource(kind, file, pluginRoot))
    .filter(({ value }) => !isObject(value) || 'hooks' in value || EVENT_NAMES.some((event) => event in value))
    .map((source) => misplaced(source, 'unread', NEVER_READ, `Move its hooks to ${home}.`));
}

/** Skills under a name that Claude Code does not look for. */
function unreadSkills(folder: string): Source[] {
  const inside = (skill: string): string[] =>
    isFile(join(skill, 'SKILL.md')) ? [] : pathsIn(skill).filter((file) => /^skills?\.md$/i.test(basename(file)));
  return pathsIn(folder)
    .flatMap((path) => (path.endsWith('.md') ? [path] : inside(path)))
    .flatMap((file) => readSource('skill', file))
    .map((source) => misplaced(source, 'unread', NEVER_READ, 'A skill is the file skills/NAME/SKILL.md.'));
}

export function unreadProjectFiles(projectDir: string): Source[] {
  const folder = join(projectDir, '.claude');
  const candidates = [
    ...pathsIn(folder).filter((file) => !/^settings(\.local)?\.json$/.test(basename(file))),
    ...pathsIn(join(folder, 'hooks')).filter((file) => /^(hooks|settings|config)\./.test(basename(file))),
    ...['.claude.json', 'claude.json', '.claude-hooks.json', '.claude-code/settings.json', 'claude/settings.json'].map(
      (name) => join(projectDir, name),
    ),
  ];
  return [...unreadSources('project', candidates, '.claude/settings.json'), ...unreadSkills(join(folder, 'skills'))];
}

/**
 * Less likely places for misplaced hooks. Not used for a path that the user names, which is assumed to be meant to
 * load.
 */
export function unreadGuesses(projectDir: string, known: readonly Source[]): Source[] {
  const inProject = (...names: string[]): string[] => names.map((name) => join(projectDir, name));
  const files = [
    ...inProject('hooks.json', 'settings.json', 'settings.local.json', '.mcp.json', '.claude/.claude/settings.json'),
    // A disk that ignores letter case has the real file under this name too.
    ...(isFile(join(projectDir, '.claude/settings.json')) ? [] : inProject('.Claude/settings.json')),
    ...pathsIn(join(projectDir, '.claude/hooks')).filter((file) => file.endsWith('.json')),
  ];
  const cause = 'Claude Code takes no hooks from instructions';
  const instructions = [
    ...inProject('CLAUDE.md', '.claude/CLAUDE.md'),
    ...markdownUnder(join(projectDir, '.claude/rules')),
  ]
    .filter(namesAnEvent)
    .flatMap((file) => readSource('skill', file))
    .map((source) => misplaced(source, 'unread', cause, 'Move them to .claude/settings.json.'));
  const [knownFiles, knownHooks] = [new Set(known.map(({ file }) => file)), new Set(known.flatMap(hooksIn))];
  // They may be another program's, so their handlers are not judged.
  return [...unreadSources('project', files, '.claude/settings.json'), ...instructions]
    .filter((source) => !knownFiles.has(source.file) && hooksIn(source).some((hook) => !knownHooks.has(hook)))
    .map((source) => ({ ...source, groups: [] }));
}

export function unreadUserFiles({ configDir, homeDir, projectDir }: Site): Source[] {
  const names = ['hooks.json', 'hooks/hooks.json', 'config.json', 'settings.jsonc'];
  if (projectDir !== homeDir) names.push('settings.local.json');
  const files = [...names.map((name) => join(configDir, name)), join(homeDir, '.claude.json')];
  return unreadSources('user', files, join(configDir, 'settings.json'));
}

/** The settings of the project above, which a session that starts in one of its subfolders does not get. */
export function settingsAbove({ projectDir, homeDir, configDir }: Site): Source[] {
  const root = workTreeRoot(projectDir) ?? '';
  const above = foldersUpFrom(projectDir).filter(
    (folder) => ![projectDir, homeDir, dirname(configDir)].includes(folder) && folder.length >= root.length,
  );
  const project = above.find((folder) => isFile(join(folder, '.claude/settings.json')));
  const sources = project ? readSource('project', join(project, '.claude/settings.json')) : [];
  const cause = 'Claude Code reads project settings only in the folder where it starts, and this file is above that';
  return sources
    .filter(({ groups }) => groups.length > 0)
    .map((source) => misplaced(source, 'subfolder', cause, `Start Claude Code in ${project}.`));
}
