import { UserError } from '../../support/user-error.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, indent, print } from '../output/terminal.ts';
import type { Dialogue, Question } from './dialogue.ts';

/** Takes each preselected answer and says so. `remarks` keeps what a person would have been told, for `--json`. */
export function unattendedDialogue(isQuiet: boolean, remarks: string[]): Dialogue {
  const show = (text: string): void => void (isQuiet || print(`${text}\n`));
  function remark(lead: string, text: string): void {
    remarks.push(text);
    show(wrap(text, lead).replace(lead, colour.yellow));
  }
  async function take<Answer>({ initial, needs, taken }: Question<Answer>): Promise<Answer> {
    if (needs) throw new UserError(needs);
    if (taken) remark('default: ', taken);
    return initial;
  }
  return {
    isLive: false,
    choose: take,
    chooseSome: take,
    text: take,
    say: (title, lines = []) => show([wrap(title), ...lines.map((line) => indent(line))].join('\n')),
    warn: (text) => remark('note: ', text),
    close: () => {},
  };
}
