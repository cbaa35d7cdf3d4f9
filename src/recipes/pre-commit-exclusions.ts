// A hook that was not made for one repository reads pre-commit's exclusions each time that it runs.
import { FILE } from '../spec/placeholders.ts';
import type { SpecRule } from '../spec/schema.ts';
import { shellWord } from '../support/shell-quote.ts';
import type { KnownTool } from './toolchains.ts';

const CONFIG = '.pre-commit-config.yaml';

/**
 * Prints each pattern that leaves the file out: at the top of the configuration, or in the hook of one of the tools.
 * The patterns are Python's, which has no YAML parser. A hook's `files` that names endings says nothing of other tools.
 */
const PROGRAM = String.raw`import json, os, re, sys
_, config, tools, file = sys.argv
path = os.path.relpath(os.path.realpath(file)).replace(os.sep, "/")
for part in re.split(r"(?m)^(?= *- +(?:id|repo):|\w)", open(config, encoding="utf-8-sig").read()):
  is_hook = re.match(r" *- +id:.*(%s)" % tools, part)
  for indent, key, value in re.findall(r"(?m)^( *)(exclude|files): *(?:&\S+ )?(.*(?:\n\1 .*)*)", part):
    text = re.sub(r"^[|>].*|\s#.*", "", value).strip()
    pattern = json.loads(text) if text[:1] == '"' else text.strip("'")
    counts = not indent or is_hook and (key == "exclude" or "\\." not in pattern)
    if counts and pattern and bool(re.search(pattern, path)) == (key == "exclude"): print(pattern)`;

/** A first rule that does nothing for such a file, and so keeps the later rules from it. */
export function unlessPreCommitExcludes(known: readonly KnownTool[]): SpecRule {
  const names = known.map(({ tool }) => tool.name.replace(/\w+fmt$/, 'fmt'));
  const words = [PROGRAM, CONFIG, [...new Set(names)].join('|')].map(shellWord).join(' ');
  return {
    at: 'PostToolUse',
    when: { projectHas: [CONFIG], prints: `python3 -I -c ${words} ${FILE}` },
    do: { run: 'true' },
  };
}
