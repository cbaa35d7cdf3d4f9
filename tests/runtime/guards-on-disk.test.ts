import { expect, test } from 'vitest';
import { dangerous, readOnly } from '../../runtime/node/entries/shell.ts';
import { placeAt } from '../../runtime/node/place-from-process.ts';
import { shellCall } from '../support/commands.ts';
import { sandbox } from '../support/sandbox.ts';
import { callPython } from './python/support.ts';

const MAKEFILE = [
  'OUT := dist',
  'DC = docker compose',
  'build:\n\trm -rf $(OUT)/* $(UNSET)/*\n\tcd dist\n\trm -rf cache',
  'pristine: build\n\t@git clean \\\n\t  -fdx',
  'release: pristine ## ship it\n\techo done',
  'again:\n\t$(MAKE) again\n\n\t-$(MAKE) pristine',
  'stop:\n\t$(DC) down -v',
  'help:\n\t@echo "git reset --hard"',
].join('\r\n');
const scripts = {
  clean: 'rm -rf dist',
  wipe: 'git reset --hard',
  predeploy: 'npm run wipe',
  deploy: 'echo',
  loop: 'npm run loop',
  git: 'git',
};

function setUp() {
  const box = sandbox({
    git: true,
    files: {
      'package.json': `\uFEFF${JSON.stringify({ scripts })}`,
      Makefile: MAKEFILE,
      '.gitignore': 'local.conf\ndist/\n',
      '.env': 'PORT=1\n',
      'local.conf': 'a\n',
      'dist/a.js': 'a\n',
      'src/a.ts': 'const a = 1;\n// TODO\n',
      'src/settings.yml': 'name: app\npassword: h8Jk2mPq9xw\n',
      '../home/notes.txt': 'a\n',
      '../home/empty.txt': '',
    },
  });
  const projectDir = box.path('.');
  return { ...placeAt(projectDir), projectDir, homeDir: box.path('../home'), tempDir: '/tmp' };
}

async function expectMatches(name, check, args, matching, others) {
  const [place, lines] = [setUp(), [...matching, ...others]];
  const inNode = lines.map((line) => check(shellCall(line), place, ...args) ?? null);
  expect(lines.filter((_, at) => inNode[at])).toEqual(matching);
  expect(await callPython(lines.map((line) => [name, [shellCall(line), place, ...args]]))).toEqual(inNode);
}

test('dangerous looks at folders, files, package scripts and make targets', () =>
  expectMatches(
    'guards.dangerous.dangerous',
    dangerous,
    ['risky', []],
    [
      ...['cd build; rm -rf *', 'echo a > ~/notes.txt', 'echo a > ~/.zshrc', 'cp notes.txt ~'],
      ...['npm run wipe', 'cd src && yarn wipe', 'pnpm run deploy', 'npm run git -- clean -f'],
      ...['make pristine', 'make -j 4 release', 'make again', 'make stop', 'make OUT=../other'],
    ],
    [
      ...['cd dist; rm -rf *', 'echo a > ~/new.txt', 'echo a > ~/empty.txt', 'cp new.txt ~'],
      ...['npm run clean', 'npm wipe', 'npm run loop', 'npm run missing', 'npm run constructor'],
      ...['make', 'make help', 'make -n pristine', 'make -C src pristine'],
    ],
  ));

test('readOnly looks at what a command would print', () =>
  expectMatches(
    'guards.read_only.read_only',
    readOnly,
    [[]],
    ['cat src/a.ts', 'cat dist/a.js', 'grep -rn TODO .', 'grep name src/settings.yml', 'git status', 'ls -a'],
    [
      'cat local.conf',
      'grep -r PORT .',
      'cat src/*.yml',
      'grep -A1 name src/settings.yml',
      'rg pass',
      'cat ../home/notes.txt',
    ],
  ));
