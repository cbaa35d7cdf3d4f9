import type { LintRule } from '../../rule.ts';
import { brokenModule } from './broken-module.ts';
import { duplicateHandler } from './duplicate-handler.ts';
import { duplicateKey } from './duplicate-key.ts';
import { emptyHandler } from './empty-handler.ts';
import { hooksDisabled } from './hooks-disabled.ts';
import { httpUrlNotAllowed } from './http-url-not-allowed.ts';
import { httpVariable } from './http-variable.ts';
import { idleFrontmatterHook } from './idle-frontmatter-hook.ts';
import { ifNeverEvaluated } from './if-never-evaluated.ts';
import { ifOutsideMatcher } from './if-outside-matcher.ts';
import { ifPattern } from './if-pattern.ts';
import { ignoredKey } from './ignored-key.ts';
import { ignoredMatcher } from './ignored-matcher.ts';
import { ignoredOnce } from './ignored-once.ts';
import { invalidHandler } from './invalid-handler.ts';
import { invalidIf } from './invalid-if.ts';
import { invalidManifest } from './invalid-manifest.ts';
import { invalidMatcher } from './invalid-matcher.ts';
import { invalidSetting } from './invalid-setting.ts';
import { invalidStructure } from './invalid-structure.ts';
import { invalidSyntax } from './invalid-syntax.ts';
import { longGuardTimeout } from './long-guard-timeout.ts';
import { matcherTestsInput } from './matcher-tests-input.ts';
import { matcherTooWide } from './matcher-too-wide.ts';
import { mcpMatcher } from './mcp-matcher.ts';
import { misplacedHooks } from './misplaced-hooks.ts';
import { misplacedKey } from './misplaced-key.ts';
import { missingModule } from './missing-module.ts';
import { missingTimeout } from './missing-timeout.ts';
import { needsNewerHost } from './needs-newer-host.ts';
import { permissionRulePreempts } from './permission-rule-preempts.ts';
import { promptAnswer } from './prompt-answer.ts';
import { runtimeChanged } from './runtime-changed.ts';
import { sessionEndBudget } from './session-end-budget.ts';
import { startedInSubfolder } from './started-in-subfolder.ts';
import { timeoutInMilliseconds } from './timeout-in-milliseconds.ts';
import { timeoutTooShort } from './timeout-too-short.ts';
import { unknownEvent } from './unknown-event.ts';
import { unknownMatcherValue } from './unknown-matcher-value.ts';
import { unknownTool } from './unknown-tool.ts';
import { unreadFile } from './unread-file.ts';
import { unsupportedHandlerType } from './unsupported-handler-type.ts';

/** From the file, through the event and the matcher, to the handler. */
export const CONFIG_RULES: readonly LintRule[] = [
  invalidSyntax,
  invalidSetting,
  invalidManifest,
  misplacedHooks,
  invalidStructure,
  invalidHandler,
  emptyHandler,
  unknownEvent,
  duplicateKey,
  unreadFile,
  startedInSubfolder,
  hooksDisabled,
  idleFrontmatterHook,
  missingModule,
  brokenModule,
  runtimeChanged,
  unsupportedHandlerType,
  invalidMatcher,
  matcherTestsInput,
  unknownTool,
  mcpMatcher,
  unknownMatcherValue,
  matcherTooWide,
  ignoredMatcher,
  ifNeverEvaluated,
  invalidIf,
  ifPattern,
  ifOutsideMatcher,
  timeoutInMilliseconds,
  timeoutTooShort,
  missingTimeout,
  longGuardTimeout,
  sessionEndBudget,
  ignoredKey,
  misplacedKey,
  ignoredOnce,
  duplicateHandler,
  permissionRulePreempts,
  httpVariable,
  httpUrlNotAllowed,
  promptAnswer,
  needsNewerHost,
];
