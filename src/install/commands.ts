// The commands that a hook runs, such as a formatter. Its cases stub them, so nothing else shows that they can run.
import { delimiter, join } from 'node:path';
import { isBuiltIn } from '../spec/derive/examples.ts';
import type { Spec } from '../spec/schema.ts';
import { commandsOf, stepsOf } from '../spec/steps.ts';
import { findProgram } from '../support/find-program.ts';
import type { Layout } from './layout.ts';

/** Leaves out those that wait for a file such as `go.mod`, which most projects never run. */
export function certainCommands(spec: Spec): string[] {
  const steps = stepsOf(spec).filter(({ conditions }) => conditions.every(({ name }) => name !== 'projectHas'));
  return [...new Set(steps.flatMap(commandsOf))];
}

/** The programs that those commands start with. */
export function programsOf(spec: Spec): string[] {
  const first = certainCommands(spec).flatMap((command) => command.match(/^[\w.+-]+(?= |$)/) ?? []);
  return [...new Set(first.filter((program) => !isBuiltIn(program)))];
}

/** Whether a hook would find a program, which it also looks for among the project's packages. */
export function isAtHand(program: string, { root, site }: Layout): boolean {
  const folders = [join(root, 'node_modules/.bin'), join(root, '.venv/bin'), site.env.PATH];
  return findProgram(program, { ...site.env, PATH: folders.join(delimiter) }) !== undefined;
}
