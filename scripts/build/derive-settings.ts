// Prints the settings' shape as JSON. The SDK's types say where values go; its own reader says which wrong ones
// void a file, because it forgives many. Run in a process of its own, with a scratch folder as home and cwd.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { resolveSettings } from '@anthropic-ai/claude-agent-sdk';
import type { SettingShape, ValueKind } from '../../src/claude/contract/settings-shape.ts';
import { type Declared, declaredSettings } from './settings-types.ts';

/** The whole file in which one setting has the given value. */
type Placing = (value: unknown) => unknown;

/** A kind is refused only if all of its samples are. */
const SAMPLES: Readonly<Record<ValueKind, unknown[]>> = {
  missing: [undefined],
  null: [null],
  boolean: [true, false],
  zero: [0],
  negative: [-1],
  fraction: [0.5, 200_000.5],
  number: [1],
  word: ['true', '1'],
  text: ['two words'],
  list: [[], ['example']],
  object: [{}],
};

/** Accepted by the reader, though its types leave them out. */
const UNDECLARED_CHOICES: Readonly<Record<string, string[]>> = { defaultMode: ['manual'] };

const projectDir = join(process.cwd(), 'project');

async function loads(settings: unknown): Promise<boolean> {
  writeFileSync(join(projectDir, '.claude/settings.json'), JSON.stringify({ $mark: 1, ...(settings as object) }));
  const { sources } = await resolveSettings({ cwd: projectDir, settingSources: ['project'] });
  return sources.some(({ source }) => source === 'project');
}

async function refusedKinds({ allows }: Declared, place: Placing): Promise<ValueKind[]> {
  const refused: ValueKind[] = [];
  for (const kind of Object.keys(SAMPLES) as ValueKind[]) {
    let accepted = allows.includes(kind);
    for (const sample of SAMPLES[kind]) accepted ||= await loads(place(sample));
    if (!accepted) refused.push(kind);
  }
  return refused;
}

async function shapeOf(declared: Declared, place: Placing, name: string = ''): Promise<SettingShape> {
  const { expected, example, choices, members, each } = declared;
  const shape: SettingShape = { expected, refuses: name ? await refusedKinds(declared, place) : [] };
  if (choices) shape.choices = [...choices, ...(UNDECLARED_CHOICES[name] ?? [])];
  // Inside a value that is refused anyway, or never, trials would tell nothing.
  if (!(members ?? each) || (name && shape.refuses.length === 0) || !(await loads(place(example)))) return shape;
  if (each) {
    const placeItem: Placing = (item) => place(Array.isArray(example) ? [item] : { example: item });
    shape.each = await shapeOf({ ...each, allows: [...each.allows, 'missing'] }, placeItem, name);
  }
  for (const [key, member] of Object.entries(members ?? {})) {
    shape.members ??= {};
    shape.members[key] = await shapeOf(member, (value) => place({ ...(example as object), [key]: value }), key);
  }
  return shape;
}

const sdkFolder = dirname(createRequire(import.meta.url).resolve('@anthropic-ai/claude-agent-sdk'));
const settings = declaredSettings(join(sdkFolder, 'sdk.d.ts'));
// Hooks have rules of their own, in src/claude/config.
delete settings.members?.hooks;
mkdirSync(join(projectDir, '.claude'), { recursive: true });
if (!(await loads({})) || (await loads({ model: 1 }))) throw new Error('The SDK no longer tells which files load.');
process.stdout.write(JSON.stringify(await shapeOf(settings, (value) => value)));
