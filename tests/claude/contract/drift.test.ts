// Each test fails when the pinned SDK's types and the contract part ways.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOOK_EVENTS, LEGACY_TOOL_NAME_ALIASES } from '@anthropic-ai/claude-agent-sdk';
import { describe, expect, test } from 'vitest';
import { EVENT_NAMES, EVENTS, payloadFields } from '../../../src/claude/contract/events.ts';
import { HANDLER_TYPES, HANDLERS } from '../../../src/claude/contract/handlers.ts';
import { CONTRACT_VERSION } from '../../../src/claude/contract/limits.ts';
import { PERMISSION_ANSWER, specificOutputType, TOP_LEVEL_OUTPUT } from '../../../src/claude/contract/output.ts';
import { payloadOf, SAMPLES } from '../../../src/claude/contract/samples.ts';
import { REQUIRED_INPUT, TOOL_ALIASES } from '../../../src/claude/contract/tools.ts';
import { ROOT } from '../../support/sandbox.ts';
import { byTag, fieldOf, fieldsOf, itemOf, typeNamed, variantsOf } from './sdk-types.ts';

const sorted = (items) => [...items].sort();
const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
const kindsOf = (type) => mapValues(fieldsOf(type), ({ kind }) => kind);
const inOrder = (types) => mapValues(types, (type) => (typeof type === 'string' ? type : sorted(type)));
const requiredOf = (type) => Object.keys(fieldsOf(type)).filter((name) => fieldsOf(type)[name].required);

const inputs = byTag(typeNamed('sdk', 'HookInput'), 'hook_event_name');
const output = typeNamed('sdk', 'SyncHookJSONOutput');
const specifics = byTag(fieldOf(output, 'hookSpecificOutput'), 'hookEventName');
const group = itemOf(itemOf(fieldOf(typeNamed('sdk', 'Settings'), 'hooks')));
const handlers = byTag(itemOf(fieldOf(group, 'hooks')), 'type');

test('the contract is that of the pinned host', () => {
  const { version } = JSON.parse(
    readFileSync(join(ROOT, 'node_modules/@anthropic-ai/claude-code/package.json'), 'utf8'),
  );
  expect(CONTRACT_VERSION).toBe(version);
});

test('events, handler types and old tool names', () => {
  expect(sorted(EVENT_NAMES)).toEqual(sorted(HOOK_EVENTS));
  expect(sorted(EVENT_NAMES)).toEqual(sorted(Object.keys(inputs)));
  expect(sorted(HANDLER_TYPES)).toEqual(sorted(Object.keys(handlers)));
  expect(TOOL_ALIASES).toEqual({ ...LEGACY_TOOL_NAME_ALIASES });
});

test.each(HANDLER_TYPES)('the keys of a %s handler', (type) => {
  const { required, optional } = HANDLERS[type];
  expect(sorted(required)).toEqual(sorted(requiredOf(handlers[type])));
  expect(sorted([...required, ...optional])).toEqual(sorted(Object.keys(fieldsOf(handlers[type]))));
  // These two are Copilot CLI's.
  const { bash, powershell, ...fields } = fieldsOf(byTag(typeNamed('handlers', 'Handler'), 'type')[type]);
  expect(fields).toEqual(fieldsOf(handlers[type]));
});

test('the output keys that all events share, and those of a permission answer', () => {
  expect(inOrder(TOP_LEVEL_OUTPUT)).toEqual(kindsOf(output));
  const answers = variantsOf(fieldOf(specifics.PermissionRequest, 'decision')).map(kindsOf);
  const behavior = sorted(answers.flatMap((answer) => answer.behavior));
  expect(inOrder(PERMISSION_ANSWER)).toEqual({ ...Object.assign({}, ...answers), behavior });
});

describe.each(EVENT_NAMES)('%s', (event) => {
  const theirs = fieldsOf(inputs[event]);

  test('payload fields', () => {
    // Claude Code sends scratchpad_dir, which the SDK does not type.
    expect(sorted(payloadFields(event))).toEqual(sorted([...Object.keys(theirs), 'scratchpad_dir']));
    const ours = {
      ...fieldsOf(typeNamed('payloads', 'BasePayload')),
      ...fieldsOf(fieldOf(typeNamed('payloads', 'EventFields'), event)),
      hook_event_name: { kind: [event], required: true },
    };
    // The SDK leaves tool_input untyped, and a hook should be ready for an error that is new.
    const refined = {
      ...(theirs.tool_input && { tool_input: ours.tool_input }),
      ...(theirs.error && { error: ours.error }),
    };
    expect(ours).toEqual({ ...theirs, ...refined });
  });

  test('matcher values', () => {
    const { matcher } = EVENTS[event];
    const kind = matcher && theirs[matcher.field].kind;
    if (Array.isArray(kind)) expect(sorted(matcher.values)).toEqual(kind);
    else expect([undefined, 'string']).toContain(kind);
  });

  test('output keys', () => {
    const { outputKeys } = EVENTS[event];
    const types = outputKeys?.map((key) => [key, specificOutputType(event, key)]);
    const ours = types && inOrder({ hookEventName: [event], ...Object.fromEntries(types) });
    expect(ours).toEqual(specifics[event] && kindsOf(specifics[event]));
  });
});

test.each([...SAMPLES])('the sample %s is complete, and invents nothing', (_, scenario) => {
  const payload = Object.keys(payloadOf(scenario));
  expect(payload).toEqual(expect.arrayContaining(requiredOf(inputs[scenario.event])));
  expect(Object.keys(fieldsOf(inputs[scenario.event]))).toEqual(expect.arrayContaining(payload));
});

const SDK_NAMES = { PowerShell: 'Bash', Read: 'FileRead', Write: 'FileWrite', Edit: 'FileEdit' };

test.each(Object.keys(REQUIRED_INPUT))('the input and result of %s', (tool) => {
  const name = SDK_NAMES[tool] ?? tool;
  const input = typeNamed('tools', `${name}Input`);
  const known = Object.keys(fieldsOf(input));
  const { tool_input, tool_response } = payloadOf(SAMPLES.get(`PostToolUse.${tool}`));
  expect(sorted(REQUIRED_INPUT[tool])).toEqual(sorted(requiredOf(input)));
  expect(known).toEqual(
    expect.arrayContaining(Object.keys(fieldsOf(fieldOf(typeNamed('toolInputs', 'ToolInputs'), tool)))),
  );
  expect(Object.keys(tool_input)).toEqual(expect.arrayContaining(REQUIRED_INPUT[tool]));
  const [result] = variantsOf(typeNamed('tools', `${name}Output`));
  expect(Object.keys(tool_response)).toEqual(expect.arrayContaining(requiredOf(result)));
  expect(Object.keys(fieldsOf(result))).toEqual(expect.arrayContaining(Object.keys(tool_response)));
});
