// What a user needs to know once hooks are installed.

import { dirname, join, sep } from 'node:path';
import { CASES_SUFFIX } from '../../cases/case-schema.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { Advice } from '../../install/delivery/delivery.ts';
import { observationsFile } from '../../install/installed.ts';
import type { Layout, Scope } from '../../install/layout.ts';
import { toolsToExclude } from '../../install/repository-warnings.ts';
import type { HooksPlan, PreparedHook } from '../../install/request.ts';
import { programsOf } from '../../install/required-programs.ts';
import { casesOf } from '../../spec/derive/cases.ts';
import { describeHook } from '../../spec/describe.ts';
import { pythonRunnerOf } from '../../spec/languages/python-runners.ts';
import { listed } from '../../support/listed.ts';
import { shellWord } from '../../support/shell-quote.ts';
import { labelled, wrap } from '../../support/wrap.ts';
import { showPath } from '../output/terminal.ts';

const LABELS = {
  written: 'Written',
  sharing: 'Sharing',
  next: 'Next',
  reload: 'Reload',
  watch: 'Watch it',
  tryIt: 'Try it',
  trust: 'Trust and -p',
  turnOff: 'Turn it off',
  lockout: 'Locked out?',
  notVerified: 'Not verified',
} as const;

export type NextSteps = Record<keyof typeof LABELS, string[]>;

const SHARING: Record<Scope, string> = {
  project: 'Commit these files.',
  local:
    'Yours alone, in this project and its worktrees, but not in cloud sessions. They stay out of git. If you move the project, run `hookwright update --scope local`.',
  user: 'Yours alone, in every project on this machine, but not in cloud sessions.',
  plugin: 'These files ship with the plugin.',
};

/** What holds for nearly every hook. The brief form puts one paragraph in its place. */
const STANDING = {
  reload: 'Not needed: a running session picks the change up within seconds.',
  log: '`hookwright log` shows what it blocked, asked or failed at in your sessions.',
  debug: '/hooks lists it. `claude --debug-file hooks.log` logs each run.',
  trust: 'An interactive session runs hooks only once you trust the workspace. `claude -p` runs them without asking.',
  disableAll: '`"disableAllHooks": true` in a settings file turns off every hook but managed ones.',
  cloud: 'Cloud sessions skip personal hooks, which are those of the user and local scopes.',
};

function whatOthersNeed({ layout, hooks }: HooksPlan): string[] {
  if (layout.scope !== 'project' && layout.scope !== 'plugin') return [];
  const hasTypeScript = hooks.some(({ language, needs }) => language === 'ts' && needs.includes('node'));
  const programs = [...new Set(hooks.flatMap(({ needs, spec }) => [...needs, ...programsOf(spec)]))].map((name) =>
    name === 'node' && hasTypeScript ? 'Node 22.18 or later' : name,
  );
  const who = layout.scope === 'project' ? 'Teammates' : 'Its users';
  return [`${who} need ${programs.length > 0 ? `${listed(programs, 'and')}, and ` : ''}no Hookwright.`];
}

/** What a hook that starts in the project's Python environment asks of everyone who gets it. */
function environmentDuty({ spec: { name, launcher = [] }, language }: PreparedHook): string[] {
  const runner = language === 'python' ? pythonRunnerOf(launcher) : undefined;
  const when = 'after cloning, and whenever the dependencies change';
  return runner ? [`${name} uses the project's packages, so everyone must run \`${runner.setUp}\` ${when}.`] : [];
}

function writtenPaths({ changes }: HooksPlan): string[] {
  const paths = changes.flatMap(({ path, role, after }) => {
    if (!after) return [];
    return role === 'runtime' ? showPath(dirname(path)) + sep : showPath(path);
  });
  return [...new Set(paths)].sort();
}

function nextSteps({ spec, record }: PreparedHook, layout: Layout): string[] {
  const { name, script = '' } = record;
  const at = (file: string): string => showPath(join(layout.folder, file));
  if (record.disabled) return [`${name} is disabled. \`hookwright enable ${name}\` turns it on.`];
  const log =
    layout.scope === 'user'
      ? `each project's ${observationsFile('.', name)}`
      : showPath(observationsFile(layout.root, name));
  const steps = [
    spec.rules.some((rule) => rule.do.scaffold) &&
      `Write the body in ${at(script)} and its cases in ${at(name + CASES_SUFFIX)}, then run \`hookwright test --only ${name}\`.`,
    record.enforcing &&
      `${name} only observes, and logs to ${log}. \`hookwright list\` shows the counts, and \`hookwright enable ${name}\` makes it enforce.`,
  ];
  return steps.filter((step) => typeof step === 'string');
}

/** `try` never runs the call, so even a destructive example is harmless there. */
function wayToTrip({ spec }: PreparedHook): string {
  if (spec.tryIt) return spec.tryIt;
  const acting = casesOf(spec).find(({ expect, todo, malformed }) => !expect.silent && !todo && !malformed);
  const { event = spec.rules[0]?.at, bash, write, prompt } = acting ?? {};
  const [flag, value] = Object.entries({ bash, write, prompt }).find(([, text]) => text !== undefined) ?? [];
  return `\`hookwright try --event ${event}${value === undefined ? '' : ` --${flag} ${shellWord(value)}`}\``;
}

function reloading({ layout, hooks }: HooksPlan): string[] {
  if (layout.scope === 'plugin')
    return [
      `Needed. Run /reload-plugins where the plugin is loaded, or start with \`claude --plugin-dir ${shellWord(showPath(layout.root))}\`.`,
    ];
  const atStart = hooks.filter(({ record }) => record.entries.some(({ event }) => hasTrait(event, 'startsSession')));
  return [
    STANDING.reload,
    ...atStart.map(({ record }) => `${record.name} acts at the next start of a session, or after /clear.`),
    ...(layout.scope === 'project' && layout.root !== process.cwd()
      ? [`Start Claude Code in ${layout.root}. It reads no settings from parent folders.`]
      : []),
  ];
}

export function nextStepsOf(plan: HooksPlan, notVerified: string[]): NextSteps {
  const { layout, hooks } = plan;
  const about = hooks.map(({ spec, language, record }) => ({
    ...describeHook(spec, { language }),
    name: spec.name,
    enforces: !record.enforcing,
  }));
  const name = hooks.length === 1 ? hooks[0]?.spec.name : 'NAME';
  const advice: Advice = Object.assign({}, ...hooks.map(({ delivery }) => delivery.advice?.(layout)));
  const asking = about.filter(({ asks, enforces }) => asks && enforces).map((hook) => hook.name);
  return {
    written: writtenPaths(plan),
    sharing: [
      ...(advice.sharing ?? [SHARING[layout.scope]]),
      ...whatOthersNeed(plan),
      ...hooks.flatMap(environmentDuty),
      STANDING.cloud,
    ],
    next: [...hooks.flatMap((hook) => nextSteps(hook, layout)), ...toolsToExclude(plan)],
    reload: advice.reload ?? reloading(plan),
    watch: advice.watch ?? [STANDING.log, STANDING.debug],
    tryIt: hooks.map((hook) => {
      const observing = hook.record.enforcing ? ' While it observes, that goes ahead and is logged.' : '';
      return `${hooks.length > 1 ? `${hook.spec.name}: ` : ''}${wayToTrip(hook)}${observing}`;
    }),
    trust: [
      ...(advice.trust ?? [STANDING.trust]),
      ...(asking.length > 0 ? [`Under \`claude -p\`, ${listed(asking, 'or')} denies what it would ask.`] : []),
    ],
    turnOff: [`\`hookwright disable ${name}\`, or for good \`hookwright remove ${name}\`.`, STANDING.disableAll],
    lockout: about.some(({ failsClosed, enforces }) => failsClosed && enforces)
      ? [
          'If it breaks, it blocks. Disable it from another terminal, or start `claude --safe-mode`, which skips these hooks.',
        ]
      : [],
    notVerified,
  };
}

export function nextStepsText(steps: NextSteps): string {
  return Object.entries(LABELS)
    .flatMap(([key, label]) => labelled(label, steps[key as keyof NextSteps]))
    .join('\n');
}

/** Only what is particular to these hooks. The plan has named their files. */
export function briefStepsText(steps: NextSteps): string {
  const own = (texts: string[]): string[] => texts.filter((text) => !Object.values(STANDING).includes(text));
  const standing = [
    steps.reload.includes(STANDING.reload) && 'No restart is needed.',
    steps.trust.includes(STANDING.trust) && 'Hooks run once you trust the folder, and always under `claude -p`.',
    steps.watch.includes(STANDING.log) && '`hookwright log` and `claude --debug-file FILE` show what they did.',
    steps.lockout.length > 0 && 'Locked out? Start `claude --safe-mode`.',
    '--verbose says more.',
  ];
  const text = nextStepsText({
    ...steps,
    written: [],
    sharing: [own(steps.sharing).join(' ')],
    reload: own(steps.reload),
    watch: own(steps.watch),
    trust: own(steps.trust),
    turnOff: own(steps.turnOff),
    lockout: [],
  });
  return `${text}\n${wrap(standing.filter(Boolean).join(' '))}`;
}
