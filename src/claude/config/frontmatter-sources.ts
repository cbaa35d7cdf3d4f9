import { join } from 'node:path';
import { markdownUnder, pathsIn, readSource } from './files.ts';
import type { Source } from './model.ts';

/** The skills, commands and agents with hooks in a `.claude` folder or a plugin. */
export function componentSources(folder: string, pluginRoot?: string): Source[] {
  const skills = pathsIn(join(folder, 'skills')).map((skill) => join(skill, 'SKILL.md'));
  return [
    ...[...skills, ...markdownUnder(join(folder, 'commands'))].flatMap((file) => readSource('skill', file, pluginRoot)),
    ...markdownUnder(join(folder, 'agents')).flatMap((file) => readSource('agent', file, pluginRoot)),
  ];
}
