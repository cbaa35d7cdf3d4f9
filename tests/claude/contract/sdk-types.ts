import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../support/sandbox.ts';

const SDK = join(ROOT, 'node_modules/@anthropic-ai/claude-agent-sdk');
const FILES = {
  sdk: join(SDK, 'sdk.d.ts'),
  tools: join(SDK, 'sdk-tools.d.ts'),
  payloads: join(ROOT, 'src/claude/contract/payloads.ts'),
  handlers: join(ROOT, 'src/claude/contract/handlers.ts'),
  toolInputs: join(ROOT, 'src/claude/contract/tools.ts'),
};
// The SDK's imports are many, and no hook type needs them.
const program = ts.createProgram(Object.values(FILES), {
  strict: true,
  noResolve: true,
  types: [],
  lib: ['lib.es2020.d.ts'],
  allowImportingTsExtensions: true,
  noEmit: true,
});
const checker = program.getTypeChecker();

export function typeNamed(file, name) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(FILES[file]));
  const symbol = checker.getExportsOfModule(module).find((exported) => exported.name === name);
  if (!symbol) throw new Error(`${FILES[file]} has no type ${name}.`);
  return checker.getDeclaredTypeOfSymbol(symbol);
}

export const variantsOf = (type) => (type.isUnion() ? type.types : [type]);
export const itemOf = (type) => type.getNumberIndexType() ?? type.getStringIndexType();
export const fieldOf = (type, name) => checker.getNonNullableType(checker.getTypeOfSymbol(type.getProperty(name)));

/** A type in the contract's words: its texts in order, or its kind. */
function kindOf(type) {
  const variants = variantsOf(type);
  if (variants.every((variant) => variant.isStringLiteral())) return variants.map(({ value }) => value).sort();
  if (type.flags & ts.TypeFlags.BooleanLike) return 'boolean';
  if (variants.some(({ flags }) => flags & ts.TypeFlags.String)) return 'string';
  if (type.flags & ts.TypeFlags.NumberLike) return 'number';
  if (['{}', 'unknown'].includes(checker.typeToString(type))) return 'any';
  return checker.isArrayType(type) ? 'list' : 'object';
}

export function fieldsOf(type) {
  const fields = type.getProperties().map(({ name, flags }) => {
    return [name, { kind: kindOf(fieldOf(type, name)), required: !(flags & ts.SymbolFlags.Optional) }];
  });
  return Object.fromEntries(fields);
}

/** The variants of a union, by the text in their `tag` field. */
export const byTag = (union, tag) =>
  Object.fromEntries(variantsOf(union).map((variant) => [fieldOf(variant, tag).value, variant]));
