import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import { readText } from '../../support/read-text.ts';
import { type Ending, nonEmpty } from './effect.ts';
import { cwdOf, environmentOf, type HandlerStart } from './launch.ts';
import { wordsOf } from './launch-faults.ts';

const MAX_SCRIPT_BYTES = 100_000;
const VARIABLE = /(?:\$\{?|env\.|(?:environ(?:\.get)?|getenv|env)[[(]["'])([A-Z_]+)/g;
const INVENTED_VARIABLE =
  /^(?:CLAUDE_(?:TOOL|FILE|HOOK|USER_PROMPT|PROMPT|COMMAND|BASH)|TOOL_(?:INPUT|NAME|OUTPUT|RES))/;
const READS_STDIN = /stdin|readFileSync\(0|\bjq\b|\bcat\s*(?:[)`|>]|$)|\bread\s|\binput\(|\bsource\s|^\s*\.\s/im;
const READS_ALL_STDIN = /^\w+="?\$\(\s*(?:cat|jq(?: -[a-mo-z]+)* (?:'[^']*'|"[^"]*"|\.[\w.]*))\s*\)/gm;
const RIGHT_FIELDS = {
  tool_result: 'tool_response',
  tool_output: 'tool_response',
  toolInput: 'tool_input',
  toolName: 'tool_name',
  user_prompt: 'prompt',
};

function scriptText(file: string): string {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_SCRIPT_BYTES ? readText(file).replace(/^\s*(?:#|\/\/).*$/gm, '') : '';
  } catch {
    return '';
  }
}

const readsField = (code: string, field: string): boolean => new RegExp(`[."']${field}\\b`).test(code);

/** Why a hook may have said nothing, from a glance at its command line and scripts. */
export function silenceCauses(handler: CommandHandler, ending: Ending, launch: HandlerStart): string[] {
  const env = environmentOf(launch);
  const words = wordsOf(handler, env);
  const code = [handler.command, ...words.map((word) => scriptText(resolve(cwdOf(launch), word)))].join('\n');
  const readsStdin = READS_STDIN.test(code);
  const unset = [...code.matchAll(VARIABLE)]
    .map(([, name = '']) => name)
    .find((name) => INVENTED_VARIABLE.test(name) && env[name] === undefined && !new RegExp(`\\b${name}=`).test(code));
  const wrong = Object.entries(RIGHT_FIELDS).find(
    ([field, right]) => right in launch.payload && readsField(code, field) && !code.includes(right),
  );
  const lastIsScript = scriptText(resolve(cwdOf(launch), words.at(-1) ?? '')) !== '';
  return nonEmpty(
    unset && !readsStdin && `It reads $${unset}, which Claude Code never sets. Read the JSON payload from stdin.`,
    wrong && `It reads ${wrong[0]}, which the payload does not have. The field is ${wrong[1]}.`,
    !readsStdin &&
      lastIsScript &&
      /^\w+="?\$\{?1\b|(?:loads|parse)\((?:sys|process)\.argv/m.test(code) &&
      'It expects an argument, and gets none. Read the JSON payload from stdin.',
    (code.match(READS_ALL_STDIN)?.length ?? 0) > 1 &&
      'It reads stdin twice, and the second read gets nothing. Read it once into a variable.',
    ending.exitCode === 1 &&
      !ending.stderr.trim() &&
      /^\s*set -\w*e/m.test(code) &&
      'Under set -e, a command such as a grep that finds nothing ends the script before it decides. Put such a command in an if.',
  );
}
