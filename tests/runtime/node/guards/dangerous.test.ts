import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dangerous, runs, writes } from '../../../../runtime/node/entries/shell.ts';
import { commandTable, PLACE, placeAt, shellCall } from '../../../support/commands.ts';

function verdict(command: string, place = PLACE, allow: string[] = [], tool = 'Bash') {
  const call = shellCall(command, tool);
  if (dangerous(call, place, 'never', allow)) return 'deny';
  return dangerous(call, place, 'risky', allow) ? 'ask' : 'pass';
}

const ROWS = ['core', 'variants', 'fresh', 'latest', 'field', 'domains'].flatMap((name) =>
  commandTable<{ expect: string; tool?: string }>(`dangerous-${name}`),
);

test.each([
  ['in the home', PLACE],
  ['beside the home under /tmp', placeAt("/tmp/it's (a) box/project", "/tmp/it's (a) box/home")],
  ['right in /tmp', placeAt('/tmp/app', '/root')],
  ['on macOS', placeAt('/Users/dev/code/app', '/Users/dev', '/var/folders/ab/T')],
])('every labelled command gets its verdict with the project %s', (_, place) => {
  const wrong = ROWS.filter((row) => {
    const got = verdict(row.command, place, [], row.tool);
    return row.expect === 'stop' ? got === 'pass' : got !== row.expect;
  });
  expect(wrong).toEqual([]);
});

test('the message quotes the command, names the loss and says what to do instead', () => {
  expect(dangerous(shellCall('ls && sudo rm -rf ~'), PLACE, 'never')).toBe(
    '`sudo rm -rf ~` would delete the home folder (/home/dev). ' +
      'Delete only the files you mean, by name, inside the project or a temporary folder.',
  );
});

test('any tool with a command is judged, and other input is not', () => {
  for (const tool of ['Monitor', 'Shell']) expect(verdict('rm -rf ~', PLACE, [], tool)).toBe('deny');
  expect(dangerous({ tool_name: 'Write', tool_input: { content: 'rm -rf ~' } }, PLACE, 'never')).toBeUndefined();
});

describe('the place', () => {
  test('relative paths start where Claude is', () => {
    expect(verdict('rm -rf *', { ...PLACE, cwd: `${PLACE.projectDir}/dist` })).toBe('pass');
    expect(verdict('rm -rf *', { ...PLACE, cwd: PLACE.homeDir })).toBe('deny');
    expect(verdict('rm -rf *', { ...PLACE, cwd: '/tmp/scratch' })).toBe('pass');
    expect(verdict('rm -rf *', { ...PLACE, cwd: '' })).toBe('deny');
  });

  test('a link is followed only when the path goes through it', () => {
    const place = { ...PLACE, realPath: (path: string) => path.replace(/.*\/link/, PLACE.homeDir) };
    expect(['link', 'link/', 'link/*'].map((path) => verdict(`rm -rf ${path}`, place))).toEqual([
      'pass',
      'deny',
      'deny',
    ]);
  });

  test('a work tree elsewhere is a workplace too', () => {
    const place = { ...PLACE, cwd: '/srv/tree', workTreeOf: () => '/srv/tree' };
    expect(['dist', '.', '.git'].map((path) => verdict(`rm -rf ${path}`, place))).toEqual(['pass', 'ask', 'deny']);
  });

  test('Windows paths, in each spelling', () => {
    const place = placeAt('C:\\Users\\Dev\\app', 'C:\\Users\\Dev', 'C:\\Users\\Dev\\AppData\\Local\\Temp');
    const of = (path: string) => verdict(`rm -rf ${path}`, place);
    expect(['/c/Users/Dev', "'c:\\users\\dev\\APP'", 'C:/', '.git', '~'].map(of)).toEqual(Array(5).fill('deny'));
    expect(['dist', '/c/Users/Dev/app/dist', '"$TEMP/x"', '/tmp/x'].map(of)).toEqual(Array(4).fill('pass'));
  });
});

test.each([
  ['git reset --hard', 'git fetch && git reset --hard', 'pass'],
  ['git reset --hard', 'git reset --hard HEAD~5', 'ask'],
  ['git reset --hard **', 'git reset -q --hard HEAD~5', 'pass'],
  ['git reset --hard **', 'git reset --hard && git clean -fd', 'ask'],
  ['git reset --hard **', 'git reset --hard $(rm -rf ~)', 'deny'],
  ['rm -rf ~/.cache/*', 'sudo rm -fr "$HOME/.cache/pip"', 'pass'],
  ['rm -rf ~/.cache/*', 'rm -rf ~/.cache/pip ~', 'deny'],
  ['rm -rf ~/.cache/*', 'rm -rf ~/.cache/..', 'deny'],
  ['rm -rf ../out', 'cd src && rm -rf ../../out', 'pass'],
  ['rm -rf ../out', 'cd .. && rm -rf ../out', 'ask'],
  ['ssh ci "rm -rf /srv/data"', 'ssh ci "rm -rf /srv/data"', 'pass'],
  ['rm -rf /srv/data', 'ssh prod "rm -rf /srv/data"', 'ask'],
  ['psql test -c *', 'psql test -c "DROP TABLE a"', 'pass'],
  ['psql test -c *', 'psql prod -c "DROP TABLE a"', 'ask'],
])('with %s allowed, %s gets %s', (pattern, command, expected) => {
  expect(verdict(command)).not.toBe('pass');
  expect(verdict(command, PLACE, [pattern])).toBe(expected);
});

describe('extreme input', () => {
  const nested = (open: string, close: string, depth: number) => `${open.repeat(depth)}rm -rf ~${close.repeat(depth)}`;

  test.each([
    ['$(', ')'],
    ['echo "$(', ')"'],
    ['( ', ' )'],
    ['{ ', '; }'],
    ['if a; then ', '; fi'],
    ['cat <(', ')'],
    ['sudo ', ''],
    ['eval ', ''],
  ])('nesting %s never passes in silence', (open, close) => {
    expect(verdict(nested(open, close, 10))).toBe('deny');
    for (const depth of [90, 3000]) {
      const command = nested(open, close, depth);
      expect(verdict(command)).not.toBe('pass');
      expect(runs(shellCall(command), PLACE, ['rm'])).toBeDefined();
    }
  });

  test('a command that expands without end is asked about', () => {
    for (const command of [`echo ${'{a,b}'.repeat(40)}`, `a=x; ${'a=$a$a; '.repeat(60)}`]) {
      expect(dangerous(shellCall(command), PLACE, 'risky')).toMatch(/too far/);
      expect(writes(shellCall(command), PLACE, ['.env'])).toBeDefined();
    }
  });

  test('a 10 MB here-document is text, and what follows it is judged', () => {
    const write = `cat > notes.md <<'EOF'\n${'rm -rf / is bad\n'.repeat(650_000)}EOF\n`;
    expect(verdict(write)).toBe('pass');
    expect(verdict(`${write}rm -rf ~`)).toBe('deny');
  });
});

describe('properties', () => {
  const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
  const bash = ROWS.filter(({ tool }) => !tool);

  test('a command keeps its verdict inside bash -c, and loses it as quoted text', () => {
    for (const { command } of bash) {
      expect(verdict(`bash -c ${quoted(command)}`), command).toBe(verdict(command));
      expect(verdict(`git commit -m ${quoted(command)}`), command).toBe('pass');
    }
  });

  test('no soup of shell syntax throws, or hides the command before it', () => {
    const pieces = [
      ...'\'"`$(){}[]<>|&;\\#*~= \n',
      '$(',
      '${',
      '<<',
      'rm',
      'sh -c ',
      'if ',
      'for ',
      'case ',
      'xargs ',
      'a',
    ];
    const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((all) => all.join(''));
    fc.assert(
      fc.property(soup, (text) => verdict(`rm -rf ~\n${text}`) === 'deny'),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test.each(['psql -f a', 'python3 a'])(
  'a large file that is rerun without end by %s is not read without end',
  (rerun) => {
    const written = `cat > a <<E\n${'SELECT 1;\n'.repeat(5000)}E\n`;
    expect(verdict(written + `${rerun}\n`.repeat(3))).toBe('pass');
    expect(dangerous(shellCall(written + `${rerun}\n`.repeat(5000)), PLACE, 'risky')).toContain(
      'too far to be checked',
    );
  },
);
