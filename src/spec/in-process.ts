// The same Node hook as a file of a plugin module, which Claude Code runs without starting a process.

import { MODULE_DECISIONS } from '../../runtime/node/module/results.ts';
import type { ModuleEntry } from '../claude/config/module-index.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { listed } from '../support/listed.ts';
import { readPackageFile } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { buildHook } from './build-hook.ts';
import type { BuiltHook, HookFile } from './built-hook.ts';
import { headerLines } from './languages/language.ts';
import { nodeBody } from './languages/node.ts';
import { messageParts } from './placeholders.ts';
import { actionWords, type Condition, messageOf, type ResolvedRule, rulesOf, scriptEntries } from './rules.ts';
import type { Spec } from './schema.ts';

/** The events that runtime/node/module/attach.ts listens to. */
const MODULE_EVENTS: readonly EventName[] = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'UserPromptSubmit',
  'SessionStart',
  'SubagentStart',
  'SubagentStop',
  'Stop',
];

/** Before a tool call, a module gets only these. Claude Code's own keys hide arguments of the same name. */
const CALL_FIELD = /^(hook_event_name|cwd|tool_name|tool_use_id|tool_input(\.(?!tool(_use_id)?(\.|$)).+)?)$/;

const notGiven = (field: string): string =>
  `reads ${field}, which Claude Code does not give a module before a tool call`;

function conditionObstacle({ definition, argument }: Condition, event: EventName): string | undefined {
  const field = definition.field?.(argument);
  return hasTrait(event, 'beforeEveryCall') && field && !CALL_FIELD.test(field)
    ? notGiven(field)
    : definition.needsProcess?.(argument);
}

function obstacleIn(rule: ResolvedRule, spec: Spec): string | undefined {
  const { event, conditions, action } = rule;
  const { decision = '', inProcess } = action.definition;
  if (!inProcess || !MODULE_DECISIONS.includes(decision)) return `would ${actionWords(rule)}`;
  if (!MODULE_EVENTS.includes(event)) return `acts at ${event}, and a module only at ${listed(MODULE_EVENTS)}`;
  if (rule.if) return 'has an `if`, which only a handler takes';
  const unseen = messageParts(messageOf(rule), spec).names.find(
    (name) => !/^(match|file)$/.test(name) && !CALL_FIELD.test(name),
  );
  if (unseen && hasTrait(event, 'beforeEveryCall')) return notGiven(unseen);
  return conditions.map((condition) => conditionObstacle(condition, event)).find(Boolean);
}

/** Why the hook needs a process, in words that follow "it". Undefined when it can do without. */
export function whyNotInProcess(spec: Spec): string | undefined {
  if (spec.launcher) return `is started by \`${spec.launcher.join(' ')}\``;
  return spec.async
    ? 'runs in the background'
    : rulesOf(spec)
        .map((rule) => obstacleIn(rule, spec))
        .find(Boolean);
}

/** The runtime file for one of `nodeBody`'s bundles. A module has `module` in place of `hook`. */
const runtimeName = (bundle: string): string => (bundle === 'hook' ? 'module' : bundle);

/** As `buildHook`, with the same cases. `folder` leads from the other hooks' scripts to the module's, with a slash. */
export function buildModuleHook(spec: Spec, folder: string): BuiltHook & { moduleEntries: ModuleEntry[] } {
  const cases = buildHook(spec, { language: 'node', scriptDir: '' }).files.filter(({ role }) => role === 'cases');
  const obstacle = whyNotInProcess(spec);
  if (obstacle)
    throw new UserError(
      `${spec.name} cannot run in Claude Code's process, because it ${obstacle}. ` +
        'A hook there decides from the payload alone, and can deny, block, ask, rewrite or add context. Leave out --in-process.',
    );
  const { lines, imports } = nodeBody(spec, { name: 'defineHook', prefix: 'export default ' });
  const importLines = [...imports].map(
    ([bundle, names]) => `import { ${names.join(', ')} } from './hookwright/${runtimeName(bundle)}.mjs';`,
  );
  const text = ['// @ts-check', ...headerLines(spec).map((line) => `// ${line}`), ...importLines, '', ...lines, ''];
  const runtime = [...imports.keys()].map(runtimeName).flatMap((name) => [`${name}.mjs`, `${name}.d.mts`]);
  const vendored = (name: string): HookFile => ({
    path: `${folder}hookwright/${name}`,
    text: readPackageFile('dist/runtime/node', name),
    role: 'runtime',
  });
  const script = `${spec.name}.mjs`;
  return {
    files: [
      { path: folder + script, text: text.join('\n'), role: 'script' },
      ...cases,
      ...[...runtime, 'LICENSES.txt'].map(vendored),
    ],
    registrations: [],
    needs: [],
    moduleEntries: scriptEntries(spec).map(({ event, matcher }) => ({ script, event, ...(matcher && { matcher }) })),
  };
}
