/** A problem that the user can fix. Its message names the file, the cause and the fix; the CLI exits 2. */
export class UserError extends Error {}

/** The result of `work`, or of `instead` if it throws a UserError. Any other error is a bug, and passes. */
export function catchUserError<T>(work: () => T, instead: (message: string) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return instead(error.message);
    throw error;
  }
}
