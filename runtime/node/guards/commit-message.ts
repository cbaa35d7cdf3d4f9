import table from '../../tables/git-workflow.json' with { type: 'json' };
import type { Place, ToolCall } from '../place.ts';
import { analyseCall } from '../shell/analyse.ts';
import { pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt, isKnown, unsealed } from '../shell/values.ts';
import { isDryRun, type Step, stepsOf } from './git-steps.ts';

/** The lines of the message that the command gives. None if it comes from an editor or another commit. */
function messageOf({ command, options, folder }: Step, call: ToolCall, place: Place): string[] {
  const fromFiles = options.values('-F --file').map((file) => {
    const path = pathOf({ cwd: folder }, file);
    if (among(file, '- /dev/stdin')) return command.stdin ?? '';
    return analyseCall(call, place).files.get(path) ?? place.read?.(path) ?? '';
  });
  const text = unsealed([...options.values('-m --message'), ...fromFiles].join('\n\n')).trim();
  return text ? text.split('\n').map((line) => line.trimEnd()) : [];
}

/** What is wrong with a commit's message: its first line does not match `subject`, or some line matches `forbid`. */
export function badCommitMessage(
  call: ToolCall,
  place: Place,
  subject: RegExp | undefined,
  forbid: readonly RegExp[],
): string | undefined {
  for (const step of stepsOf(call, place)) {
    const { subcommand, options } = step;
    if (!among(subcommand, 'commit merge') || isDryRun(step)) continue;
    const lines = messageOf(step, call, place);
    const trailers = options.values('--trailer').map((each) => each.replace(/\s*[=:]\s*/, ': '));
    const banned = [...lines, ...trailers].find((line) => forbid.some((pattern) => pattern.test(line)));
    if (banned !== undefined) return `The commit message must not have the line "${excerpt(banned)}"`;
    const [first] = lines;
    const isByGit = subcommand === 'merge' || options.has('--fixup --squash') || first?.match(table.ownSubjects);
    if (!subject || !first || isByGit || !isKnown(first.charAt(0))) continue;
    if (!subject.test(first)) return `The commit's subject "${excerpt(first)}" is not in the required form`;
  }
  return undefined;
}
