/** A problem that the user can fix. Its message names the file, the cause and the fix; the CLI exits 2. */
export class UserError extends Error {}
