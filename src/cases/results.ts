import type { Outcome } from '../claude/contract/outcome.ts';

export interface CaseResult {
  name: string;
  /** `skipped`: Claude Code could not fire it. It then passed on the simulator. */
  status: 'passed' | 'failed' | 'skipped';
  /** Where `outcome` comes from. */
  engine: 'simulator' | 'host';
  /** Each way in which the outcome differs from the expected one, followed by the likely causes. */
  failures: string[];
  /** Why Claude Code could not fire it. */
  skipped?: string;
  outcome?: Outcome;
  ms: number;
}

export interface StressResult {
  /** Its name in `skipStress`. */
  id: string;
  condition: string;
  /**
   * `held`: nothing changed. `posture`: the hook failed open or closed, as it is meant to. `warning`: the outcome
   * changed, which may be acceptable. `exposed`: the hook broke.
   */
  status: 'held' | 'posture' | 'warning' | 'exposed' | 'skipped';
  /** The first case that changed, and how; or why the condition was skipped. */
  details: string[];
}

export interface HookResult {
  name: string;
  /** The case file. */
  file: string;
  /** `skipped`: no case was checked as asked. `error`: the case file or the hook's files could not be used. */
  status: 'passed' | 'failed' | 'skipped' | 'error';
  /** What is wrong with the hook as a whole. */
  failures: string[];
  warnings: string[];
  notes: string[];
  cases: CaseResult[];
  stress: StressResult[];
}

export function withoutCases(name: string, file: string, rest: Partial<HookResult>): HookResult {
  return { name, file, status: 'skipped', failures: [], warnings: [], notes: [], cases: [], stress: [], ...rest };
}
