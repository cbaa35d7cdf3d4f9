import { expect, test } from 'vitest';
import { LANGUAGES, placeHook, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const hook = (name, rule) => ({ name, purpose: 'assist', timeout: 60, rules: [{ at: 'PostToolUse', ...rule }] });
// The formatter empties the file, and writes it only when the linter has read it.
const FORMAT =
  'sed s/messy// {file} >tidy; : >{file}; touch begun; until [ -e read ]; do sleep 0.05; done; cat tidy >{file}';
const LINT =
  'until [ -e begun ]; do sleep 0.05; done; text=$(cat {file}); touch read; echo "<$text>"; [ "$text" = fine ]';

test.each(LANGUAGES.map((language, at) => [language, LANGUAGES.at(at - 1)]))(
  'a %s check judges the file as a %s formatter leaves it',
  async (linter, formatter) => {
    const box = sandbox();
    const hooks = [
      placeHook(box, hook('lint', { when: { fails: { command: LINT } }, do: { block: '{match}' } }), linter),
      placeHook(box, hook('format', { do: { run: FORMAT } }), formatter),
    ];
    const edit = async (text) => {
      await box.run('rm', ['-f', 'begun', 'read']);
      box.write({ 'é a.txt': text });
      const [{ stdout, stderr }] = await Promise.all(
        hooks.map(({ fire }) => fire('PostToolUse', write(box.path('é a.txt')))),
      );
      return stdout + stderr;
    };
    expect(await edit('messyfine')).toBe('');
    expect(await edit('messywrong')).toContain('<wrong>');
  },
);
