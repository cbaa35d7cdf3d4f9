import type { CommandGraph } from '../../repository/command-graph.ts';
import { findFileTools } from '../../repository/tools/find-tools.ts';
import { anyWord, inFolderText, installNote, marksOf, nameFrom, type Proposal } from './detector.ts';

export function formatters(graph: CommandGraph): Proposal[] {
  return findFileTools(graph).format.map((found) => ({
    recipe: 'format-on-edit',
    name: nameFrom('format', found.tool.name, found.folder),
    options: { command: found.command, files: found.files },
    summary: `Format each edited file${inFolderText(found.folder)} with ${found.tool.name}.`,
    note: installNote(found),
    evidence: found.evidence,
    score: 6 + found.strength,
    job: { events: ['PostToolUse', 'PostToolBatch', 'Stop'], marks: anyWord(marksOf(found)) },
  }));
}
