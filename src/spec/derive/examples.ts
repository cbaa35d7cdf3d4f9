import RandExp from 'randexp';
import type { Place } from '../../../runtime/node/place.ts';
import type { Case } from '../../cases/case-schema.ts';
import { exactNames } from '../matchers.ts';

/** A case without its name and expectation. */
export type Situation = Omit<Case, 'name' | 'expect'>;

export const EXAMPLE_PLACE: Place = {
  projectDir: '/home/you/project',
  cwd: '/home/you/project',
  homeDir: '/home/you',
  tempDir: '/tmp',
};

/** A made-up AWS access key. It is split so that secret scanners do not flag this file. */
export const FAKE_SECRET = ['AKIA', 'HOOKWRIGHTCASE22'].join('');

/** A short text that matches a regular expression, if one can be found. */
export function textMatching(pattern: string, flags: string = ''): string | undefined {
  try {
    // Small letters read best, but leaving out the others also empties a class such as [A-Z].
    const texts = [true, false].flatMap((prefersSmall) => {
      const generator = new RandExp(pattern);
      generator.max = 0;
      generator.randInt = (from) => from;
      if (prefersSmall) generator.defaultRange.subtract(32, 96);
      const text = generator.gen();
      return [text, `${text} x`, 'x'];
    });
    return texts.find((candidate) => candidate !== '' && new RegExp(pattern, flags).test(candidate));
  } catch {
    // RandExp throws on a look-behind.
    return undefined;
  }
}

/** A value that a matcher takes. */
export function valueMatching(matcher: string): string | undefined {
  return exactNames(matcher)?.[0] ?? textMatching(matcher.replace(/\.[*+]/g, 'example'));
}

/** A path, from the project, that the first of some globs matches, or an unrelated one. */
export function exampleFile(globs: readonly string[], matches: boolean): string {
  if (!matches) return 'unrelated.file';
  const glob = globs.find((each) => !each.startsWith('!')) ?? '';
  return glob
    .replace(/^\/(?!\/)|\*\*\//g, '')
    .replace(/^~\//, '{home}/')
    .replace(/\[(\w)[^\]]*\]/g, '$1')
    .replace(/(?<=\w)\*+(?!\w)|(?<!\w)\*+(?=\w)/g, '')
    .replace(/\*+/g, 'example')
    .replace(/\?/g, 'x')
    .replace(/\/$/, '/example.txt');
}

/** Empty files with these names. JSON files get `{}`, since Node cannot load a hook beside an empty package.json. */
export function markerFiles(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name.endsWith('.json') ? '{}' : '']));
}

/** A command line that a `runs` pattern matches, but in which the shell never reaches the command. */
export function harmlessUseOf(pattern: string): string {
  return `false && ${pattern.replaceAll('*', 'example')}`;
}

/** Shells run these themselves, so a stub on PATH would not stand in for them. */
const BUILT_IN =
  /^(\.|cd|command|echo|eval|exec|exit|export|false|kill|printf|pwd|read|set|test|true|type|umask|unset|wait)$/;

export const isBuiltIn = (program: string): boolean => BUILT_IN.test(program);

/** The program to stub so that no part of a command really runs: its program if it is a simple command, or else `sh`. */
export function programToStub(command: string): string {
  const [, program] = command.match(/^([\w.+-]+)(?: (?:[\w\s.,:=+@%/-]|\{file\})*)?$/) ?? [];
  // Stubbing the hook's own interpreter or git would break the hook itself.
  const isShared = /^(node|python3?|bash|env|jq|git|cat|mkdir|rm|date|sleep|tail|uv|poetry)$/.test(program ?? '');
  return program && !isBuiltIn(program) && !isShared && !command.includes('\n') ? program : 'sh';
}

export function stubFor(command: string, answer: { exit?: number; stdout?: string } = {}): Pick<Case, 'stubs'> {
  return { stubs: { [programToStub(command)]: answer } };
}

/** A situation in which a payload field has this value. */
export function withField(path: string, value: string): Situation {
  const shorthand = {
    'tool_input.command': 'bash',
    'tool_input.file_path': 'write',
    'tool_input.content': 'content',
    prompt: 'prompt',
  }[path];
  if (shorthand) return { [shorthand]: value };
  return {
    payload: path.split('.').reduceRight<object>((inner, key) => ({ [key]: inner }), value as never) as Case['payload'],
  };
}

/** A repository in which this branch is checked out. */
export function onBranch(name: string): Situation {
  return name === 'main' ? { git: true } : { git: true, changes: { '.git/HEAD': `ref: refs/heads/${name}` } };
}
