/** The Claude Code version that this contract was checked against. */
export const CONTRACT_VERSION = '2.1.358';

/** The oldest Claude Code on which `--host` was seen to work. It does not on 2.1.321. */
export const HOST_RUNS_SINCE = '2.1.334';

/** The oldest Claude Code whose `claude doctor` was seen to print a report. That of 2.1.200 waits for a terminal. */
export const DOCTOR_PRINTS_SINCE = '2.1.290';

/** Context, a system message or plain stdout past this many characters goes to a file. */
export const CONTEXT_CAP = 10_000;

/** How much of such a text Claude still reads. */
export const CONTEXT_PREVIEW = 2_000;

/** After this many continuations in a row, Claude Code overrides a stop hook's block. */
export const STOP_BLOCK_CAP = 8;

/** The most that a `timeout` in settings can give SessionEnd hooks, in seconds. */
export const SESSION_END_MAX_TIMEOUT = 60;
