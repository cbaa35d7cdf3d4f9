import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as node from '../../../runtime/node/entries/shell.ts';
import { commandTable, PLACE, placeAt, shellCall } from '../../support/commands.ts';
import { sandbox } from '../../support/sandbox.ts';
import { callPython } from './support.ts';

const GUARDS = {
  runs: ({ patterns, allow = [] }) => ['commands.runs', patterns, allow],
  'git-push': ({ kind, allow = [] }) => ['commands.git_push', kind, allow],
  'pipes-download': ({ allow = [] }) => ['commands.pipes_download', allow],
  'read-only': ({ extra = [] }) => ['read_only.read_only', extra],
  writes: ({ globs, allow = [] }) => ['files.writes', globs, allow],
  reads: ({ globs, allow = [] }) => ['files.reads', globs, allow],
};
const guard = ([name, ...args], call, place = PLACE) => [`guards.${name}`, [call, place, ...args]];

test('the labelled tables', async () => {
  const rows = [PLACE, placeAt("/tmp/it's here/my app", '/tmp/home')].flatMap((place) =>
    Object.entries(GUARDS).flatMap(([name, of]) =>
      commandTable(name).map((row) => ({ ...row, call: guard(of(row), shellCall(row.command), place) })),
    ),
  );
  const found = await callPython(rows.map(({ call }) => call));
  const wrong = rows.filter(({ match }, at) => (match ? typeof found[at] !== 'string' : found[at] !== null));
  expect(wrong.map(({ command }) => command)).toEqual([]);
});

test('the with-runner table', async () => {
  const rows = commandTable('with-runner');
  const calls = rows.map((row) => ['guards.runner.with_runner', [shellCall(row.command), row.runner, row.programs]]);
  expect(await callPython(calls)).toEqual(rows.map(({ rewritten }) => rewritten));
});

test('a runner goes in front of a program inside a substitution, or the line is left alone', async () => {
  const lines = ['a `a` "$(a)"', 'b $(( $(a) + 1 ))', 'b <<E\n$(a) a\nE\na', 'b `b \\`a\\``; a'];
  expect(await callPython(lines.map((line) => ['guards.runner.with_runner', [shellCall(line), 'R', ['a']]]))).toEqual([
    'R a `R a` "$(R a)"',
    'b $(( $(R a) + 1 ))',
    'b <<E\n$(R a) a\nE\nR a',
    null,
  ]);
});

// Bash 3.2, as on macOS, misreads `case` and comments inside a substitution.
const hasOldBash = execFileSync('bash', ['-c', 'echo $BASH_VERSINFO'], { encoding: 'utf8' }).trim() === '3';

test.skipIf(hasOldBash)('every program that bash runs is seen, and no quoted text is taken for one', async () => {
  const { script } = fc.letrec((tie) => {
    const within = (...forms) =>
      fc.tuple(fc.constantFrom(...forms), tie('script'), tie('script')).map(([form, ...inner]) => form(...inner));
    const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
    const simple = fc.constantFrom(
      ...[
        'yes_ a',
        'A=1 "yes_" 2>&1',
        "y'es'\\_ a#b",
        ': no_; : "a; no_" \'$(no_)\' \\; no_',
        ': # ; no_\n:',
        ': $((1 << 2))',
      ],
      ...[
        ": <<'E'\n$(no_)\nit's\nE\n:",
        ': <<-E\n\tno_ \\$(no_) "\n\tE\n:',
        'a=(no_ "b)"); [[ a < b && no_ ]]',
        ": $'\\'; no_'",
      ],
    );
    const compound = within(
      (a, b) => `${a}\n${b}`,
      (a, b) => `{ ${a}; true; } && { ${b}; }`,
      (a, b) => `( ${a} ) |\n ( ${b} )`,
      (a, b) => `if ${a}; true; then ${b}; fi`,
      (a, b) => `for i in 1; do ${a}; done; until ${b}; true; do :; done`,
      (a, b) => `case a in (no_|a) ${a};& *) ${b};; esac`,
      (a, b) => `: "a $( ${a} ) \${u:-$( ${b} )}"`,
      (a, b) => `: <<< "$( ${a} )"; b=$( ${b} )`,
      (a) => `eval ${quoted(a)}`,
      (a) => `: ${quoted(a.replaceAll('yes_', 'no_'))}`,
      (a) => `f${a.length}() { ${a}; }; f${a.length}`,
    );
    return { script: fc.oneof({ maxDepth: 3 }, simple, compound, compound) };
  });
  const scripts = fc.sample(script, 150);
  const prelude = 'exec 3>&1; yes_() { printf y >&3; }; no_() { printf n >&3; }';
  const input = scripts.map((each) => `${each}\0`).join('');
  const loop = `${prelude}; while IFS= read -rd '' s; do (eval "$s") </dev/null 2>&3; printf '\\0'; done`;
  const ran = (await sandbox().run('bash', ['-c', loop], { input })).stdout.split('\0');
  // Bash 5.2 garbles a few valid here-documents inside a substitution, and says so.
  const isClean = (at) => /^[yn]*$/.test(ran[at]);
  expect(scripts.filter((_, at) => isClean(at) && ran[at] !== '').length).toBeGreaterThan(60);
  const seen = await callPython(scripts.map((each) => ['shell.walk.commands_in', [each, PLACE]]));
  const letters = seen.map((commands) => commands.map(([name]) => ({ yes_: 'y', no_: 'n' })[name] ?? '').join(''));
  expect(scripts.filter((_, at) => isClean(at) && letters[at] !== ran[at])).toEqual([]);
});

test('every command of every table gets the verdict that it gets in Node', async () => {
  const tables = readdirSync(new URL('../../fixtures/commands', import.meta.url)).filter((n) => n.endsWith('.jsonl'));
  const calls = tables
    .flatMap((file) => commandTable(file.replace('.jsonl', '')))
    .map(({ command, tool }) => shellCall(command, tool));
  const questions = [
    [node.runs, 'commands.runs', ['rm -r', 'git reset', 'dd', 'psql', 'chmod', 'remove-item', 'mkfs*', 'find']],
    [node.gitPush, 'commands.git_push', 'force'],
    [node.pipesDownload, 'commands.pipes_download'],
    [node.writes, 'files.writes', ['.git/config', '~/.ssh/**', '//etc/passwd', '*.json', 'src/']],
    [node.reads, 'files.reads', ['*.{md,txt}', '*.sql', '.env*', '~/**']],
  ];
  const asked = calls.flatMap((call) => questions.map(([inNode, ...question]) => ({ call, inNode, question })));
  const found = await callPython(asked.map(({ call, question }) => guard([...question, []], call)));
  const differences = asked.flatMap(({ call, inNode, question: [name, ...args] }, at) => {
    const expected = inNode(call, PLACE, ...args);
    return (expected ? typeof found[at] === 'string' : found[at] === null)
      ? []
      : `${name}: ${call.tool_input.command} gives ${JSON.stringify(found[at])}, not ${expected}`;
  });
  expect(differences).toEqual([]);
});

test.each([PLACE, placeAt("/tmp/it's (a) box/project", "/tmp/it's (a) box/home")])(
  'dangerous says of every command what it says in Node, in $projectDir',
  async (place) => {
    const tables = readdirSync(new URL('../../fixtures/commands', import.meta.url)).filter((n) => n.endsWith('.jsonl'));
    const asked = tables
      .flatMap((file) => commandTable(file.replace('.jsonl', '')))
      .map(({ command, tool }) => shellCall(command, tool))
      .flatMap((call) => ['never', 'risky'].map((level) => ({ call, level })));
    const found = await callPython(
      asked.map(({ call, level }) => guard(['dangerous.dangerous', level, []], call, place)),
    );
    const differences = asked.flatMap(({ call, level }, at) => {
      const expected = node.dangerous(call, place, level) ?? null;
      return expected === found[at] ? [] : `${call.tool_input.command}: ${JSON.stringify(found[at])}, not ${expected}`;
    });
    expect(differences).toEqual([]);
  },
);

test('a match names the simple command or the file, and file tools write or read, never both', async () => {
  const on = (name, tool_name, tool_input) => guard([`files.${name}`, ['.env'], []], { tool_name, tool_input });
  expect(
    await callPython([
      guard(['commands.runs', ['nc'], []], shellCall('ls && sudo nc host 80; pwd')),
      on('writes', 'Bash', { command: 'cd api && echo x > .env' }),
      on('writes', 'PowerShell', { command: 'Set-Content -Path .\\.env -Value x' }),
      on('writes', 'NotebookEdit', { notebook_path: '.env' }),
      on('reads', 'Grep', { pattern: 'KEY', glob: '**/.env*' }),
      on('reads', 'Edit', { file_path: '.env' }),
      on('writes', 'Read', { file_path: '.env' }),
      on('reads', 'Grep', { pattern: '.env', glob: '*.ts' }),
    ]),
  ).toEqual(['sudo nc host 80', 'api/.env', '.env', '.env', '**/.env*', null, null, null]);
});

test('a line that is too large to follow counts as a match, and a large text in it does not', async () => {
  const tooLarge = [
    `${'$('.repeat(5000)}ls${')'.repeat(5000)}`,
    'ls;'.repeat(100_000),
    `echo ${'{a,b}'.repeat(40)}`,
    `a=x; ${'a=$a$a;'.repeat(60)}`,
  ];
  const large = [`echo '${'a b;'.repeat(500_000)}'`, `cat > a.txt <<'EOF'\n${'nc $(a)\n'.repeat(250_000)}EOF`];
  const found = await callPython(
    [...tooLarge, ...large].map((command) => guard(['commands.runs', ['nc'], []], shellCall(command))),
  );
  expect(found).toEqual([...tooLarge.map(() => expect.any(String)), null, null]);
});

test('no line makes a guard raise, however broken', async () => {
  const pieces = [
    ...`' " \` \\ $ $( $(( \${ \${a \${a[ ( ) (( )) { } , .. [[ ]] [z-a] < > << <<- <<< >& &> <( | || & && ; ;; # ~ ! * =`.split(
      ' ',
    ),
    ..."if then fi for in do done while read case esac function time a a= a=( EOF $1 $@ $'\\x é \0 \ud800".split(' '),
    ...'sh -c eval xargs find -exec cd shift cp rm cat curl printf ssh env pwsh git fd python -m - --'
      .split(' ')
      .map((word) => ` ${word} `),
    ...[' ', ' ', '\n', '\t'],
  ];
  const lines = fc.sample(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), 1500);
  const calls = lines.flatMap((parts) => [
    guard(['files.writes', ['.env', 'a/*.lock'], []], shellCall(parts.join(''))),
    guard(['dangerous.dangerous', 'risky', []], shellCall(parts.join(''))),
    guard(['read_only.read_only', []], shellCall(parts.join(''))),
    ['guards.runner.with_runner', [shellCall(parts.join('')), 'uv run', ['a']]],
  ]);
  const found = await callPython(calls);
  expect(calls.flatMap(([, [call]], at) => (found[at]?.raised ? [[call.tool_input.command, found[at]]] : []))).toEqual(
    [],
  );
});
