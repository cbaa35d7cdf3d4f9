/** What test runners and package managers say when there is nothing to run. */
const NO_TESTS =
  /no tests ran|^(error:? )?no test(s| files| modules)? (found|to run|specified)|no packages to test|missing script: "?test"?$/im;
/** A sign that something else went wrong too, such as another package's tests or a path that does not exist. */
const OTHER_FAILURE = /[1-9][0-9]* (failed|failing|errors?)|fail [1-9]|^ *(FAIL|not ok)|^ERROR:|error TS[0-9]/m;

/** Whether a check failed only because the project has no tests. */
export function foundNoTests(command: string, output: string): boolean {
  // In `pytest && mypy`, the failure has kept another check from running.
  const endsInTests = !command.includes('&&') || /test|jest|mocha/.test(command.split('&&').at(-1) ?? '');
  return endsInTests && NO_TESTS.test(output) && !OTHER_FAILURE.test(output);
}
