// Chooses the fixes for `--fix`. Each is tried on drafts and validated, so that none that does harm is ever written.
import { readFileSync } from 'node:fs';
import { type Drafts, withDrafts } from '../support/drafts.ts';
import { groupBy } from '../support/group-by.ts';
import { type Finding, inReadingOrder } from './finding.ts';
import { editsOf, type FixPlan, fileChangedBy, obstacleTo, withFixes } from './fix.ts';
import { examine, type ValidateOptions } from './validate.ts';

/** Their fixes only make a file readable, so the errors that then appear were there already. */
const ONLY_UNCOVERS = ['invalid-syntax', 'crlf-line-ends'];
/** Warnings that a fix must not add either. */
const AS_BAD_AS_ERRORS = ['syntax-error', 'undefined-name', 'stop-loop', 'allows-everything', 'duplicate-key'];
/** One fix can call for the next: an event's right name, then a group around its handler, then that handler's type. */
const MOST_FOLLOW_UPS = 6;

interface State {
  drafts: Drafts;
  shown: Finding[];
  /** What is silenced still breaks a hook, so it counts as harm. */
  all: Finding[];
  fixed: Finding[];
}

/** What stays the same about a finding when the text around it moves. */
const keyOf = ({ rule, severity, file, message }: Finding): string => [rule, severity, file, message].join('\0');
const byKey = (findings: readonly Finding[]): Map<string, Finding[]> => groupBy(findings, (one) => [keyOf(one)]);

/** The findings that are left when one is taken away for each like it in `others`. */
function beyond(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const left = byKey(others);
  return findings.filter((finding) => !left.get(keyOf(finding))?.pop());
}

const isGrave = ({ severity, rule }: Finding): boolean => severity === 'error' || AS_BAD_AS_ERRORS.includes(rule);

class Planner {
  readonly skipped = new Set<string>();
  private readonly folders: string[];

  constructor(
    private readonly options: ValidateOptions,
    private readonly unsafe: boolean,
  ) {
    this.folders = [options.site.projectDir, ...(options.paths ?? [])];
  }

  async stateOf(drafts: Drafts, fixed: Finding[]): Promise<State> {
    const { shown, silenced } = await withDrafts(drafts, () => examine({ ...this.options, host: undefined }));
    return { drafts, fixed, shown: inReadingOrder(shown), all: inReadingOrder([...shown, ...silenced]) };
  }

  fixable({ shown, drafts }: State): Finding[] {
    return shown.filter((finding) => {
      if (!finding.fix && !(this.unsafe && finding.unsafeFix)) return false;
      const obstacle = obstacleTo(finding, drafts, this.folders);
      if (obstacle) this.skipped.add(obstacle);
      return !obstacle;
    });
  }

  editable(state: State): Finding[] {
    return this.fixable(state).filter((finding) => editsOf(finding).length > 0);
  }

  async after(state: State, findings: readonly Finding[]): Promise<State> {
    const { drafts, applied } = withFixes(state.drafts, findings);
    return this.stateOf(drafts, [...state.fixed, ...applied]);
  }

  /** Applies some fixes, and those that they call for. Gives the new state, or why it is no better. */
  async attempt(start: State, findings: readonly Finding[]): Promise<State | string> {
    let state = await this.after(start, findings);
    const applied = state.fixed.slice(start.fixed.length);
    const onlyUncovers = findings.every(({ rule }) => ONLY_UNCOVERS.includes(rule));
    for (let round = 0; !onlyUncovers; round++) {
      const next = beyond(this.editable(state), start.shown);
      if (next.length === 0) break;
      if (round === MOST_FOLLOW_UPS) return 'its fix keeps calling for others.';
      state = await this.after(state, next);
    }
    if (beyond(applied, beyond(start.shown, state.shown)).length > 0) return 'its fix does not remove it.';
    if (onlyUncovers) return state;
    const chmods = this.fixable(state).filter((finding) => editsOf(finding).length === 0);
    const harm = beyond(state.all, [...start.all, ...chmods]).find(isGrave);
    return harm ? `its fix would lead to ${harm.rule}. ${harm.message}` : state;
  }
}

/** What `--fix` would do. Writes nothing. */
export async function planFixes(options: ValidateOptions, unsafe: boolean = false): Promise<FixPlan> {
  const planner = new Planner(options, unsafe);
  let state = await planner.stateOf(new Map(), []);
  let refused: { finding: Finding; why: string }[] = [];
  let size = Number.POSITIVE_INFINITY;
  // All fixes are tried at once. After a failure half as many are, until the one that is at fault is found.
  for (;;) {
    const open = beyond(
      planner.editable(state),
      refused.map(({ finding }) => finding),
    );
    const uncovering = open.filter(({ rule }) => ONLY_UNCOVERS.includes(rule));
    const batch = (uncovering.length > 0 ? uncovering : open).slice(0, size);
    const [first] = batch;
    if (!first) break;
    const result = await planner.attempt(state, batch);
    size = typeof result === 'string' ? Math.ceil(batch.length / 2) : batch.length * 2;
    if (typeof result !== 'string') state = result;
    else if (batch.length === 1) refused.push({ finding: first, why: result });
  }
  refused = refused.filter(({ finding }) => state.shown.some((left) => keyOf(left) === keyOf(finding)));
  const chmods = planner.fixable(state).filter((finding) => editsOf(finding).length === 0);
  return {
    changes: [...state.drafts].map(([file, after]) => ({ file, before: readFileSync(file, 'utf8'), after })),
    makeExecutable: [...new Set(chmods.map(fileChangedBy))],
    fixed: [...state.fixed, ...chmods],
    skipped: [
      ...planner.skipped,
      ...refused.map(({ finding: { file, line, rule }, why }) => `${file}:${line}: ${rule} was left, because ${why}`),
    ],
  };
}
