import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { didYouMean } from '../support/closest.ts';
import { withoutSecrets } from '../support/suspected-secrets.ts';
import { UserError } from '../support/user-error.ts';
import { findCaseFiles, hookNameOf, ownHandlers } from './find-cases.ts';
import { handlersOf } from './hook-under-test.ts';
import { readCaseFile } from './run-cases.ts';

/** The handlers of a case file. One that cannot be read is taken to be about the script beside it. */
export function handlersOfFile(file: string, configuration: Configuration): ConfiguredHandler[] {
  try {
    return handlersOf(file, readCaseFile(file), configuration);
  } catch (error) {
    if (error instanceof UserError) return handlersOf(file, {}, configuration);
    throw error;
  }
}

/** The case files of the named hooks, or of all. */
export function chooseCaseFiles(configuration: Configuration, only: readonly string[]): string[] {
  const files = findCaseFiles(configuration);
  const names = [...new Set(files.map(hookNameOf))];
  const unknown = only.find((name) => !names.includes(name));
  if (unknown === undefined) return files.filter((file) => only.length === 0 || only.includes(hookNameOf(file)));
  const known = names.length > 0 ? ` These have cases: ${names.join(', ')}.` : ' No hook here has any.';
  throw new UserError(`No hook named ${unknown} has a case file.${didYouMean(unknown, names) || known}`);
}

/** By file, the names of the cases that are called `text`, or else that have it in their name. */
export function chooseCases(files: readonly string[], text: string): Map<string, string[]> {
  const all = files.flatMap((file) => readCaseFile(file).cases.map(({ name }) => ({ file, name })));
  const exact = all.filter(({ name }) => name === text);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));
  if (found.length === 0) {
    const names = all.map(({ name }) => name);
    throw new UserError(
      `No case has "${text}" in its name.${didYouMean(text, names) || ' `hookwright test` shows the names.'}`,
    );
  }
  return new Map(found.map(({ file }) => [file, found.filter((each) => each.file === file).map(({ name }) => name)]));
}

/** Describes each of the user's active handlers that has no case file. */
export function untestedHandlers(configuration: Configuration, files: readonly string[]): string[] {
  const tested = new Set(files.flatMap((file) => handlersOfFile(file, configuration)));
  const others = ownHandlers(configuration).filter((each) => !tested.has(each) && each.state.is === 'active');
  return [...new Set(others.map(({ handler }) => withoutSecrets(describeHandler(handler))))];
}
