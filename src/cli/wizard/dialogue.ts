export interface Choice<Value> {
  value: Value;
  label: string;
  /** A few words, shown while the cursor is on it. */
  hint?: string;
  /** A sentence, always shown under the label. */
  detail?: string;
  disabled?: boolean;
}

export interface Question<Answer> {
  message: string;
  /** Preselected, and taken where nobody answers. */
  initial: Answer;
  /** Where nobody answers, stop with this instead. It names the flag that gives the answer. */
  needs?: string;
  /** Where nobody answers, say this about the default that was taken. */
  taken?: string;
}

export interface OneOf<Value> extends Question<Value> {
  choices: readonly Choice<Value>[];
  /** A long list is narrowed by typing. */
  searchable?: boolean;
}

export interface SomeOf<Value> extends Question<Value[]>, Pick<OneOf<Value>, 'choices' | 'searchable'> {
  required?: boolean;
}

export interface FreeText extends Question<string> {
  example?: string;
  required?: boolean;
  /** What is wrong with an answer, if anything. */
  check?: (text: string) => string | undefined;
}

/** How the wizard asks and prints: at a terminal, or unattended, where each default is taken. */
export interface Dialogue {
  isLive: boolean;
  choose<Value>(question: OneOf<Value>): Promise<Value>;
  chooseSome<Value>(question: SomeOf<Value>): Promise<Value[]>;
  text(question: FreeText): Promise<string>;
  /** The lines come ready to print, no wider than `WIDTH`. */
  say(title: string, lines?: readonly string[]): void;
  warn(text: string): void;
  /** Ends the conversation. What follows is plain output. */
  close(text: string): void;
}

/** What is left of 80 columns beside the prompts' guide line. */
export const WIDTH = 76;

export class Cancelled extends Error {}
