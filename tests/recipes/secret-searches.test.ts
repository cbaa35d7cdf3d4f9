// The values are made up. The commands that go to Claude Code only read; those that write are data for the guard.
import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readOnly, reads, writes } from '../../runtime/node/entries/shell.ts';
import { placeAt } from '../../runtime/node/place-from-process.ts';
import { session } from '../in-process/support.ts';
import { installer } from '../install/support.ts';
import { callPython } from '../runtime/python/support.ts';
import { shellCall } from '../support/commands.ts';
import { sandbox } from '../support/sandbox.ts';

const VALUE = 'made-up-value';
const placeOf = ({ projectDir, homeDir }) => ({ ...placeAt(projectDir), projectDir, homeDir });
const grep = (input) => ({ tool: 'Grep', input: { output_mode: 'content', ...input } });
const callOf = (call) => (call.tool ? { tool_name: call.tool, tool_input: call.input } : shellCall(call));
const answersIn = ({ requests }) =>
  requests
    .at(-1)
    .messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .flatMap(({ type, content }) => (type === 'tool_result' ? JSON.stringify(content) : []));

/** Whether Node and Python each find a match for every call. */
async function verdicts(condition, calls, box, globs) {
  const place = placeOf(box);
  const inPython = await callPython(
    calls.map((call) => [`guards.files.${condition.name}`, [callOf(call), place, globs, []]]),
  );
  expect(inPython.filter((found) => found?.raised)).toEqual([]);
  return [calls.filter((call) => condition(callOf(call), place, globs)), calls.filter((_, at) => inPython[at])];
}

/** backend/.env is ignored, web/.env.local is committed and changed, and worker/.dev.vars is neither. */
function project() {
  const files = {
    '.gitignore': '/backend/.env\n',
    'backend/.env': `# Billing\nAPI_KEY=${VALUE}\n`,
    'backend/.env.example': 'API_KEY=\n',
    'backend/app.js': '// TODO\nuse(process.env.API_KEY);\n',
    'web/.env.local': `WEB_TOKEN=${VALUE}\n`,
    'web/page.js': '// TODO\n',
  };
  const box = sandbox({ files, git: true });
  box.write({
    'worker/.dev.vars': `QUEUE_KEY=${VALUE}\n`,
    'web/.env.local': `WEB_TOKEN=${VALUE}-2\n`,
    'web/page.js': '// TODO!\n',
  });
  mkdirSync(box.path('links'));
  symlinkSync('../backend/.env', box.path('links/notes.txt'));
  symlinkSync('.', box.path('links/again'));
  return box;
}

const LEAKS = [
  'grep -rn API_KEY backend',
  '(cd backend && grep -ri api_key)',
  '(cd backend && rg --hidden API_KEY .)',
  "grep -r 'NOPE\\|^API_[[:upper:]]\\+=' backend",
  "grep -rE '(API|WEB)_(KEY)+' backend",
  'grep -r -A1 Billing backend',
  'grep -rv TODO backend',
  'grep -R API_KEY links',
  'grep -r API_KEY */',
  'grep -r "$(echo API_KEY | rev | rev)" backend',
  'rg --hidden QUEUE_KEY .',
  'rg -uu API_KEY backend',
  "rg -g '*' API_KEY backend",
  'find backend -type f -exec cat {} +',
  'find . -type f -print0 | xargs -0 grep API_KEY',
  'find backend -type f | while read f; do cat "$f"; done',
  'grep -rl API_KEY backend | xargs cat',
  'find backend -type f | grep env | xargs cat',
  'find backend -type f | head -50 | xargs cat',
  '(cd backend && ls -A | grep env | xargs cat)',
  '(cd backend && ls -A | xargs cat)',
  '(cd backend && for f in $(ls -a | head -9); do cat "$f"; done)',
  'git ls-files | xargs grep WEB_TOKEN',
  'git ls-files -oi --exclude-standard | grep env | xargs cat',
  'tar cf ../b.tar backend && tar xOf ../b.tar backend/.env',
  'cat */.e*v',
  'cat links/*.txt',
  'diff -rN backend web',
  'git grep WEB_TOKEN',
  'git grep WEB_TOKEN HEAD',
  'git diff',
  'git -C web show',
  'git log -p -1',
  'git show HEAD:web/.env.local',
  grep({ pattern: 'QUEUE_KEY' }),
  grep({ pattern: 'api_key', '-i': true, glob: '*' }),
  grep({ pattern: 'QUEUE', glob: 'worker/*' }),
  grep({ pattern: 'QUEUE', glob: '/*', path: 'worker' }),
];
const ORDINARY = [
  'grep -rn TODO .',
  "grep -rn 'use(process' .",
  'grep -rw API backend',
  "grep -rn API_KEY backend --exclude='.env*'",
  "grep -rn API_KEY . --include='*.js'",
  'grep -rn API_KEY . --exclude-dir=backend',
  'grep -rl API_KEY .',
  'grep -r API_KEY links',
  "grep -q '^API_KEY=' backend/.env && echo present",
  'rg KEY .',
  'rg --hidden API_KEY .',
  "rg -uu -g '!.env' API_KEY .",
  'find . -type f | xargs grep TODO',
  "find backend -type f | grep -v node_modules | grep '[.]js$' | head | xargs cat",
  "find backend -type f ! -name '.env*' -exec cat {} +",
  'find . -path ./backend -prune -o -type f -exec grep API_KEY {} +',
  'find . -maxdepth 1 -type f -exec cat {} +',
  '(cd backend && ls -A | grep js | xargs cat)',
  '(cd backend && ls -la && ls | xargs cat)',
  'ls -A | xargs cat',
  'git ls-files | xargs grep API_KEY',
  "git ls-files '*.js' | xargs cat",
  'tar cf ../b.tar backend && tar tf ../b.tar',
  'cat backend/*',
  'diff -r backend web',
  'git grep API_KEY',
  'git diff --stat',
  "git diff -- ':!web/.env.local'",
  'git log --oneline',
  grep({ pattern: 'TODO' }),
  grep({ pattern: 'API_KEY' }),
  grep({ pattern: 'QUEUE_KEY', output_mode: 'files_with_matches' }),
  grep({ pattern: 'KEY', glob: '!.dev.vars' }),
  grep({ pattern: 'KEY', type: 'js' }),
];

describe('protect-files', () => {
  const calls = [...LEAKS, ...ORDINARY];
  const args = ['--allowedTools', 'Bash,Grep'];

  test('with no hook, the leaks show a value and the ordinary searches do not', async () => {
    const answers = answersIn(await session(project(), calls, { args }));
    expect(calls.filter((_, at) => answers[at].includes(VALUE))).toEqual(LEAKS);
  }, 120_000);

  test.each([{ language: 'node' }, { language: 'python' }, { inProcess: true }])(
    'with %o, no value reaches Claude and the ordinary searches run',
    async (form) => {
      const box = project();
      installer(box, 'user').add({ recipe: 'protect-files', ...form });
      const run = await session(box, calls, { args });
      const answers = answersIn(run);
      expect(calls.filter((_, at) => /holds secrets.*--exclude/.test(answers[at]))).toEqual(LEAKS);
      expect(answers.filter((answer) => /hook error|failed/.test(answer) && !answer.includes('holds secrets'))).toEqual(
        [],
      );
      expect(answers[LEAKS.length]).toContain('backend/app.js:1:// TODO');
      expect(run.modelSaw(VALUE)).toBe(false);
    },
    120_000,
  );

  test('a protected folder or extension is found below a search, and an odd pattern raises nothing', async () => {
    const box = sandbox({ files: { 'a/vault/b/c.txt': 'one $x\n', 'a/tls.PEM': 'two\n', 'a/free.txt': 'three\n' } });
    const stopped = [
      'grep -r one .',
      'ag two',
      "grep -r 'e $x' a",
      "rg '\\p{L}'",
      "rg '((a+)+)+b'",
      'cat a/**/*.txt',
      "rg '(?i)TWO'",
    ];
    const passed = [
      'grep -r three .',
      "grep -r '[[]x[a&&b]' .",
      "rg '(\\w+\\s*)+\\('",
      'echo one | rg one',
      "rg one -g '[z-a]'",
    ];
    expect(await verdicts(reads, [...stopped, ...passed], box, ['vault/', '*.pem'])).toEqual([stopped, stopped]);
  });

  test('past the limit on folders, a search passes only if it leaves out the protected names', async () => {
    const box = sandbox({ files: { 'a.txt': '' } });
    for (let at = 0; at < 20_100; at++) mkdirSync(box.path(`d${at}`));
    const calls = ['grep -r TODO .', "grep -r TODO . --exclude='.env*'", 'grep -r TODO d1'];
    expect(await verdicts(reads, calls, box, ['.env', '.env.*'])).toEqual([[calls[0]], [calls[0]]]);
  }, 60_000);

  test('a write is stopped for the protected files that it really reaches', async () => {
    const box = sandbox({
      files: {
        'api/yarn.lock': 'left-pad',
        'api/.env': '',
        'template/a.txt': '',
        'other/api/yarn.lock': '',
        '.env.example': '',
      },
    });
    const stopped = [
      'cp -r other/* .',
      'cp -r other/. .',
      'find . -type f -exec sed -i s/a/b/ {} +',
      'grep -rl left-pad . | xargs sed -i s/a/b/',
      'sed -i s/a/b/ api/*',
      'cp .env.example api/.env',
      'test -f api/.env && cp .env.example api/.env',
      'cp template/a.txt .env',
      'echo A=1 > .env',
      'echo A=1 > ~/.env',
      'rm api/yarn.lock',
      'rm api/yarn.lock && yarn test',
      'touch yarn.lock',
    ];
    const passed = [
      'cp -r template/* .',
      "find . -name '*.txt' -exec sed -i s/a/b/ {} +",
      "find . -type f ! -name '*.lock' ! -name .env -exec sed -i s/a/b/ {} +",
      'sed -i s/a/b/ *',
      'cp .env.example .env',
      'cp -n .env.example api/.env',
      'test -f api/.env || cp .env.example api/.env',
      'if [ ! -f api/.env ]; then cp .env.example api/.env; fi',
      'touch .env.development.local',
      "mkdir -p /tmp/try-loader && echo 'MODE=demo' > /tmp/try-loader/.env",
      { tool: 'Write', input: { file_path: '/tmp/try-loader/.env' } },
      'cd api && rm -rf node_modules yarn.lock && yarn install',
    ];
    const globs = ['yarn.lock', '.env', '.env.*', '!.env.example'];
    expect(await verdicts(writes, [...stopped, ...passed], box, globs)).toEqual([stopped, stopped]);
  });
});

describe('auto-approve', () => {
  test('it approves no leak, and no file that is secret by name, by being ignored or by content', () => {
    const box = project();
    box.write({
      '.gitignore': '/backend/.env\nlocal.yml\ndist/\n*.log\n',
      'service-account.json': '{}',
      'config/local.yml': 'a: b\n',
      'config/app.yml': 'name: shop\ndb_password: madeUp1234value\n',
      'notes/setup.md': `Use ghp_${'a1B2c3D4e5F6'.repeat(3)} here\n`,
      'dist/out.js': '',
      'run.log': '',
    });
    const doubtful = [
      ...LEAKS.filter((call) => !call.tool),
      ...[
        'cat worker/.dev.vars',
        'cat service-account.json',
        'cat *.json',
        'head config/local.yml',
        'cat config/app.yml',
      ],
      ...['cat < notes/setup.md', 'rg Use notes', 'cd notes && grep -r here', 'grep -rn password .'],
    ];
    const plain = [
      ...[
        'grep -rn TODO .',
        'rg API_KEY',
        'grep -rl API_KEY .',
        'grep -rn name config',
        'cat backend/app.js | rg password',
      ],
      ...[
        'cat backend/.env.example',
        'cat dist/out.js',
        'tail run.log',
        'git diff web/page.js',
        'git log --oneline',
        'cat web/*.js',
      ],
    ];
    expect([...doubtful, ...plain].filter((line) => readOnly(shellCall(line), placeOf(box)))).toEqual(plain);
  });

  test('the installed hook looks at the disk', async () => {
    const box = project();
    installer(box, 'user').add({ recipe: 'auto-approve' });
    const { stdout } = await box.hookwright(['try', '--event', 'PermissionRequest', '--bash', 'grep -rn TODO backend']);
    const leak = await box.hookwright(['try', '--event', 'PermissionRequest', '--bash', 'grep -rn API_KEY backend']);
    expect([stdout, leak.stdout].map((text) => /approve\b(?<!auto-approve)/i.test(text))).toEqual([true, false]);
  });
});
