import * as clack from '@clack/prompts';
import { truncate } from '../../support/text.ts';
import { wrapLines } from '../../support/wrap.ts';
import { colour, forTerminal, printable } from '../output/terminal.ts';
import { Cancelled, type Choice, type Dialogue, WIDTH } from './dialogue.ts';
import { paragraph } from './prompt-text.ts';

const MOST_SEARCH_ROWS = 8;
/** The library breaks a longer option, and loses its indent. */
const OPTION_WIDTH = 64;

async function answerOf<Answer>(prompt: Promise<Answer | typeof clack.CANCEL_SYMBOL>): Promise<Answer> {
  const answer = await prompt;
  if (!clack.isCancel(answer)) return answer as Answer;
  clack.cancel('Cancelled. Nothing was written.');
  throw new Cancelled();
}

function optionsOf<Value>(choices: readonly Choice<Value>[]): clack.Option<Value>[] {
  return choices.map(({ value, label, hint, detail, disabled }) => {
    const below = detail ? paragraph(detail, OPTION_WIDTH).map((line) => `  ${colour.dim(line)}`) : [];
    const room = OPTION_WIDTH - label.length - ' ()'.length;
    return {
      value,
      disabled,
      label: [printable(label), ...below].join('\n'),
      hint: hint && truncate(printable(hint), room),
    };
  }) as clack.Option<Value>[];
}

export function terminalDialogue(): Dialogue {
  clack.intro(
    `${colour.bold('hookwright new')}  ${colour.dim('Ctrl-C cancels. Nothing is written until you confirm.')}`,
  );
  return {
    isLive: true,
    choose({ message, choices, initial, searchable }) {
      const asked = { message: printable(message), options: optionsOf(choices), initialValue: initial };
      if (!searchable) return answerOf(clack.select(asked));
      const validate = (value: unknown): string | undefined =>
        value === undefined ? 'Nothing matches that.' : undefined;
      return answerOf(clack.autocomplete({ ...asked, maxItems: MOST_SEARCH_ROWS, validate }));
    },
    chooseSome({ message, choices, initial, searchable, required = false }) {
      const asked = { message: printable(message), options: optionsOf(choices), initialValues: initial, required };
      return answerOf(
        searchable ? clack.autocompleteMultiselect({ ...asked, maxItems: MOST_SEARCH_ROWS }) : clack.multiselect(asked),
      );
    },
    async text({ message, initial, example, required, check }) {
      const validate = (text: string = ''): string | undefined =>
        text.trim() === '' ? (required ? 'This needs an answer. Ctrl-C cancels.' : undefined) : check?.(text.trim());
      const placeholder = example && `such as: ${printable(example)}`;
      const lines = paragraph(message).join(`\n${colour.gray(clack.S_BAR)}  `);
      const asked = { message: lines, initialValue: printable(initial), placeholder, validate };
      return ((await answerOf(clack.text(asked))) ?? '').trim();
    },
    say: (title, lines = []) => clack.log.info([...wrapLines(title, WIDTH), ...lines.map(forTerminal)].join('\n')),
    warn: (text) => clack.log.warn(wrapLines(text, WIDTH).join('\n')),
    close: (text) => clack.outro(forTerminal(text)),
  };
}
