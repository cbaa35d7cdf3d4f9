// The payloads' types for Python scaffolds, from the contract's own.
import ts from 'typescript';
import { packagePath } from '../../src/support/package-files.ts';

function annotationOf(checker: ts.TypeChecker, type: ts.Type): string {
  const members = (type.isUnion() ? type.types : [type]).filter(({ flags }) => !(flags & ts.TypeFlags.Undefined));
  const choices = members.flatMap((member) => (member.isStringLiteral() ? `"${member.value}"` : []));
  const others = members
    .filter((member) => !member.isStringLiteral())
    .map((member) => {
      const { flags } = member;
      if (flags & ts.TypeFlags.String) return 'str';
      if (flags & ts.TypeFlags.Number) return 'float';
      if (flags & ts.TypeFlags.BooleanLike) return 'bool';
      if (flags & ts.TypeFlags.Null) return 'None';
      if (flags & ts.TypeFlags.Unknown) return 'Any';
      const item = checker.isArrayType(member) && member.getNumberIndexType();
      return item ? `list[${annotationOf(checker, item)}]` : 'dict[str, Any]';
    });
  const all = [...(choices.length > 0 ? [`Literal[${choices.join(', ')}]`] : []), ...new Set(others)];
  return all.sort((a, b) => Number(a === 'None') - Number(b === 'None')).join(' | ');
}

export function pages(): Record<string, string> {
  const path = packagePath('src/claude/contract/payloads.ts');
  const program = ts.createProgram([path], { strict: true, lib: ['lib.es5.d.ts'], types: [] });
  const checker = program.getTypeChecker();
  const declared = (wanted: string): ts.Type => {
    const interfaces = program.getSourceFile(path)?.statements.filter(ts.isInterfaceDeclaration);
    const declaration = interfaces?.find(({ name }) => name.text === wanted);
    if (!declaration) throw new Error(`${path} no longer declares ${wanted}.`);
    return checker.getTypeAtLocation(declaration);
  };
  const classes = declared('EventFields')
    .getProperties()
    .map((event) => {
      const all = [declared('BasePayload'), checker.getTypeOfSymbol(event)].flatMap((type) => type.getProperties());
      const fields = [...new Map(all.map((field) => [field.name, field])).values()];
      const lines = (isOptional: boolean): string =>
        fields
          .filter(({ flags }) => Boolean(flags & ts.SymbolFlags.Optional) === isOptional)
          .map((field) => `        ${field.name}: ${annotationOf(checker, checker.getTypeOfSymbol(field))}\n`)
          .join('');
      const { name } = event;
      return `
    class ${name}Always(TypedDict):
        hook_event_name: Literal["${name}"]
${lines(false)}
    class ${name}(${name}Always, total=False):
${lines(true)}`;
    });
  const text = `"""The payload of each event.

Written by \`npm run docs\` from src/claude/contract/payloads.ts.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypedDict
${classes.join('')}`;
  return { 'runtime/python/events.py': text };
}
