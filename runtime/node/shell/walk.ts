// Follows a script as the shell would run it, taking every branch, and lists the simple commands.
import { joinPath, LONGEST_PATH } from '../paths.ts';
import type { Place } from '../place.ts';
import { applyBuiltin, noteChecks } from './builtins.ts';
import { assign, type Expander, expandWord } from './expand.ts';
import { launchesOf } from './launches.ts';
import {
  type Analysis,
  type ChildCommand,
  type Command,
  type FolderChange,
  pathOf,
  programOf,
  REMOTE_PLACE,
  type Shell,
  subshell,
} from './model.ts';
import { among } from './options.ts';
import { outputOf } from './output.ts';
import { Parser } from './parser.ts';
import { powershellAsBash } from './powershell.ts';
import { save, streamsOf } from './streams.ts';
import type { Budget, Redirect, SyntaxNode } from './syntax.ts';
import { SOMETHING } from './values.ts';

const MOST_COMMANDS = 250_000;
const DEEPEST_NESTING = 200;
const DECLARING_BUILTINS = 'export local declare readonly typeset';
const LEAVES = /\b(exit|return|continue|break|die|fail|abort)\b/;

/** Where in the walk a node stands. */
interface Frame {
  shell: Shell;
  stdin: string | undefined;
  parent: Command | undefined;
  depth: number;
}

/** One walk. Each method gives what its node prints, and throws a RangeError at a limit. */
export class Walk {
  readonly analysis: Analysis = { commands: [], files: new Map(), cutShort: false };
  private readonly functions = new Map<string, { body: SyntaxNode[]; running: boolean }>();
  private readonly place: Place;
  private readonly budget: Budget;

  constructor(place: Place, budget: Budget) {
    this.place = place;
    this.budget = budget;
  }

  text(source: string, frame: Frame): string {
    return this.script(new Parser(source, this.budget).script(), frame);
  }

  private script(nodes: readonly SyntaxNode[], frame: Frame): string {
    let output = '';
    const { shell } = frame;
    // The `cd` of the current `&&` chain.
    let change: FolderChange | undefined;
    for (const [at, node] of nodes.entries()) {
      const before = shell.cwd;
      output += this.node(node, this.deeper(frame));
      const hasMoved = node.kind === 'simple' && shell.cwd !== before;
      if (hasMoved) [change, shell.uncheckedCd] = [{ from: change?.from ?? before, to: shell.cwd }, undefined];
      if (!change || node.followedBy === '&&') continue;
      const isChecked =
        node.followedBy === '||'
          ? LEAVES.test(nodes[at + 1]?.text ?? '')
          : node.followedBy || (hasMoved && shell.exitsOnError);
      if (!isChecked) shell.uncheckedCd = change;
      change = undefined;
    }
    return output;
  }

  private node(node: SyntaxNode, frame: Frame): string {
    this.budget.spend(1);
    if (node.kind === 'simple') return this.simple(node, frame);
    return this.redirected(node.redirects, frame, (inner, redirects) => {
      if (node.redirects.length > 0) this.record([''], node.text, inner, redirects);
      return this.compound(node, inner);
    });
  }

  private compound({ kind, name, text, words, body }: SyntaxNode, frame: Frame): string {
    if (kind === 'test') noteChecks(text, frame.shell);
    const items = words.flatMap((word) => expandWord(word, this.expander(frame)));
    switch (kind) {
      case 'subshell':
        return this.script(body, this.forked(frame));
      case 'pipeline': {
        let stdin = frame.stdin;
        for (const stage of body) stdin = this.script([stage], { ...this.forked(frame), stdin });
        return stdin ?? '';
      }
      case 'for':
        return this.repeat(items.length ? items : [SOMETHING], (item) => {
          frame.shell.variables.own.set(name, [item]);
          return this.script(body, frame);
        });
      case 'while': {
        // `while read` goes round once for each line of a known input; any other loop goes round once.
        const input = /\bread\b/.test(body[0]?.text ?? '') ? (frame.stdin ?? '') : '';
        this.budget.spend(input.length);
        const lines = input.split('\n').filter(Boolean);
        if (lines.length === 0) return this.script(body, frame);
        return this.repeat(lines, (stdin) => this.script(body, { ...frame, stdin }));
      }
      case 'function':
        this.functions.set(name, { body, running: false });
        return '';
      default:
        return this.script(body, frame);
    }
  }

  private deeper(frame: Frame): Frame {
    if (frame.depth > DEEPEST_NESTING) throw new RangeError('The command nests too deeply');
    return { ...frame, depth: frame.depth + 1 };
  }

  private forked(frame: Frame): Frame {
    return { ...frame, shell: subshell(frame.shell) };
  }

  private repeat(items: string[], turn: (item: string) => string): string {
    return items.reduce((output, item) => output + turn(item), '');
  }

  private expander(frame: Frame): Expander {
    return {
      shell: frame.shell,
      place: frame.shell.remote ? REMOTE_PLACE : this.place,
      spend: (characters) => this.budget.spend(characters),
      substitute: (script) => this.script(script, this.forked(frame)),
      fileHolding: (content) => {
        const path = `/dev/fd/${this.analysis.files.size + 63}`;
        this.analysis.files.set(path, content);
        return path;
      },
    };
  }

  private redirected(
    nodes: readonly Redirect[],
    frame: Frame,
    run: (inner: Frame, redirects: Command['redirects']) => string,
  ): string {
    if (nodes.length === 0) return run(frame, []);
    const { files } = this.analysis;
    const { stdin, stdout, redirects } = streamsOf(nodes, frame.stdin, this.expander(frame), files);
    const output = run({ ...frame, stdin }, redirects);
    if (!stdout) return output;
    save(files, stdout.path, output, stdout.appends);
    return '';
  }

  private simple(node: SyntaxNode, frame: Frame): string {
    const { words, text } = node;
    const expander = this.expander(frame);
    let start = 0;
    while (words[start]?.assigns) start++;
    const declares = among(words[start]?.text, DECLARING_BUILTINS);
    const argv = words
      .slice(start)
      .flatMap((word) => (declares && word.assigns ? assign(word, expander) : expandWord(word, expander)));
    // Assignments before a program hold for that program alone.
    const own = start > 0 && start < words.length && !among(argv[0], 'read cd') ? this.forked(frame) : frame;
    for (const word of words.slice(0, start)) assign(word, this.expander(own));
    if (argv.length === 0 && node.redirects.length === 0) return '';
    return this.redirected(node.redirects, frame, ({ stdin }, redirects) =>
      this.run(argv, text, { ...own, stdin }, redirects),
    );
  }

  private record([name = '', ...args]: string[], text: string, frame: Frame, redirects: Command['redirects']): Command {
    const { shell, stdin, parent } = frame;
    const { cwd, jumped, uncheckedCd, remote } = shell;
    const command = {
      name,
      program: programOf(name),
      args,
      cwd,
      jumped,
      uncheckedCd,
      text,
      stdin,
      redirects,
      remote,
      parent,
    };
    this.budget.spend(stdin?.length ?? 0);
    if (this.analysis.commands.push(command) > MOST_COMMANDS || cwd.length > LONGEST_PATH)
      throw new RangeError('The command is too long');
    return command;
  }

  private run(argv: string[], text: string, frame: Frame, redirects: Command['redirects']): string {
    const command = this.record(argv, text, frame, redirects);
    const { shell } = frame;
    const called = this.functions.get(command.name);
    // A wrapper or a function's own body that names the function means the program of that name.
    if (called && !called.running) {
      const { positional } = shell;
      [called.running, shell.positional] = [true, command.args];
      const output = this.script(called.body, frame);
      [called.running, shell.positional] = [false, positional];
      return output;
    }
    const place = shell.remote ? REMOTE_PLACE : this.place;
    if (applyBuiltin(command, shell, place)) return '';
    this.spendOnFiles(command);
    const printed = outputOf(command, place, this.analysis);
    this.budget.spend(printed.length);
    let output: string | undefined;
    for (const launch of launchesOf(command, this.analysis.files))
      output = (output ?? '') + this.launch(launch, { ...this.deeper(frame), parent: command }, text);
    return output ?? printed;
  }

  /** A file that the line wrote may be read again by every command that names it. */
  private spendOnFiles(command: Command): void {
    const { files } = this.analysis;
    if (files.size === 0) return;
    for (const arg of command.args)
      this.budget.spend(files.get(pathOf(command, arg.replace(/^(--file=|-f)/, '')))?.length ?? 0);
  }

  private launch(launch: ChildCommand, outer: Frame, text: string): string {
    const frame = { ...(launch.sameShell ? outer : this.forked(outer)), stdin: launch.stdin ?? outer.stdin };
    const { shell } = frame;
    if (launch.remote) Object.assign(shell, { remote: true, cwd: REMOTE_PLACE.cwd });
    if (launch.remote || launch.cwd) shell.uncheckedCd = undefined;
    if (launch.deferred) shell.strict = true;
    if (launch.cwd) Object.assign(shell, { cwd: joinPath(launch.cwd), jumped: true });
    if ('argv' in launch) {
      for (const arg of launch.argv) this.budget.spend(arg.length + 1);
      return launch.argv.length ? this.run(launch.argv, text, frame, []) : '';
    }
    if (launch.args) shell.positional = launch.args;
    if (launch.name) shell.variables.own.set('0', [launch.name]);
    return this.text(launch.powershell ? powershellAsBash(launch.script) : launch.script, frame);
  }
}
