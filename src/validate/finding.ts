import type { FileSpan, TextFile } from '../analysis/source-positions.ts';
import type { ConfiguredHandler, Span } from '../claude/config/model.ts';
import { spansIn } from '../claude/config/positions.ts';
import type { Edit, Fix, LintRule, Problem, Severity } from './rule.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  /** Absolute. */
  file: string;
  line: number;
  column: number;
  /** The position just past the end. */
  endLine: number;
  endColumn: number;
  message: string;
  at: FileSpan;
  handler?: ConfiguredHandler;
  fix?: Fix;
  unsafeFix?: readonly Edit[];
  isAboutThisMachine?: boolean;
}

const indexes = new WeakMap<TextFile, (offset: number, length: number) => Span>();

function positionIn(file: TextFile, offset: number): Span {
  const index = indexes.get(file) ?? spansIn(file.text);
  indexes.set(file, index);
  return index(offset, 0);
}

export function toFinding(rule: LintRule, { at, severity, ...rest }: Problem): Finding {
  const { line, column } = positionIn(at.in, at.offset);
  const end = positionIn(at.in, at.offset + at.length);
  const position = { file: at.in.file, line, column, endLine: end.line, endColumn: end.column };
  return { rule: rule.id, severity: severity ?? rule.severity, ...position, at, ...rest };
}

export const SEVERITY_ORDER: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** In the order of their files and lines. A script that several handlers run gets each finding once, at its highest severity. */
export function inReadingOrder(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  const isNew = ({ rule, file, line, column, message }: Finding): boolean => {
    const key = [rule, file, line, column, message].join('\0');
    return !seen.has(key) && Boolean(seen.add(key));
  };
  return findings
    .toSorted(
      (one, other) =>
        Number(one.file > other.file) - Number(one.file < other.file) ||
        one.line - other.line ||
        one.column - other.column ||
        SEVERITY_ORDER[one.severity] - SEVERITY_ORDER[other.severity],
    )
    .filter(isNew);
}

/** A finding in the JSON of the commands that validate along the way. */
export function briefFinding({ rule, severity, file, line, column, message }: Finding): object {
  return { rule, severity, file, line, column, message };
}
