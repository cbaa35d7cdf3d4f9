import type { LintRule } from '../../rule.ts';
import { allowOverridden } from './allow-overridden.ts';
import { allowsEverything } from './allows-everything.ts';
import { asyncGuard } from './async-guard.ts';
import { bashSyntaxInSh } from './bash-syntax-in-sh.ts';
import { commandLineInExecForm } from './command-line-in-exec-form.ts';
import { comparisonNeverTrue } from './comparison-never-true.ts';
import { competingRewrites } from './competing-rewrites.ts';
import { contextTooLong } from './context-too-long.ts';
import { crlfLineEnds } from './crlf-line-ends.ts';
import { envFileNotAvailable } from './env-file-not-available.ts';
import { eventCannotBlock } from './event-cannot-block.ts';
import { exitOneDoesNotBlock } from './exit-1-does-not-block.ts';
import { exitCodeHidden } from './exit-code-hidden.ts';
import { exitContradictsDecision } from './exit-contradicts-decision.ts';
import { haltDoesNotBlock } from './halt-does-not-block.ts';
import { hookEventName } from './hook-event-name.ts';
import { invalidOutputValue } from './invalid-output-value.ts';
import { jsonNotOnStdout } from './json-not-on-stdout.ts';
import { longInlineCommand } from './long-inline-command.ts';
import { messageNotForClaude } from './message-not-for-claude.ts';
import { misplacedOutputKey } from './misplaced-output-key.ts';
import { moduleTypeMismatch } from './module-type-mismatch.ts';
import { outputIsNotJson } from './output-is-not-json.ts';
import { packageNotInstalled } from './package-not-installed.ts';
import { packageRunner } from './package-runner.ts';
import { partialUpdatedInput } from './partial-updated-input.ts';
import { payloadLogged } from './payload-logged.ts';
import { payloadNotThere } from './payload-not-there.ts';
import { placeholderNotAvailable } from './placeholder-not-available.ts';
import { placeholderNotExpanded } from './placeholder-not-expanded.ts';
import { platformSpecificFlag } from './platform-specific-flag.ts';
import { programNotFound } from './program-not-found.ts';
import { reasonNotOnStderr } from './reason-not-on-stderr.ts';
import { refusalNeverReached } from './refusal-never-reached.ts';
import { refusalWithoutExit } from './refusal-without-exit.ts';
import { regexDoesNotMatch } from './regex-does-not-match.ts';
import { relativeScriptPath } from './relative-script-path.ts';
import { rewriteEscapesGuard } from './rewrite-escapes-guard.ts';
import { runsADownload } from './runs-a-download.ts';
import { sameScriptTwice } from './same-script-twice.ts';
import { scriptNotExecutable } from './script-not-executable.ts';
import { scriptNotFound } from './script-not-found.ts';
import { scriptNotRead } from './script-not-read.ts';
import { setEEndsEarly } from './set-e-ends-early.ts';
import { sleepsPastTimeout } from './sleeps-past-timeout.ts';
import { stdoutDropped } from './stdout-dropped.ts';
import { stopLoop } from './stop-loop.ts';
import { streamOpenedByName } from './stream-opened-by-name.ts';
import { syntaxError } from './syntax-error.ts';
import { textAroundJson } from './text-around-json.ts';
import { undefinedName } from './undefined-name.ts';
import { unknownOutputKey } from './unknown-output-key.ts';
import { unknownPayloadField } from './unknown-payload-field.ts';
import { unquotedPlaceholder } from './unquoted-placeholder.ts';
import { unusableShebang } from './unusable-shebang.ts';
import { variableNeverSet } from './variable-never-set.ts';
import { wrongInterpreter } from './wrong-interpreter.ts';

/** The rules about command lines and scripts, by the heading that the reference gives them. */
export const SCRIPT_RULES: Readonly<Record<string, readonly LintRule[]>> = {
  'Finding the script': [
    scriptNotFound,
    relativeScriptPath,
    unquotedPlaceholder,
    placeholderNotExpanded,
    placeholderNotAvailable,
    commandLineInExecForm,
  ],
  'Running the script': [
    scriptNotExecutable,
    crlfLineEnds,
    unusableShebang,
    wrongInterpreter,
    programNotFound,
    packageNotInstalled,
    bashSyntaxInSh,
    moduleTypeMismatch,
    syntaxError,
    undefinedName,
    regexDoesNotMatch,
    setEEndsEarly,
    platformSpecificFlag,
    streamOpenedByName,
  ],
  'The answer': [
    exitOneDoesNotBlock,
    refusalWithoutExit,
    refusalNeverReached,
    exitCodeHidden,
    reasonNotOnStderr,
    misplacedOutputKey,
    hookEventName,
    unknownOutputKey,
    invalidOutputValue,
    outputIsNotJson,
    textAroundJson,
    jsonNotOnStdout,
    stdoutDropped,
    messageNotForClaude,
    eventCannotBlock,
    haltDoesNotBlock,
    asyncGuard,
    allowsEverything,
    partialUpdatedInput,
    exitContradictsDecision,
    contextTooLong,
    stopLoop,
  ],
  'The input': [variableNeverSet, payloadNotThere, unknownPayloadField, comparisonNeverTrue, envFileNotAvailable],
  'Several hooks': [sameScriptTwice, competingRewrites, rewriteEscapesGuard, allowOverridden],
  Habits: [packageRunner, sleepsPastTimeout, longInlineCommand, runsADownload, payloadLogged, scriptNotRead],
};
