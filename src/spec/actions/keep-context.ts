import * as v from 'valibot';
import { renderContext } from '../../../runtime/node/context.ts';
import { listed } from '../../support/listed.ts';
import type { ScriptAction } from '../definition.ts';
import type { Situation } from '../derive/examples.ts';
import { saying } from '../derive/expectations.ts';
import { text, yes } from '../value-schemas.ts';
import type { SpecView } from '../views.ts';

type Saving = { files: string[] };

const NOTES = 'Next: finish the login form';
const SAMPLE = 'Latest requests, oldest first:\n- …\n\nFiles edited in this session:\n- …';

function notesFile({ rules }: SpecView): Record<string, string> | undefined {
  const [file] = rules.flatMap((rule) => (rule.do.saveContext as Saving | undefined)?.files ?? []);
  return file === undefined ? undefined : { [file]: NOTES };
}

/** The notes are in a file that the hook saves or, if it saves none, in the transcript. */
function afterSaving(spec: SpecView): Situation {
  const files = notesFile(spec);
  const before = spec.rules.filter((rule) => rule.do.saveContext).map(({ at }) => ({ event: at }));
  if (files) return { files, before };
  return {
    files: { 'transcript.jsonl': `${JSON.stringify({ type: 'user', message: { content: NOTES } })}\n` },
    before: before.map((each) => ({ ...each, payload: { transcript_path: '{project}/transcript.jsonl' } })),
  };
}

export const saveContext: ScriptAction<Saving> = {
  schema: v.strictObject({ files: v.array(text) }),
  about: 'Save the latest requests, the edited files, and the text of these files.',
  words: ({ files }) => `save ${listed(['the latest requests', 'the edited files', ...files], 'and')}`,
  seconds: 10,
  example: (_, _rule, spec) => ({ given: { files: notesFile(spec) ?? {} }, expect: { silent: true } }),
  nodeFunction: { name: 'saveContext', module: 'actions/keep-context.ts' },
  node: ({ files }, { call, literal }) => `return ${call('input', 'place', literal(files))};`,
  python: ({ files }, { call, literal }) => `return ${call('save_context', 'payload', 'place', literal(files))}`,
  bash: { unsupported: 'reading the transcript' },
};

export const restoreContext: ScriptAction<true> = {
  schema: yes,
  about: 'Give Claude what saveContext saved in this session.',
  words: () => 'restore what was saved',
  decision: 'context',
  claudeReads: (_, { spec }) => renderContext(spec.name, [{ title: 'before compaction', text: SAMPLE }]),
  example: (_, { event }, spec) => ({ given: afterSaving(spec), expect: saying('context', event, NOTES) }),
  nodeFunction: { name: 'savedContext', module: 'actions/keep-context.ts' },
  node: (_, { call, decision }) => [
    `const saved = ${call('input', 'place')};`,
    `return saved ? ${decision('context')}(saved, 'before compaction') : undefined;`,
  ],
  python: (_, { call }) => [
    `saved = ${call('saved_context', 'payload', 'place')}`,
    `return ${call('context', 'saved', '"before compaction"')} if saved else None`,
  ],
  bash: { unsupported: 'reading the transcript' },
};
