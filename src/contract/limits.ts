/** The host version that this contract was checked against. */
export const CONTRACT_VERSION = '2.1.358';

/** Context, a system message or plain stdout past this many characters goes to a file. */
export const CONTEXT_CAP = 10_000;

/** How much of such a text Claude still reads. */
export const CONTEXT_PREVIEW = 2_000;

/** After this many continuations in a row, the host overrides a stop hook's block. */
export const STOP_BLOCK_CAP = 8;

/** The most that a `timeout` in settings can give SessionEnd hooks, in seconds. */
export const SESSION_END_MAX_TIMEOUT = 60;
