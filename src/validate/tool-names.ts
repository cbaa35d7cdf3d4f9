// Which names can be a tool's, for matchers and `if` rules.
import { CONTRACT_VERSION } from '../claude/contract/limits.ts';
import { BUILTIN_TOOLS, TOOL_ALIASES } from '../claude/contract/tools.ts';
import { closest } from '../support/closest.ts';

export const TOOL_NAMES: readonly string[] = [...BUILTIN_TOOLS, ...Object.keys(TOOL_ALIASES)];

/** Tools of older hosts, tools of other agents, and common guesses, by the tool that does the job here. */
const STAND_INS: readonly (readonly [tool: string, names: RegExp])[] = [
  ['Bash', /^(bash(tool|command|output)|(run|exec(ute)?)?(shell|terminal)?(command|cmd)?|sh|git|ls|delete(file)?|rm)$/],
  ['Edit', /^(multiedit|fileedit|editfile|edittool|update(file)?|modify|replace|strreplace\w*|applypatch|patch)$/],
  ['Write', /^(filewrite|writefile|writetool|create(file)?|save(file)?)$/],
  ['Read', /^(fileread|readfile|readtool|notebookread|view|open)$/],
  ['Grep', /^(search|grepsearch)$/],
  ['WebFetch', /^(fetch|web|browser)$/],
  ['Agent', /^(subagent|spawnagent|(task|agent)output(tool)?)$/],
  ['Skill', /^slashcommand$/],
  ['TodoWrite', /^todo(read)?$/],
];

export interface NameFault {
  /** Follows the name in a sentence, and ends with what to write. */
  words: string;
  meant?: string;
  /** `spelling`: only case or separators differ. `foreign`: not a tool here. `unknown`: perhaps a newer one. */
  kind: 'spelling' | 'foreign' | 'unknown';
}

export const folded = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

export const isMcpTool = (name: string): boolean => /^mcp__.+?__./.test(name);

/** What is wrong with a name that is meant to be a built-in tool's. */
export function toolNameFault(name: string): NameFault | undefined {
  if (TOOL_NAMES.includes(name)) return undefined;
  const same = TOOL_NAMES.find((tool) => folded(tool) === folded(name));
  if (same) return { kind: 'spelling', meant: same, words: `is not how the tool is spelt. Write ${same}.` };
  const meant = STAND_INS.find(([, names]) => names.test(folded(name)))?.[0];
  if (meant) return { kind: 'foreign', meant, words: `is no tool of Claude Code. The one for that job is ${meant}.` };
  const near = closest(name, TOOL_NAMES);
  const hint = near ? ` Did you mean ${near}?` : ' Name a tool, such as Bash, Edit or Write.';
  if (!/^[A-Z][A-Za-z]+$/.test(name)) return { kind: 'foreign', meant: near, words: `is no tool's name.${hint}` };
  return { kind: 'unknown', meant: near, words: `is no tool, unless it is newer than ${CONTRACT_VERSION}.${hint}` };
}
