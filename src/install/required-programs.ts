// The commands that a hook runs, such as a formatter. Its cases stub them, so nothing else shows that they can run.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { LOCAL_PROGRAMS } from '../../runtime/node/actions/commands.ts';
import { analyseCall } from '../../runtime/node/shell/analyse.ts';
import type { Command } from '../../runtime/node/shell/model.ts';
import { readRecord } from '../claude/config/files.ts';
import { valueAt } from '../claude/config/values.ts';
import { EXAMPLE_PLACE, isBuiltIn } from '../spec/derive/examples.ts';
import { commandsOf, rulesOf } from '../spec/rules.ts';
import type { Spec } from '../spec/schema.ts';
import { findProgram } from '../support/find-program.ts';

/** How far below the top a workspace's packages are looked for. */
const DEPTH = 3;
/** Wrappers that need their program to be there. Others fetch it, or have an environment of their own. */
const NEEDS_ITS_PROGRAM = /^(env|timeout|nice|xargs|(ba)?sh|pnpm exec|npx .*--no(-install)?|uv run .*--no-sync) /;
/** A command line that handles a missing program itself. */
const HAS_FALLBACK = /\|\||\b(command -v|which|type|hash) /;

/** A hook's commands, without those that depend on a file such as `go.mod` that `projectDir` lacks. */
export function certainCommands(spec: Spec, projectDir?: string): string[] {
  const has = (name: string): boolean => projectDir !== undefined && existsSync(join(projectDir, name));
  const rules = rulesOf(spec).filter(({ conditions }) =>
    conditions.every(
      ({ name, argument, definition }) => name !== 'projectHas' || argument.some(has) !== Boolean(definition.isNegated),
    ),
  );
  return [...new Set(rules.flatMap(commandsOf))];
}

const isNeeded = ({ parent }: Command): boolean =>
  !parent || (NEEDS_ITS_PROGRAM.test([parent.program, ...parent.args].join(' ')) && isNeeded(parent));

/** The programs of a command line, and of the package scripts that it runs. */
function programsIn(line: string, scripts: Record<string, unknown>): string[] {
  if (HAS_FALLBACK.test(line)) return [];
  const { commands } = analyseCall({ tool_name: 'Bash', tool_input: { command: line } }, EXAMPLE_PLACE);
  return commands.filter(isNeeded).flatMap(({ name, args, cwd }) => {
    const isAtTop = cwd === EXAMPLE_PLACE.cwd;
    if (!/^[\w.+/-]+$/.test(name) || isBuiltIn(name) || name === 'source' || (name.includes('/') && !isAtTop))
      return [];
    const [task = ''] = args.filter((word) => word !== 'run' && !word.startsWith('-'));
    const { [task]: script, ...others } = scripts;
    const runsScript = /^(npm|pnpm|yarn|bun)$/.test(name) && isAtTop && typeof script === 'string';
    return [name, ...(runsScript ? programsIn(script, others) : [])];
  });
}

/** The programs that a hook's commands need. */
export function programsOf(spec: Spec, projectDir?: string): string[] {
  // Yarn's Plug'n'Play keeps a script's programs in no folder.
  const hasFolders = projectDir !== undefined && !existsSync(join(projectDir, '.pnp.cjs'));
  const scripts = Object(hasFolders && valueAt(readRecord(join(projectDir, 'package.json')), ['scripts']));
  return [...new Set(certainCommands(spec, projectDir).flatMap((line) => programsIn(line, { ...scripts })))];
}

/** A project's top and the folders near it, without hidden ones and installed packages. */
export function projectFolders(folder: string, depth: number = DEPTH): string[] {
  try {
    const inner = readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => depth > 0 && entry.isDirectory() && !/^(\.|node_modules$|venv$)/.test(entry.name),
    );
    return [folder, ...inner.flatMap(({ name }) => projectFolders(join(folder, name), depth - 1))];
  } catch {
    // A folder that cannot be read, such as a database's volume.
    return [];
  }
}

/** Whether a hook would find a program, which it also looks for among the project's packages. */
export function isAtHand(program: string, projectDir: string, env: NodeJS.ProcessEnv): boolean {
  if (program.includes('/')) return existsSync(resolve(projectDir, program));
  const isAmongPackages = (folder: string): unknown =>
    findProgram(program, { PATH: LOCAL_PROGRAMS.map((bin) => join(folder, bin)).join(delimiter) });
  return Boolean(
    findProgram(program, env) || isAmongPackages(projectDir) || projectFolders(projectDir).some(isAmongPackages),
  );
}
