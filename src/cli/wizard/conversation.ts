import type { Destination } from '../../advise/routes/route.ts';
import type { Configuration } from '../../claude/config/model.ts';
import type { Layout } from '../../install/layout.ts';
import type { HookRequest } from '../../install/request.ts';
import type { Repository } from '../../repository/read-repository.ts';
import type { Dialogue } from './dialogue.ts';

/** A wish, and the mechanism that was chosen for it. */
export interface Candidate {
  wish: string;
  /** `hook`, or a route's name. */
  mechanism: string;
  label: string;
  reason: string;
  /** A hook's name, and what to install. */
  hook?: { name: string; request: HookRequest };
  destination?: Destination;
  /** Whether the destination's permission rules are to be written. */
  writesRules?: boolean;
}

/** The state that the wizard's steps share. */
export interface Conversation {
  dialogue: Dialogue;
  layout: Layout;
  configuration: Configuration;
  repository: Repository;
  /** What has been chosen so far. */
  candidates: Candidate[];
}

/** What a step gives when the user wants to choose another match for the wish. */
export const BACK = Symbol('back');
export type Settled = Candidate[] | typeof BACK;
