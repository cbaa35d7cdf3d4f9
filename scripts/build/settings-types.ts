import { readFileSync } from 'node:fs';
import ts from 'typescript';
import type { ValueKind } from '../../src/claude/contract/settings-shape.ts';

/** A setting's type, as the SDK declares it. */
export interface Declared {
  expected: string;
  /** Kinds of which the type allows at least some values. */
  allows: ValueKind[];
  /** The smallest value of the type. */
  example: unknown;
  choices?: string[];
  members?: Record<string, Declared>;
  each?: Declared;
}

const KEYWORDS: Partial<Record<ts.SyntaxKind, Declared>> = {
  [ts.SyntaxKind.StringKeyword]: { expected: 'text', allows: ['word', 'text'], example: 'example' },
  [ts.SyntaxKind.NumberKeyword]: { expected: 'a number', allows: ['number'], example: 1 },
  [ts.SyntaxKind.BooleanKeyword]: { expected: 'true or false', allows: ['boolean'], example: true },
};
const ANYTHING: Declared = {
  expected: 'anything',
  allows: ['null', 'boolean', 'zero', 'negative', 'fraction', 'number', 'word', 'text', 'list', 'object'],
  example: true,
};

function fromMembers(elements: readonly ts.TypeElement[]): Declared {
  const properties = elements.filter(ts.isPropertySignature).map(({ name, type, questionToken }) => {
    const declared = fromType(type);
    if (questionToken) declared.allows = [...declared.allows, 'missing'];
    return [(name as ts.Identifier).text, declared] as const;
  });
  const required = properties.filter(([, { allows }]) => !allows.includes('missing'));
  const index = elements.find(ts.isIndexSignatureDeclaration);
  return {
    expected: 'an object',
    allows: ['object'],
    example: Object.fromEntries(required.map(([key, { example }]) => [key, example])),
    ...(properties.length > 0 ? { members: Object.fromEntries(properties) } : { each: fromType(index?.type) }),
  };
}

function fromUnion(options: Declared[]): Declared {
  const containers = options.filter(({ members, each }) => members ?? each);
  const choices = options.flatMap((option) => option.choices ?? []);
  return {
    // With several containers, which one a value means is not known, so their insides go unchecked.
    example: options[0]?.example,
    ...(containers.length === 1 ? containers[0] : {}),
    expected: [...new Set(options.map(({ expected }) => expected))].join(' or '),
    allows: options.flatMap(({ allows }) => allows),
    choices: choices.length > 0 ? choices : undefined,
  };
}

function fromType(type: ts.TypeNode | undefined): Declared {
  if (!type) return { ...ANYTHING };
  if (ts.isParenthesizedTypeNode(type)) return fromType(type.type);
  if (ts.isUnionTypeNode(type)) return fromUnion(type.types.map(fromType));
  if (ts.isTypeLiteralNode(type)) return fromMembers(type.members);
  if (ts.isTupleTypeNode(type)) return { expected: 'a list', allows: ['list'], example: ['example'] };
  if (ts.isArrayTypeNode(type))
    return { expected: 'a list', allows: ['list'], example: [], each: fromType(type.elementType) };
  if (ts.isLiteralTypeNode(type) && ts.isStringLiteral(type.literal)) {
    const { text } = type.literal;
    return { expected: JSON.stringify(text), allows: [], example: text, choices: [text] };
  }
  return { ...(KEYWORDS[type.kind] ?? ANYTHING) };
}

/** The `Settings` interface of the SDK's declaration file: names and types only. */
export function declaredSettings(declarationFile: string): Declared {
  const file = ts.createSourceFile(declarationFile, readFileSync(declarationFile, 'utf8'), ts.ScriptTarget.Latest);
  const settings = file.statements.filter(ts.isInterfaceDeclaration).find(({ name }) => name.text === 'Settings');
  if (!settings) throw new Error(`${declarationFile} no longer declares the Settings interface.`);
  return fromMembers(settings.members);
}
