// hookwright.json: what was installed in one folder. docs/formats.md describes it.
import * as v from 'valibot';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import { ORIGINS } from '../claude/config/edit/settings-editor.ts';
import { EVENT_NAMES } from '../claude/contract/events.ts';
import { parseDocument } from '../support/parse-document.ts';
import { UserError } from '../support/user-error.ts';
import type { Layout } from './layout.ts';

const RECORDS_VERSION = 1;

const fields = v.record(v.string(), v.unknown());
const innerPath = v.pipe(
  v.string(),
  // A path may leave the folder only for the plugin that holds the scope's module.
  v.regex(
    /^((\.\.\/){1,2}skills\/hookwright-(user|project|local)\/)?(\.?\w[\w.-]*\/)*\.?\w[\w.-]*$/,
    'must be a path inside the folder of the hooks.',
  ),
);
const entry = { event: v.string(), group: fields, handler: fields };
const disabled = v.optional(v.array(v.object({ ...entry, position: v.optional(v.array(v.number())) })));
const origins = v.record(v.string(), v.picklist(ORIGINS));

// Loose objects keep the keys that a later release adds within this format version.
const hookSchema = v.looseObject({
  name: v.pipe(v.string(), v.regex(/^\w[\w-]*$/, "must be a hook's name.")),
  hookwright: v.string(),
  recipe: v.optional(v.string()),
  options: v.optional(v.record(v.string(), v.array(v.string()))),
  fail: v.optional(v.picklist(['open', 'closed'])),
  spec: v.optional(fields),
  language: v.string(),
  bats: v.optional(v.boolean()),
  inProcess: v.optional(v.array(v.object({ event: v.picklist(EVENT_NAMES), matcher: v.optional(v.string()) }))),
  script: v.optional(innerPath),
  userScript: v.optional(v.string()),
  files: v.record(innerPath, v.string()),
  caseParts: v.optional(v.record(v.string(), v.string())),
  runtime: v.array(innerPath),
  entries: v.array(v.object(entry)),
  enforcing: v.optional(v.array(v.object(entry))),
  disabled,
  codex: v.optional(v.looseObject({ script: innerPath, entries: v.array(v.object(entry)), disabled })),
});

const disabledHandlerSchema = v.looseObject({
  name: v.string(),
  ...entry,
  position: v.array(v.number()),
  text: v.string(),
  cut: v.object({ at: v.number(), bytes: v.string(), leaving: v.string() }),
});

const recordsSchema = v.looseObject({
  version: v.literal(RECORDS_VERSION),
  hooks: v.array(hookSchema),
  disabledHandlers: v.optional(v.array(disabledHandlerSchema)),
  runtime: v.record(innerPath, v.looseObject({ hookwright: v.string(), fingerprint: v.string() })),
  manifest: v.optional(v.string()),
  package: v.optional(v.string()),
  origins,
  codexOrigins: v.optional(origins),
});

export type Records = v.InferOutput<typeof recordsSchema>;
export type HookRecord = v.InferOutput<typeof hookSchema>;
export type DisabledHandler = v.InferOutput<typeof disabledHandlerSchema>;

export { fingerprint } from '../support/fingerprint.ts';

/** Whether one release number is later than another. */
export function isNewer(version: string, than: string): boolean {
  const [release = '', other = ''] = [version, than].map((each) => each.split(/[-+]/)[0]);
  return release.localeCompare(other, 'en', { numeric: true }) > 0;
}

export function readRecords(layout: Layout): Records {
  const file = layout.recordsFile;
  const bytes = readBytes(file);
  if (!bytes) return { version: RECORDS_VERSION, hooks: [], runtime: {}, origins: {} };
  const text = new TextDecoder().decode(bytes);
  const conflict = text.split('\n').findIndex((line) => line.startsWith('<<<<<<<'));
  if (conflict >= 0)
    throw new UserError(
      `${file}:${conflict + 1}: it has a merge conflict. Take either side, then \`hookwright add\` the other side's hooks again.`,
    );
  return parseDocument(file, text, recordsSchema);
}

/** In a fixed order, so that two people who add the same hooks write the same file. */
export function recordsText(records: Records): string {
  const sorted = <T>(byKey: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byKey).sort(([one], [other]) => (one < other ? -1 : 1)));
  const ordered = v.parse(recordsSchema, {
    ...records,
    hooks: records.hooks.toSorted((one, other) => (one.name < other.name ? -1 : 1)),
    runtime: sorted(records.runtime),
    origins: sorted(records.origins),
  });
  return `${JSON.stringify(ordered, null, 2)}\n`;
}
