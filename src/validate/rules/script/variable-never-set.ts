import { type AnalysedHook, wordsOf } from '../../../analysis/analyse-handlers.ts';
import { dependsOn, hasUnclearAnswer, needsMatchOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { narrow } from '../../../analysis/source-positions.ts';
import { isPayloadTag } from '../../../analysis/values.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import type { Problem } from '../../rule.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** Names for parts of the payload, by the field that holds that part. */
const FIELDS: [names: RegExp, field: string][] = [
  [
    /^(TOOL_?)?((INPUT|ARGS?|PARAMS?)_)?((EDITED|MODIFIED|CHANGED|TARGET|CURRENT)_)?(FILE(_?(PATHS?|NAME)|S)?)$|^TOOL_(INPUT_)?PATH$/,
    'tool_input.file_path',
  ],
  [/^(TOOL_?)?((INPUT|ARGS?|PARAMS?)_)?(BASH_|SHELL_)?(COMMAND|CMD)$/, 'tool_input.command'],
  [/^TOOL(_?NAME)?$/, 'tool_name'],
  [/^TOOL_?(OUTPUT|RESULT|RESPONSE|EXIT|STD(OUT|ERR))/, 'tool_response'],
  [/^TOOL_?(INPUT|ARG|PARAM|CALL|USE|DATA)|^ARGUMENTS$|^(FILE_|NEW_)?CONTENT$/, 'tool_input'],
  [/^(USER_)?PROMPT(_TEXT)?$|^USER_(INPUT|MESSAGE)$/, 'prompt'],
  [/^NOTIFICATION(_MESSAGE)?$|^MESSAGE$/, 'message'],
  [/^EVENT(_NAME|_TYPE)?$/, 'hook_event_name'],
  [/^STOP_HOOK_ACTIVE$/, 'stop_hook_active'],
  [/^SESSION_ID$/, 'session_id'],
  [/^TRANSCRIPT(_PATH)?$/, 'transcript_path'],
  [/^(INPUT|PAYLOAD|EVENT_DATA|DATA|STDIN)(_JSON)?$/, ''],
];
const PREFIX = /^(CLAUDE_(CODE_)?|CC_)?(HOOK_)?/;
const TEMPLATE =
  /\$\{(tool_(input|name|response)\b|(tool|toolInput|input|file|event|hook)\.[a-z])[^}]*\}|\{\{ ?(tool|file|command|prompt|input)[\w.]* ?\}\}/;

const fieldFor = (name: string): string | undefined =>
  FIELDS.find(([names]) => names.test(name.toUpperCase().replace(PREFIX, '')))?.[1];

const advice = (field: string): string => `Read ${field ? `${field} from the JSON` : 'the JSON'} on stdin.`;

const SETTING =
  /SKIP|ALLOW|ABLE|DEBUG|STRICT|BYPASS|FORCE|MODE|ENV|LEVEL|POLICY|REMOTE|EFFORT|OPTION|ENTRYPOINT|FREEZE|LOCK|ONLY/;

/** Whether a guard that never reads stdin judges a variable that sounds like Claude Code's, and not like a switch. */
function standsForPayload(hook: AnalysedHook, name: string): boolean {
  const isJudged = refusalsOf(hook).some((one) => needsMatchOn(one, (tag) => tag === `env.${name}`));
  return isJudged && hook.facts.payloadReads.length === 0 && /^(CLAUDE|TOOL|HOOK)_/.test(name) && !SETTING.test(name);
}

/** A variable as an argument, which no shell is there to fill in. */
function* literalVariables(hook: AnalysedHook): Iterable<Problem> {
  for (const { text, at } of wordsOf(hook).slice(1)) {
    const field = fieldFor(/^\$\{?(\w+)\}?$/.exec(text)?.[1] ?? '');
    if (field !== undefined)
      yield { at, message: `Claude Code never fills in ${text}. ${advice(field)}`, severity: 'warning' };
  }
}

function* templates(hook: AnalysedHook): Iterable<Problem> {
  for (const { text, at } of wordsOf(hook)) {
    const [written] =
      /(node|python3?) +-[ec] /.test(text) || (hook.handler.args && /\s/.test(text)) ? [] : (TEMPLATE.exec(text) ?? []);
    if (written && written !== '${tool_name}' && written !== '${tool_input}') {
      const message = `Claude Code never fills in ${written} in a command. ${advice('')}`;
      yield { at: narrow(at, written), message, severity: 'warning' };
    }
  }
}

export const variableNeverSet = scriptRule({
  id: 'variable-never-set',
  severity: 'error',
  summary: 'A hook looks for its input in a variable that Claude Code never sets.',
  explanation:
    '`$CLAUDE_TOOL_INPUT`, `$CLAUDE_FILE_PATH`, `$TOOL_NAME` and their like are always empty. The event comes as JSON on stdin, and nowhere else. Variables that the script or the settings define, and a variable that only stands in for stdin, are left alone.',
  bad: shellGuard(shellScript().replace('$(jq -r .tool_input.command)', '$CLAUDE_TOOL_INPUT')),
  *judge(hook) {
    yield* [...templates(hook), ...literalVariables(hook)];
    const { variables, alternatives, payloadReads, commands, launches, ranUnknownCode, setsAnyVariable } = hook.facts;
    const maySetThem = ranUnknownCode && commands.some(({ name }) => /^(source|eval)$/.test(name));
    const isAssignedSomewhere = (name: string, here: string): boolean =>
      [here, ...launches.map(({ script }) => script?.text ?? '')].some((text) => text.includes(`${name}=`));
    const refusals = refusalsOf(hook);
    for (const { at, name, hasDefault } of firstOfEach(variables, (read) => read.name)) {
      const tag = `env.${name}`;
      const listed = fieldFor(name);
      const field = listed ?? (standsForPayload(hook, name) ? '' : undefined);
      const soundsOfficial = /^(CLAUDE_|TOOL_)/.test(name);
      const standsIn =
        alternatives.some((tags) => tags.includes(tag) && tags.some(isPayloadTag)) ||
        payloadReads.some((read) => dependsOn(read, tag));
      if (
        field === undefined ||
        name === 'CLAUDE_CODE_SESSION_ID' ||
        standsIn ||
        ((maySetThem || setsAnyVariable) && (!name.startsWith('CLAUDE_') || isAssignedSomewhere(name, at.in.text)))
      )
        continue;
      const decides = hook.facts.tests.some(({ from }) => from.includes(tag));
      const isAside =
        hasDefault && !decides && (payloadReads.length > 0 || !isToolEvent(hook.event) || field === 'session_id');
      if (!soundsOfficial && (isAside || (payloadReads.length > 0 && !decides))) continue;
      const isBlind =
        payloadReads.length === 0 &&
        !hasUnclearAnswer(hook) &&
        refusals.length > 0 &&
        refusals.every((one) => needsMatchOn(one, (source) => source === tag));
      const message = `Claude Code never sets the variable ${name}, so it is always empty. ${advice(field)}`;
      yield {
        at,
        message,
        severity: isAside ? 'info' : isBlind && soundsOfficial && listed !== undefined ? 'error' : 'warning',
      };
    }
  },
});
