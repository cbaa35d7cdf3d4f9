import { findFileTools } from '../../repository/file-tools.ts';
import type { Survey } from '../../repository/survey.ts';
import { anyWord, installNote, nameFrom, type Proposal, placeWords } from './detector.ts';

const OTHER_SPELLINGS: Readonly<Record<string, string[]>> = {
  ruff: ['ruff format'],
  biome: ['biome format', 'biome check'],
  rustfmt: ['rustfmt', 'cargo fmt'],
  gofmt: ['gofmt', 'go fmt', 'goimports', 'gofumpt'],
  mix: ['mix format'],
};

export function formatters(survey: Survey): Proposal[] {
  return findFileTools(survey).format.map(({ tool, folder, command, files, evidence, strength, needsInstall }) => ({
    recipe: 'format-on-edit',
    name: nameFrom('format', tool.name, folder),
    options: { command, files },
    summary: `Format each edited file${placeWords(folder)} with ${tool.name}.`,
    note: installNote({ tool, needsInstall }),
    evidence,
    score: 6 + strength,
    job: {
      events: ['PostToolUse', 'PostToolBatch', 'Stop'],
      marks: anyWord(OTHER_SPELLINGS[tool.name] ?? [tool.name]),
    },
  }));
}
