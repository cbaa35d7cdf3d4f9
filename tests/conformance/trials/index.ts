import { HEADLESS_EVENTS } from '../live/triggers.ts';
import type { Trial } from '../trial.ts';
import { ANSWER_TRIALS } from './answers.ts';
import { HANDLER_TRIALS } from './handler-types.ts';
import { on } from './parts.ts';
import { SELECTION_TRIALS } from './selecting.ts';
import { SESSION_TRIALS } from './sessions.ts';

const VARIABLES = 'CLAUDECODE|CLAUDE_(PROJECT_DIR|CODE_SESSION_ID|EFFORT|ENV_FILE|PLUGIN_.*|TOOL_.*|FILE_.*)';
const RECORD_VARIABLES = `env | cut -d= -f1 | grep -xE '${VARIABLES}' >> "$CLAUDE_PROJECT_DIR/../started"`;

/** One for each event that can be fired: a hook that records its variables, prints on both streams and exits 2. */
export const EVENT_TRIALS: Trial[] = HEADLESS_EVENTS.map((event) =>
  on(`event: ${event}`, event, `${RECORD_VARIABLES}\necho MARK_stdout; echo MARK_stderr >&2; exit 2`, {
    files: { 'src/file': '' },
  }),
);

export const RULE_TRIALS: Trial[] = [...ANSWER_TRIALS, ...SELECTION_TRIALS, ...HANDLER_TRIALS, ...SESSION_TRIALS];
