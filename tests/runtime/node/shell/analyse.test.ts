import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandsIn } from '../../../../runtime/node/entries/shell.ts';
import { PLACE } from '../../../support/commands.ts';

test('lists wrappers and what they run, each in its folder', () => {
  const commands = commandsIn('cd api && sudo /bin/ls "$DIR/a b" $(whereis x); ssh host pwd', PLACE);
  expect(commands.map(({ program }) => program)).toEqual(['cd', 'whereis', 'sudo', 'ls', 'ssh', 'pwd']);
  expect(commands[3]).toEqual({
    program: 'ls',
    args: ['${DIR}/a b', '$(…)'],
    directory: '/home/dev/work/app/api',
    remote: false,
    text: 'sudo /bin/ls "$DIR/a b" $(whereis x)',
  });
  expect(commands[5]?.remote).toBe(true);
});

test('throws rather than give part of the list', () => {
  expect(() => commandsIn(`${'sudo '.repeat(1000)}ls`, PLACE)).toThrow(/too far/);
});

test('arguments are the ones that bash gives', () => {
  const line = `a='x  y'; b=(1 '2 3'); p=/u/v/w; set -- m 'n o'
    printf '%s\\0' $a "$a" "\${b[@]}" "$@" a{b,c{d,e}}f 'q'"r"\\ s $'t\\tu' "" ~/x '~' \${z:-d} \${p%/*} \${p##*/} "$(echo hi)"`;
  const printed = execFileSync('bash', ['-c', line], {
    env: { HOME: PLACE.homeDir, PATH: process.env.PATH },
    encoding: 'utf8',
  });
  expect(commandsIn(line, PLACE).at(-1)?.args.slice(1)).toEqual(printed.split('\0').slice(0, -1));
});
