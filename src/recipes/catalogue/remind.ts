import { ON_GLOBS } from '../../spec/condition-parts.ts';
import { exampleFile } from '../../spec/derive/examples.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const remind = defineRecipe({
  name: 'remind',
  group: 'Context',
  summary: 'Give Claude a text the first time in a session that it reads or edits certain files.',
  notFor:
    'A rule that must hold, since Claude reads the text after the call; or files that only a shell command touches.',
  keywords: 'remind reminder note hint rules conventions guidelines when touches edits folder per-directory once',
  options: {
    files: { kind: 'list', about: 'Globs of the files.', required: 'migrations/' },
    text: {
      kind: 'text',
      about: 'What Claude reads. {match} is the file.',
      required: 'Every migration needs a way back.',
    },
  },
  spec({ files, text }) {
    const file = exampleFile(ON_GLOBS.normalise(files), true);
    return {
      tryIt: `Ask Claude to read a file such as ${file}.`,
      rules: [
        {
          at: 'PostToolUse',
          matcher: 'Read|Write|Edit|NotebookEdit',
          when: { path: files, once: true },
          do: { context: text },
        },
      ],
      moreCases: [{ name: 'say it only once', before: [{ write: file }], write: file, expect: SILENT }],
    };
  },
});
