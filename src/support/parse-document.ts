import * as v from 'valibot';
import { didYouMean } from './closest.ts';
import { loadParser } from './parsers.ts';
import { UserError } from './user-error.ts';

type Issue = v.BaseIssue<unknown>;

const pathOf = (issue: Issue): unknown[] => issue.path?.map(({ key }) => key) ?? [];

const latestFormat = (issue: Issue): number => Number(issue.expected?.match(/\d+/g)?.at(-1));

const isLaterFormat = (issue: Issue): boolean =>
  pathOf(issue).join() === 'version' && typeof issue.input === 'number' && issue.input > latestFormat(issue);

function explain(issue: Issue): string {
  const last = issue.path?.at(-1);
  if (issue.kind === 'validation' && !issue.message.startsWith('Invalid')) return issue.message;
  if (issue.expected === 'never') return 'is not a known key. Check its spelling and its level.';
  if (last?.origin === 'key') return 'is missing. Add it.';
  const choices = issue.type === 'picklist' ? (issue.expected?.match(/[^"|() ]+/g) ?? []) : [];
  const hint = didYouMean(String(issue.input), choices);
  if (hint) return `cannot be ${issue.received}.${hint}`;
  if (issue.type === 'min_length') return 'cannot be empty.';
  const quoting = issue.expected?.includes('string') && typeof issue.input !== 'object' ? ' Put text in quotes.' : '';
  return `must be ${issue.expected}, not ${issue.received}.${quoting}`;
}

/** A union reports every branch; the one that got furthest is the one that the writer meant. */
function deepest(issue: Issue, above: unknown[] = []): { issue: Issue; path: unknown[] } {
  const path = [...above, ...pathOf(issue)];
  const inner = issue.issues?.find((branch) => branch.path);
  return inner ? deepest(inner, path) : { issue, path };
}

/** Checks a value against a schema. `where` names the place of a path, for the error. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  where: (path: unknown[]) => string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  // For a newer format version, report only that: errors about its other keys would be noise.
  const later = result.issues.find(isLaterFormat);
  if (later)
    throw new UserError(
      `${where(['version'])}: it has format ${later.received}, and this release reads up to ${latestFormat(later)}. Upgrade Hookwright.`,
    );
  const lines = result.issues.slice(0, 10).map((each) => {
    const { issue, path } = deepest(each);
    return `${where(path)}: ${path.join('.') || 'the document'} ${explain(issue)}`;
  });
  throw new UserError(lines.join('\n'));
}

/** Parses YAML or JSON and checks it. An error names the file, the line and the cause. */
export function parseDocument<Schema extends v.GenericSchema>(
  file: string,
  text: string,
  schema: Schema,
): v.InferOutput<Schema> {
  const { isNode, LineCounter, parseDocument: parseYaml, visit } = loadParser('yaml');
  const lineCounter = new LineCounter();
  const document = parseYaml(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UserError(`${at(error.pos[0])}: ${error.message}. Correct the YAML or JSON there.`);
  // YAML would drop the start of `! grep -q TODO` and all of `!dist/**`, as a tag.
  visit(document, {
    Value(_, { tag, range }) {
      if (tag?.startsWith('!'))
        throw new UserError(
          `${at(range?.[0] ?? 0)}: YAML takes ${tag} for a tag. Put text that starts with ! in quotes.`,
        );
    },
  });
  const where = (path: unknown[]): string => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return at(node.range[0]);
    return path.length > 0 ? where(path.slice(0, -1)) : file;
  };
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw new UserError(`${file}: ${(cause as Error).message}. Put text that starts with * in quotes.`);
  }
  if (value === null) throw new UserError(`${file} is empty. Write YAML or JSON into it.`);
  return checked(schema, value, where);
}
