// The commands behind `npm run NAME` and `make TARGET`, as far as they stand plainly in package.json or the Makefile.
import { joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among, parseOptions } from '../shell/options.ts';
import { quoted, SOMETHING } from '../shell/values.ts';

export interface Task {
  script: string;
  cwd: string;
}

function packageScript(command: Command, place: Place): Task | undefined {
  const { operands, values, has } = parseOptions(command.args, '-C -w -F --prefix --dir --cwd --workspace --filter');
  const isRun = among(operands[0], 'run run-script');
  const [name = '', ...args] = operands.slice(isRun ? 1 : 0);
  const isOwnCommand =
    !isRun && (command.program === 'npm' ? !among(name, 'test start stop restart') : among(name, 'install add remove'));
  if (!name || isOwnCommand || has('-w -F --workspace --filter -h --help')) return undefined;
  let cwd = pathOf(command, values('-C --prefix --dir --cwd')[0] ?? '.');
  const read = (): string | undefined => place.read?.(joinPath(cwd, 'package.json'));
  let text = read();
  for (; text === undefined && cwd.startsWith(`${joinPath(place.projectDir)}/`); text = read())
    cwd = joinPath(cwd, '..');
  try {
    const { scripts } = JSON.parse(text?.trimStart() ?? '');
    if (typeof scripts[name] !== 'string') return undefined;
    const steps = [scripts[`pre${name}`], [scripts[name], ...args.map(quoted)].join(' '), scripts[`post${name}`]];
    return { script: steps.map((step) => `(${step ?? ':'}\n)`).join('\n'), cwd };
  } catch {
    // No package manager runs a script of a missing or broken file.
    return undefined;
  }
}

function makeRecipes(command: Command, place: Place): Task | undefined {
  const { operands, values, has } = parseOptions(command.args, '-C -f -I -o -W --directory --file');
  if (has('-n -q -h -v --dry-run --just-print --help --version')) return undefined;
  const cwd = pathOf(command, values('-C --directory')[0] ?? '.');
  let text: string | undefined;
  for (const name of has('-f --file') ? values('-f --file') : ['Makefile', 'makefile', 'GNUmakefile'])
    text ??= place.read?.(joinPath(cwd, name));
  if (!text) return undefined;
  text = text.trimStart().replaceAll('\r', '').replaceAll('\\\n', ' ');
  const variables = new Map([
    ['MAKE', 'make'],
    ['RM', 'rm -f'],
    ['CURDIR', '$PWD'],
    ['PWD', '$PWD'],
    ['HOME', '$HOME'],
  ]);
  const settings = [text, ...operands].join('\n').matchAll(/^(?:export )?(\w+) *[:?]*= *([^#\n]*)/gm);
  for (const [, name = '', value = ''] of settings) variables.set(name, value.trim());
  const expand = (line: string, depth = 0): string =>
    line.replace(/\$\$|\$[({]((?:[^(){}]|\([^()]*\))*)[)}]|\$[@<^*]/g, (whole, name) =>
      whole === '$$' ? '$' : depth < 3 ? expand(variables.get(name)?.slice(0, 300) ?? SOMETHING, depth + 1) : SOMETHING,
    );
  const rules = [...text.matchAll(/^(\w[^:=#\n]*)::?(?![:=])([^#;\n]*).*((?:\n(?:\t.*|#.*|(?=\n)))*)/gm)].map(
    ([, names = '', needs = '', recipe = '']) => ({ names: names.trim(), needs, recipe }),
  );
  const targets = new Set(operands.filter((operand) => !/=|^\d+$/.test(operand)));
  if (targets.size === 0)
    targets.add(/^\.DEFAULT_GOAL *:?= *(\S+)/m.exec(text)?.[1] ?? rules[0]?.names.split(' ')[0] ?? '');
  const lines: string[] = [];
  for (const target of targets) {
    for (const { needs, recipe } of rules.filter(({ names }) => among(target, names))) {
      for (const need of needs.split(/\s+/)) targets.add(need);
      for (const [, line = ''] of recipe.matchAll(/^\t[\s@+-]*(.+)/gm)) lines.push(`(${expand(line)}\n)`);
    }
  }
  return { script: lines.join('\n'), cwd };
}

export function taskOf(command: Command, place: Place): Task | undefined {
  return (command.program.endsWith('make') ? makeRecipes : packageScript)(command, place);
}
