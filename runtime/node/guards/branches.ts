// Which branch is checked out, and which branches a call changes.
import { baseName, joinPath, resolvePath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { allowance } from '../shell/allowance.ts';
import { commandLineOf } from '../shell/analyse.ts';
import { pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt, isKnown } from '../shell/values.ts';
import { starMatches } from '../shell/wildcards.ts';
import { filesWrittenBy, gitSays, isDryRun, type Step, stepsOf } from './git-steps.ts';

const shortName = (ref: string): string => ref.replace(/^(refs\/)?heads\//, '');
/** Empty at a detached HEAD. A branch without commits has its name already. */
const branchAt = (place: Place, top: string): string => shortName(gitSays(place, top, 'symbolic-ref', '-q', 'HEAD'));
const isNamed = (name: string, names: readonly string[]): boolean =>
  name !== '' && names.some((each) => starMatches(each, name));

function fileNamedBy(input: object, place: Place): string | undefined {
  const { file_path, notebook_path } = (input as Partial<ToolCall>).tool_input ?? {};
  const named = file_path ?? notebook_path;
  return typeof named === 'string' ? resolvePath(named, place) : undefined;
}

/** The branch, or the part of it that a pattern matches: where a tool's file is, or else where Claude is. */
export function branch(input: object, place: Place, wanted: readonly string[] | RegExp): string | undefined {
  const top = place.workTreeOf?.(fileNamedBy(input, place) ?? place.cwd);
  const name = top && branchAt(place, top);
  if (!name) return undefined;
  if (!(wanted instanceof RegExp)) return isNamed(name, wanted) ? name : undefined;
  return wanted.test(name) ? name.match(wanted)?.[0] || name : undefined;
}

/** The branch of each checkout, as the line moves between them. */
class Checkouts {
  private readonly visited = new Map<string, string[]>();
  private readonly place: Place;
  private readonly line: string;
  private hasNewBranches = false;

  constructor(place: Place, line: string) {
    this.place = place;
    this.line = line;
  }

  private history(top: string): string[] {
    if (!this.visited.has(top)) this.visited.set(top, [branchAt(this.place, top)]);
    return this.visited.get(top) ?? [];
  }

  branchOf(top: string): string {
    return this.history(top).at(-1) ?? '';
  }

  private switchedTo({ command, subcommand, options, folder }: Step, top: string): string | undefined {
    const { has, hasLong, values, operands, dashesAt } = options;
    const git = (...args: string[]): string => gitSays(this.place, top, ...args);
    // After `&&`, nothing runs if the switch fails.
    const mustWork = this.line.split(command.text.trim())[1]?.trimStart().startsWith('&&');
    const [fresh] = values('-b -c --create --orphan');
    if (fresh) return mustWork || !git('rev-parse', '-q', '--verify', `refs/heads/${fresh}`) ? fresh : undefined;
    if (has('-B -C --force-create')) return values('-B -C --force-create')[0];
    if (hasLong('-d --detach')) return '';
    const [name] = operands;
    if (!name || operands.length > 1 || dashesAt === 0 || name === 'HEAD' || has('-p --patch --ours --theirs'))
      return undefined;
    if (has('-t --track')) return name.slice(name.indexOf('/') + 1);
    if (among(name, '- @{-1}')) return this.history(top).at(-2) ?? git('rev-parse', '--abbrev-ref', '@{-1}');
    if (!isKnown(name) || git('rev-parse', '-q', '--verify', `${name}^{commit}`)) return name;
    if (git('for-each-ref', `refs/remotes/*/${name}`)) return name;
    if (subcommand === 'checkout' && gitSays(this.place, folder, 'ls-files', '--', name)) return undefined;
    return mustWork || this.hasNewBranches ? name : undefined;
  }

  follow(step: Step): void {
    const { command, subcommand, options, folder } = step;
    const { operands, values, has } = options;
    const [first, second, third] = operands;
    const isPullRequest = command.program === 'gh' && command.args.slice(0, 2).join(' ') === 'pr checkout';
    const top = isPullRequest ? this.place.workTreeOf?.(folder) : step.checkout;
    if (!top) return;
    let next: string | undefined;
    if (isPullRequest) next = '';
    else if (among(subcommand, 'switch checkout')) next = this.switchedTo(step, top);
    else if (subcommand === 'rebase' || (subcommand === 'stash' && first === 'branch')) next = second;
    else if (subcommand === 'branch' && has('-m -M --move'))
      next = second === undefined ? first : first === this.branchOf(top) ? second : undefined;
    else if (subcommand === 'worktree' && first === 'add' && second) {
      const name = values('-b -B')[0] ?? (has('-d --detach') ? '' : (third ?? baseName(second)));
      this.visited.set(pathOf({ cwd: folder }, second), [name]);
    }
    this.hasNewBranches ||= among(subcommand, 'fetch pull branch');
    if (next !== undefined) this.history(top).push(next);
  }
}

/** Whether it puts commits on the current branch, other than those that the same branch has on a remote. */
function addsCommits({ subcommand, options }: Step, current: string, remotes: () => string[]): boolean {
  const { has, hasLong, operands } = options;
  if (subcommand === 'commit') return true;
  if (hasLong('--abort --quit --show-current-patch')) return false;
  if (subcommand === 'pull') return operands.slice(1).some((ref) => isKnown(ref) && shortName(ref) !== current);
  if (!among(subcommand, 'merge rebase')) return !has('-n --no-commit') || subcommand === 'am';
  if (has('--squash') || (has('--no-commit') && has('--no-ff'))) return false;
  const isUpstream = (ref: string): boolean =>
    /@\{u(pstream)?\}$|^FETCH_HEAD$/.test(ref) || remotes().some((remote) => ref === `${remote}/${current}`);
  return (
    has('-i --interactive --continue --root') ||
    !operands.slice(0, subcommand === 'rebase' ? 1 : undefined).every(isUpstream)
  );
}

/** The remote's branches that a push changes or deletes. */
function pushedTo({ options, settings }: Step, current: string, git: (...args: string[]) => string): string[] {
  const setting = (key: string): string =>
    settings.findLast((each) => each.startsWith(`${key}=`))?.slice(key.length + 1) ?? git('config', '--get-all', key);
  const local = (): string[] => git('for-each-ref', '--format=%(refname)', 'refs/heads').split('\n').map(shortName);
  if (options.hasLong('--all --branches --mirror')) return [current, ...local()];
  let [remote, ...refspecs] = options.operands;
  if (refspecs.length === 0) {
    if (options.has('--tags')) return [];
    remote ??= setting(`branch.${current}.remote`) || 'origin';
    refspecs = (setting(`remote.${remote}.push`) || (setting('push.default') === 'matching' ? ':' : '')).split('\n');
  }
  const followsUpstream = among(setting('push.default'), 'upstream tracking');
  return refspecs.flatMap((refspec, at) => {
    const [source = '', target] = refspec.replace(/^\+/, '').split(':');
    if (refspecs[at - 1] === 'tag') return [];
    if (target === '' || (target ?? source).includes('*'))
      return local().filter((name) => !target || starMatches(shortName(target), name));
    if (target !== undefined) return shortName(target);
    if (among(source, 'HEAD @')) return current;
    // Unknown text here is nearly always `$(git branch --show-current)`.
    const name = source && isKnown(source.charAt(0)) ? shortName(source) : current;
    return (followsUpstream && shortName(setting(`branch.${name}.merge`))) || name;
  });
}

/** The first thing that `judge` finds in a line, with each checkout on the branch that it has by then. */
function firstInLine(
  call: ToolCall,
  place: Place,
  allow: readonly string[],
  judge: (step: Step, checkouts: Checkouts) => string | undefined,
): string | undefined {
  const checkouts = new Checkouts(place, commandLineOf(call));
  const allowed = allowance(allow, place);
  for (const step of stepsOf(call, place)) {
    checkouts.follow(step);
    const found = judge(step, checkouts);
    if (found && !allowed(step.command)) return found;
  }
  return undefined;
}

/** How a line would commit on one of these branches, or push to it. */
export function changesBranch(
  call: ToolCall,
  place: Place,
  names: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  return firstInLine(call, place, allow, (step, checkouts) => {
    const { command, subcommand, checkout } = step;
    if (!among(subcommand, 'push commit merge pull rebase cherry-pick revert am') || isDryRun(step)) return undefined;
    const git = (...args: string[]): string => (checkout ? gitSays(place, checkout, ...args) : '');
    const current = checkout ? checkouts.branchOf(checkout) : '';
    const would = `\`${excerpt(command.text.replace(/\n.*/s, ' …'))}\` would`;
    if (subcommand === 'push') {
      const target = pushedTo(step, current, git).find((name) => isNamed(name, names));
      return target && `${would} push to ${target}`;
    }
    const remotes = (): string[] => ['origin', ...git('remote').split('\n')];
    return isNamed(current, names) && addsCommits(step, current, remotes) ? `${would} commit on ${current}` : undefined;
  });
}

/** The file that a call would change while one of these branches is checked out there, unless git ignores it. */
export function editsBranch(
  call: ToolCall,
  place: Place,
  names: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  const editOf = (file: string, checkouts: Checkouts): string | undefined => {
    const found = place.workTreeOf?.(file);
    const top = found && joinPath(found);
    if (!top || file.startsWith(`${top}/.git/`) || !isNamed(checkouts.branchOf(top), names)) return undefined;
    if (gitSays(place, top, 'check-ignore', '--', file)) return undefined;
    return `This would change ${file.slice(top.length + 1) || 'files'} on ${checkouts.branchOf(top)}`;
  };
  const named = fileNamedBy(call, place);
  if (named) return editOf(named, new Checkouts(place, ''));
  return firstInLine(call, place, allow, (step, checkouts) =>
    filesWrittenBy(step)
      .map((file) => editOf(file, checkouts))
      .find(Boolean),
  );
}
