// Whether the hooks that Hookwright installed are registered, and have their interpreter's version and their programs.

import { hookEnv } from '../../analysis/required-programs.ts';
import { readBytes } from '../../claude/config/edit/atomic-write.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { hooksIn, installedHooks, layoutsInUse } from '../../install/installed.ts';
import { pinnedTooOld } from '../../install/interpreter-version.ts';
import type { Layout } from '../../install/layout.ts';
import { requestOf, resolveRequest } from '../../install/request.ts';
import { isAtHand, programsOf } from '../../install/required-programs.ts';
import { catchUserError } from '../../support/user-error.ts';
import { type Check, problem, shown } from './check.ts';

/** A bad merge or another installer can drop a hook's entries. */
export function recordChecks({ site, sources }: Configuration): Check[] {
  const isSkipped = (path: string): boolean => sources.some(({ file, notLoaded }) => file === path && notLoaded);
  // The module checks report a record that cannot be read.
  const installed = catchUserError(
    () => installedHooks(site),
    () => [],
  );
  return installed
    .filter(({ lost, delivery, settingsFile }) => lost && delivery.startsProcess && !isSkipped(settingsFile))
    .map(({ name, settingsFile }) => {
      const message = `${name} was installed, but its entry is missing from ${shown(site, settingsFile)}.`;
      return problem(
        message,
        `Run \`hookwright enable ${name}\`, or \`hookwright remove ${name}\` if that is meant.`,
        settingsFile,
      );
    });
}

function checkScope(layout: Layout, configuration: Configuration): Check[] {
  const { projectDir } = configuration.site;
  const env = hookEnv(configuration);
  return hooksIn(layout).flatMap(({ name, state, script: file, language, delivery, record }) => {
    if (!file || state === 'disabled') return [];
    const { spec } = resolveRequest(requestOf(record, layout), layout);
    const text = readBytes(file)?.toString() ?? '';
    // The user may have edited a command out of the script.
    const isStillRun = (program: string): boolean => text.includes(program) || !programsOf(spec).includes(program);
    const problems = programsOf(spec, projectDir)
      .filter((program) => isStillRun(program) && !isAtHand(program, projectDir, env))
      .map((program) => {
        const message = `${name} runs ${program}, which is neither on PATH nor among the project's installed packages.`;
        return problem(message, `Install ${program}, or the project's packages.`, file);
      });
    const tooOld = delivery.startsProcess && !spec.launcher && pinnedTooOld(language, projectDir, env);
    const fix = 'Change that version, or add the hook again with --force and another --lang.';
    return tooOld ? [problem(`${name} cannot run here: ${tooOld}.`, fix, file), ...problems] : problems;
  });
}

export function commandChecks(configuration: Configuration): Check[] {
  return layoutsInUse(configuration.site).flatMap((layout) => {
    const skipped = (cause: string): Check[] => [
      {
        status: 'skipped',
        message: `The commands of the hooks in the ${layout.scope} scope were not checked: ${cause}`,
      },
    ];
    return catchUserError(() => checkScope(layout, configuration), skipped);
  });
}
