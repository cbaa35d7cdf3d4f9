import type { Wish } from '../../advise/routes/route.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { CONDITIONS, type ConditionName } from '../../spec/conditions.ts';
import type { Conditions } from '../../spec/schema.ts';
import type { Dialogue } from './dialogue.ts';

type When = Partial<Conditions>;
interface Asking {
  dialogue: Dialogue;
  wish: Wish;
  event: EventName;
}

/** A comma inside braces belongs to a glob. */
export const itemsOf = (text: string): string[] =>
  text
    .split(/,(?![^{}]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);

const askList = async ({ dialogue }: Asking, what: string, said: string[], example: string): Promise<string[]> =>
  itemsOf(
    await dialogue.text({
      message: `Which ${what}? Put commas between them.`,
      initial: said.join(', '),
      example,
      required: true,
    }),
  );
const askFiles = (asking: Asking): Promise<string[]> =>
  askList(asking, 'files', asking.wish.mentions.paths, '*.sql, docs/');
const askCommand = ({ dialogue }: Asking, example: string): Promise<string> =>
  dialogue.text({ message: 'Which command?', initial: '', example, required: true });

function textFields(event: EventName): string[] {
  const own = Object.entries(EVENTS[event].sample).flatMap(([key, value]) =>
    typeof value === 'string' && !key.endsWith('_id') ? key : [],
  );
  const ofTools = ['command', 'file_path', 'content', 'new_string', 'url'].map((key) => `tool_input.${key}`);
  return [...(isToolEvent(event) ? ofTools : []), ...own, 'cwd'];
}

function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

async function askMatch({ dialogue, event }: Asking): Promise<Conditions['matches']> {
  const fields = textFields(event);
  const choices = fields.map((value) => ({ value, label: value }));
  const field = await dialogue.choose({
    message: 'Which field?',
    choices,
    initial: fields.includes('error') ? 'error' : (fields[0] ?? ''),
  });
  const message = 'What should it hold? A regular expression, in any case.';
  return {
    field,
    pattern: await dialogue.text({ message, initial: '', example: 'TODO|FIXME', required: true, check: patternFault }),
    ignoreCase: true,
  };
}

/** The conditions that no recipe is made of, in plain words. */
const QUESTIONS: { [Name in ConditionName]?: { label: string; ask(asking: Asking): Promise<Conditions[Name]> } } = {
  runs: {
    label: 'A shell command runs a certain program',
    ask: (asking) => askList(asking, 'commands', asking.wish.mentions.commands, 'git commit, make deploy'),
  },
  writes: { label: 'Certain files are changed, by a tool or through the shell', ask: askFiles },
  reads: { label: 'Certain files are read', ask: askFiles },
  matches: { label: 'Some text of the event matches a pattern', ask: askMatch },
  secret: { label: 'The new text holds a key or a token', ask: async () => true },
  fails: {
    label: 'A command of mine fails',
    ask: async (asking) => ({ command: await askCommand(asking, 'npm test') }),
  },
  prints: {
    label: 'A command of mine prints something',
    ask: (asking) => askCommand(asking, 'git status --porcelain'),
  },
};

export async function askConditions(dialogue: Dialogue, wish: Wish, event: EventName): Promise<When> {
  const offered = (Object.keys(QUESTIONS) as ConditionName[]).filter(
    (name) => CONDITIONS[name].worksAt?.(event) ?? true,
  );
  const { commands, paths } = wish.mentions;
  const likely = paths.length > 0 ? 'writes' : commands.length > 0 && 'runs';
  const names = await dialogue.chooseSome({
    message: 'On what trigger? All that you pick must hold; none means always.',
    choices: offered.map((value) => ({ value, label: QUESTIONS[value]?.label ?? value })),
    initial: offered.filter((name) => name === likely),
  });
  const when: Record<string, unknown> = {};
  for (const name of names) {
    if (names.length > 1) dialogue.say(`${QUESTIONS[name]?.label}:`);
    when[name] = await QUESTIONS[name]?.ask({ dialogue, wish, event });
  }
  return when as When;
}
