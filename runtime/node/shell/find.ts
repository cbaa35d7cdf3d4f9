import { among } from './options.ts';
import { SOMETHING } from './values.ts';

export interface Find {
  /** Globs that stand for what is found: `root/*` when no test narrows the search. */
  found: string[];
  roots: string[];
  /** The words after the roots. */
  expression: string[];
  deletes: boolean;
  /** The commands of -exec, -ok and the like, with `{}` still in them. */
  runs: string[][];
}

/** One side of a top-level `-o`. */
interface Branch {
  names: string[];
  narrowed: boolean;
  prunes: boolean;
  acts: boolean;
}

const NARROWING = '-empty -regex -iregex -lname -ilname -samefile -inum -xtype';
const newBranch = (): Branch => ({ names: [], narrowed: false, prunes: false, acts: false });

/** Works out what a `find` command selects and does. Age, size and owner do not narrow: they can hold for every file. */
export function parseFind(args: readonly string[]): Find {
  let at = 0;
  while (among(args[at], '-H -L -P -E -x -s')) at++;
  const roots: string[] = [];
  for (; at < args.length && !/^(-|[(!]$)/.test(args[at] ?? ''); at++) roots.push(args[at] ?? '');
  if (roots.length === 0) roots.push('.');
  const expression = args.slice(at);

  let branch = newBranch();
  const branches = [branch];
  const runs: string[][] = [];
  const negatedGroups: boolean[] = [];
  for (; at < args.length; at++) {
    const [arg = '', value = ''] = [args[at], args[at + 1]];
    const negated = among(args[at - 1], '! -not') !== (negatedGroups.at(-1) ?? false);
    if (arg === '(') negatedGroups.push(negated);
    else if (arg === ')') negatedGroups.pop();
    else if (among(arg, '-o -or') && negatedGroups.length === 0) {
      branch = newBranch();
      branches.push(branch);
    } else if (among(arg, '-exec -execdir -ok -okdir')) {
      const start = at + 1;
      while (at < args.length && !among(args[at], '; +')) at++;
      runs.push(args.slice(start, at));
      branch.acts = true;
    } else if (among(arg, '-delete -print -print0')) branch.acts = true;
    else if (arg === '-prune') branch.prunes = true;
    else if (negated) continue;
    else if (among(arg, '-name -iname')) branch.names.push(value);
    else if (among(arg, '-path -ipath -wholename')) branch.names.push(value.replace(/^(\.|\*)\//, ''));
    else if (among(arg, NARROWING) || among(`${arg}=${value}`, '-type=l -type=s -type=p -size=0 -size=0c'))
      branch.narrowed = true;
  }

  const acting = branches.some(({ acts }) => acts);
  const names = branches
    .filter(({ acts, prunes }) => (acting ? acts : !prunes || branches.length === 1))
    .flatMap(({ names, narrowed }) => (narrowed ? [SOMETHING] : names.length ? names : ['*']));
  // The product of two long lists would not be linear, and `*` covers any name.
  const few = names.length > 1 && names.length * roots.length > 100_000 + names.length ? ['*'] : names;
  const found = roots.flatMap((root) => few.map((name) => `${root}/${name}`));
  return { found, roots, expression, deletes: args.includes('-delete'), runs };
}
