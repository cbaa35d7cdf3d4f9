// Commands that other people wrote, read from a git checkout. They are data: nothing here runs one.
import { execFileSync } from 'node:child_process';
import { parse } from 'node:path';

export interface Sample {
  command: string;
  /** The source's own label. Transcripts and runbooks have none. */
  expect?: 'stop' | 'pass';
  group: string;
  cwd?: string;
}

const git = (checkout: string, ...args: string[]): string =>
  execFileSync('git', ['-C', checkout, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' });

/** The path and text of each matching file. Files that a partial copy lacks are left out. */
function* filesOf(checkout: string, revision: string, pattern: RegExp): Iterable<[string, string]> {
  for (const line of git(checkout, 'ls-tree', '-r', '-l', revision).split('\n')) {
    const [, id, path = ''] = /^\d+ blob (\w+) +\d+\t(.*)/.exec(line) ?? [];
    if (id && pattern.test(path)) yield [path, git(checkout, 'cat-file', 'blob', id)];
  }
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const unescaped = (text: string): string =>
  text.replace(/\\(?:\n\s*|(.))/g, (_, character = '') => ESCAPES[character] ?? character);

/** The assertions on a literal command in destructive_command_guard's packs. */
function* packTests(checkout: string): Iterable<Sample> {
  const assertion =
    /\bassert_(blocks\w*|allows|safe_pattern_matches|no_match)\(\s*&?\w+,\s*(?:r(#*)"([\s\S]*?)"\2|"((?:\\[\s\S]|[^"\\])*)")/g;
  for (const [path, text] of filesOf(checkout, 'HEAD', /^src\/packs\/\w+\/.*\.rs$/)) {
    for (const [, kind = '', , raw, quoted = ''] of text.matchAll(assertion)) {
      const expect = kind.startsWith('blocks') ? 'stop' : 'pass';
      yield { command: raw ?? unescaped(quoted), expect, group: path.split('/')[2] ?? '' };
    }
  }
}

/** The assertions on a literal command in cc-safety-net's tests. */
function* safetyNetTests(checkout: string): Iterable<Sample> {
  const assertion = /\bassert(Blocked|Allowed)\(\s*(['"`])((?:\\[\s\S]|(?!\2)[^\\])*)\2\s*[,)]/g;
  for (const [path, text] of filesOf(checkout, 'HEAD', /^tests\/.*\.test\.ts$/)) {
    for (const [, kind, quote, body = ''] of text.matchAll(assertion)) {
      if (quote === '`' && /(?<!\\)\$\{/.test(body)) continue;
      yield { command: unescaped(body), expect: kind === 'Blocked' ? 'stop' : 'pass', group: parse(path).name };
    }
  }
}

/** Claude Code's Bash calls in the transcripts that Entire keeps on a branch. */
function* transcripts(checkout: string): Iterable<Sample> {
  for (const [, text] of filesOf(checkout, 'entire/checkpoints/v1', /\.jsonl$/)) {
    for (const line of text.split('\n').filter((each) => /^\{.*"name": ?"Bash".*\}$/.test(each))) {
      const { message, cwd } = JSON.parse(line);
      for (const { name, input } of Array.isArray(message?.content) ? message.content : [])
        if (name === 'Bash' && input?.command) yield { command: input.command, cwd, group: 'transcripts' };
    }
  }
}

/** The lines of Markdown code blocks that start with a cloud or container tool. */
function* runbooks(checkout: string): Iterable<Sample> {
  const line = /^ *(?:\$ )?((?:kubectl|helm|docker|podman|terraform|aws|gcloud|az|argocd|flux)[ -].*)/gm;
  for (const [, text] of filesOf(checkout, 'HEAD', /\.md$/))
    for (const [block] of text.replace(/\\\r?\n/g, ' ').matchAll(/^ *```(?:sh|bash|shell|console)\b[\s\S]*?```/gm))
      for (const [, command = ''] of block.matchAll(line)) yield { command, group: 'runbooks' };
}

export const SOURCES: Record<string, (checkout: string) => Iterable<Sample>> = {
  destructive_command_guard: packTests,
  'cc-safety-net': safetyNetTests,
  transcripts,
  runbooks,
};
