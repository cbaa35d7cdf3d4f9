// Guards for the script rules' examples. Each is meant to block commands that mention "deploy".
import { isEventName, isToolEvent } from '../../../../claude/contract/events.ts';
import type { EventName } from '../../../../claude/contract/payloads.ts';
import { settingsWith } from '../../../examples.ts';
import type { FileTree } from '../../../rule.ts';

export const SHELL_FILE = '.claude/hooks/guard.sh';
export const PYTHON_FILE = '.claude/hooks/guard.py';
const NODE_FILE = '.claude/hooks/guard.cjs';

/** A path in the project, as a command line names it. */
export const anchored = (file: string): string => `"$CLAUDE_PROJECT_DIR/${file}"`;

export const lines = (...all: string[]): string => `${all.join('\n')}\n`;

export function withCommand(command: string, more: object = {}, event: EventName = 'PreToolUse'): FileTree {
  return settingsWith(event, { command, ...more }, isEventName(event) && isToolEvent(event) ? 'Bash' : undefined);
}

export const SHELL_BLOCK = ['echo "Blocked: no deploys." >&2', 'exit 2'];

export function shellScript(action: string[] = SHELL_BLOCK, test: string = '[[ $command == *deploy* ]]'): string {
  const body = action.map((line) => `  ${line}`);
  return lines('#!/bin/bash', 'command=$(jq -r .tool_input.command)', `if ${test}; then`, ...body, 'fi');
}

export function shellGuard(script: string = shellScript(), more?: object, event?: EventName): FileTree {
  return { ...withCommand(anchored(SHELL_FILE), more, event), [SHELL_FILE]: script };
}

export const PYTHON_BLOCK = ['print("Blocked: no deploys.", file=sys.stderr)', 'sys.exit(2)'];

export function pythonScript(
  action: string[] = PYTHON_BLOCK,
  subject: string = 'data["tool_input"]["command"]',
): string {
  const body = action.map((line) => `    ${line}`);
  return lines('import json, sys', 'data = json.load(sys.stdin)', `if "deploy" in ${subject}:`, ...body);
}

export function pythonGuard(script: string = pythonScript(), more?: object, event?: EventName): FileTree {
  return { ...withCommand(`python3 ${anchored(PYTHON_FILE)}`, more, event), [PYTHON_FILE]: script };
}

export const NODE_SCRIPT = lines(
  "const data = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));",
  "if (data.tool_input.command.includes('deploy')) {",
  "  console.error('Blocked: no deploys.');",
  '  process.exit(2);',
  '}',
);

export function nodeGuard(script: string = NODE_SCRIPT, file: string = NODE_FILE): FileTree {
  return { ...withCommand(`node ${anchored(file)}`), [file]: script };
}

export const DENIAL = {
  hookEventName: 'PreToolUse',
  permissionDecision: 'deny',
  permissionDecisionReason: 'No deploys.',
};

export const echoed = (answer: object): string => `echo '${JSON.stringify(answer)}'`;

/** A shell guard that answers with JSON. */
export const answering = (answer: object, event?: EventName): FileTree =>
  shellGuard(shellScript([echoed(answer)]), {}, event);

export const DENYING_GUARD = answering({ hookSpecificOutput: DENIAL });
