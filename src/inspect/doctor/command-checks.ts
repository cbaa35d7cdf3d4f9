// Whether the hooks that Hookwright installed have their interpreter's version, and the programs that they run.

import { hookEnv } from '../../analysis/required-programs.ts';
import { readBytes } from '../../claude/config/edit/bytes.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { isAtHand, programsOf } from '../../install/commands.ts';
import { hooksIn, layoutsInUse } from '../../install/installed.ts';
import { pinnedTooOld } from '../../install/interpreter.ts';
import type { Layout } from '../../install/layout.ts';
import { readRecords } from '../../install/records.ts';
import { requestOf, resolveRequest } from '../../install/request.ts';
import { UserError } from '../../support/user-error.ts';
import type { Check } from './check.ts';

function checkScope(layout: Layout, configuration: Configuration): Check[] {
  const { projectDir } = configuration.site;
  const env = hookEnv(configuration);
  const installed = hooksIn(layout);
  return readRecords(layout).hooks.flatMap((record) => {
    const {
      name,
      state,
      script: file,
      language,
      inProcess,
    } = installed.find((each) => each.name === record.name) ?? {};
    if (!file || !language || state === 'disabled') return [];
    const problem = (message: string, fix: string): Check => ({
      check: 'programs',
      status: 'problem',
      message,
      fix,
      file,
    });
    const { spec } = resolveRequest(requestOf(record, layout), layout);
    const text = readBytes(file)?.toString() ?? '';
    // The user may have edited a command out of the script.
    const isStillRun = (program: string): boolean => text.includes(program) || !programsOf(spec).includes(program);
    const missing = programsOf(spec, projectDir).filter(
      (program) => isStillRun(program) && !isAtHand(program, projectDir, env),
    );
    const tooOld = !inProcess && !spec.launcher && pinnedTooOld(language, projectDir, env);
    return [
      ...(tooOld
        ? [
            problem(
              `${name} cannot run here: ${tooOld}.`,
              'Change that version, or add the hook again with --force and another --lang.',
            ),
          ]
        : []),
      ...missing.map((program) =>
        problem(
          `${name} runs ${program}, which is neither on PATH nor among the project's installed packages.`,
          `Install ${program}, or the project's packages.`,
        ),
      ),
    ];
  });
}

export function commandChecks(configuration: Configuration): Check[] {
  return layoutsInUse(configuration.site).flatMap((layout): Check[] => {
    try {
      return checkScope(layout, configuration);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `The commands of the hooks in the ${layout.scope} scope were not checked: ${error.message}`;
      return [{ check: 'programs', status: 'skipped', message }];
    }
  });
}
