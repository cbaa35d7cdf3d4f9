// Pieces that several recipes use.
import { EVENT_NAMES } from '../claude/contract/events.ts';
import type { FileTool } from '../repository/read-repository.ts';
import { FILE } from '../spec/placeholders.ts';
import type { SpecRule } from '../spec/schema.ts';
import { UserError } from '../support/user-error.ts';
import { unlessPreCommitExcludes } from './pre-commit-exclusions.ts';
import type { KnownTool, Marked } from './toolchains.ts';

export const ALLOW_COMMANDS = { kind: 'list', about: 'Commands to let through, such as "git clean -fdx *".' } as const;
export const MATCHER = { kind: 'text', about: 'Narrows the event, to some tools for instance.' } as const;
export const MODEL = { kind: 'text', about: "The model that judges. Default: Claude Code's fast one." } as const;
export const SECONDS = { kind: 'text', about: 'Seconds that it may take.' } as const;
export const ANY_EVENT = { kind: 'text', about: 'When it runs.', choices: EVENT_NAMES } as const;

export const DECISION = {
  kind: 'text',
  about: 'What such a call gets.',
  choices: ['ask', 'deny'],
  default: 'ask',
} as const;

/** The action for a `decision` option. A refusal also tells Claude what to do instead. */
export function askOrDeny(decision: 'ask' | 'deny', fact: string, instead: string): SpecRule['do'] {
  return decision === 'ask' ? { ask: fact } : { deny: `${fact} ${instead}` };
}

/** What a case expects of a call that gets this decision. */
export const stoppedBy = (decision: 'ask' | 'deny') => ({ verdict: decision === 'ask' ? 'ask' : 'block' }) as const;

export const SILENT = { silent: true } as const;

export function positiveNumber(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number(text) > 0) return Number(text);
  throw new UserError(`${option} must be a number above 0, not "${text}".`);
}

/** The note for a recipe that found no tool in the repository. Its hook looks for one each time it runs. */
export function nothingFound(what: string, option: string, candidates: readonly Marked[]): string {
  const markers = candidates.flatMap(({ markers }) => markers.slice(0, 1));
  return `No ${what} was found, so the hook does nothing until a project has a file such as ${markers.join(', ')}. Name yours with --set ${option}=…`;
}

/** A tool with the conditions under which it applies to an edited file. */
interface ToolUse {
  command: string;
  /** The exit codes that mean findings, if they are known. */
  findings?: readonly number[];
  when: NonNullable<SpecRule['when']>;
}

/** A rule for the user's tool, else the repository's, else all known tools, each used only if one of its marker files exists. */
export function toolRules(
  { command, files }: { command?: string; files: string[] },
  found: readonly FileTool[],
  known: readonly KnownTool[],
  ruleFor: (use: ToolUse) => SpecRule,
): SpecRule[] {
  const use = (chosen: FileTool & { unless?: string }, projectHas?: readonly string[]): SpecRule => {
    const tool = known.find((each) =>
      ` ${chosen.command.replace(/ \+\S+|@\S+/, '')}`.includes(` ${each.tool.oneFile} `),
    )?.tool;
    const skips = [chosen.unless, tool?.skips];
    const line = chosen.command.includes(FILE) ? chosen.command : `${chosen.command} ${FILE}`;
    return ruleFor({
      command: [...skips.flatMap((test) => (test ? `${test} && exit` : [])), line].join('; '),
      findings: tool?.findings,
      when: { ...(projectHas && { projectHas: [...projectHas] }), path: files.length > 0 ? files : [...chosen.files] },
    });
  };
  if (command) {
    const words = command.split(/[\s/]+/);
    const same = known.find(({ tool }) => words.includes(tool.oneFile.split(' ')[0] ?? ''));
    return [use({ command, files: same?.files ?? ['*'] })];
  }
  // Only the first matching rule acts, so one given list of files can serve only one tool.
  if (found.length > 0) return found.slice(0, files.length > 0 ? 1 : undefined).map((tool) => use(tool));
  const marked = known.filter(({ markers }) => markers.length > 0);
  return [unlessPreCommitExcludes(marked), ...marked.map((tool) => use(tool, tool.markers))];
}
