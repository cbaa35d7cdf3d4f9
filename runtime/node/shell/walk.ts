// Follows a script as the shell would run it, taking every branch, and lists the simple commands.
import {
  type Command as CommandNode,
  forEachChild,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
  type While,
} from 'unbash';
import { joinPath, LONGEST_PATH } from '../paths.ts';
import type { Place } from '../place.ts';
import { applyBuiltin, noteChecks } from './builtins.ts';
import { assign, type Expander, expandWord } from './expand.ts';
import { launchesOf } from './launches.ts';
import {
  type Analysis,
  type Command,
  type Launch,
  pathOf,
  programOf,
  REMOTE_PLACE,
  type Shell,
  subshell,
} from './model.ts';
import { among } from './options.ts';
import { outputOf } from './output.ts';
import { parseWithinLimits } from './parse.ts';
import { powershellAsBash } from './powershell.ts';
import { save, streamsOf } from './streams.ts';
import { SOMETHING } from './values.ts';

const MOST_COMMANDS = 250_000;
const DEEPEST_NESTING = 200;
/** What starting the parser costs, in characters of the budget. */
const PARSE_COST = 500;

/** Where in the walk a node stands. */
interface Frame {
  shell: Shell;
  /** The text that the node's positions index. */
  source: string;
  stdin: string | undefined;
  parent: Command | undefined;
  depth: number;
}

/** One walk. Each method gives what its node prints, and throws a RangeError at a limit. */
export class Walk {
  readonly analysis: Analysis = { commands: [], files: new Map(), cutShort: false };
  private readonly functions = new Map<string, { body: SyntaxNode; source: string; running: boolean }>();
  private readonly place: Place;
  /** Characters left to expand or to walk again, which keeps loops, calls and `eval` linear in the input. */
  private budget: number;

  constructor(place: Place, budget: number) {
    this.place = place;
    this.budget = budget;
  }

  text(source: string, frame: Frame): string {
    this.spend(source.length);
    return this.script(parseWithinLimits(source), { ...frame, source });
  }

  private spend(characters: number): void {
    this.budget -= characters;
    if (this.budget < 0) throw new RangeError('The command expands too far');
  }

  private script(script: ParsedScript, outer: Frame): string {
    const frame = script.source === undefined ? outer : { ...outer, source: script.source };
    const output = this.children(script, frame);
    if (script.errors?.some(({ message }) => /nest|depth/i.test(message))) this.analysis.cutShort = true;
    // Another shell may accept what bash does not, and the partial tree may lack it: read each piece by itself.
    const rest = script.errors?.[0] ? frame.source.slice(script.errors[0].pos, script.end) : '';
    this.spend(rest.length);
    for (const source of rest.split(/[\n;]|&&/).filter(Boolean)) {
      this.spend(PARSE_COST);
      this.children(parseWithinLimits(source), { ...frame, source });
    }
    return output;
  }

  private children(node: SyntaxNode, frame: Frame): string {
    let output = '';
    forEachChild(node, (child) => {
      output += this.node(child, frame);
    });
    return output;
  }

  private node(node: SyntaxNode, outer: Frame): string {
    const frame = this.deeper(outer);
    switch (node.type) {
      case 'Script':
        this.spend(node.end - node.pos);
        return this.script(node, this.forked(frame));
      case 'Statement':
        return this.node(node.command, node.background ? this.forked(outer) : outer);
      case 'Subshell':
        return this.node(node.body, this.forked(frame));
      case 'Command':
        return this.simple(node, frame);
      case 'Pipeline': {
        if (node.commands.length === 1) return this.children(node, frame);
        let stdin = frame.stdin;
        for (const stage of node.commands) stdin = this.node(stage, { ...this.forked(frame), stdin });
        return stdin ?? '';
      }
      case 'Redirected':
        return this.redirected(node.redirects, frame, (inner, redirects) => {
          this.record([''], frame.source.slice(node.pos, node.end), inner, redirects);
          return this.node(node.command, inner);
        });
      case 'For':
      case 'Select': {
        const items =
          node.wordlist?.flatMap((word) => expandWord(word, this.expander(frame))) ?? frame.shell.positional;
        return this.repeat(node.body, items.length ? items : [SOMETHING], (item) => {
          frame.shell.variables.own.set(node.name.value, [item]);
          return this.node(node.body, frame);
        });
      }
      case 'TestCommand':
        noteChecks(frame.source.slice(node.pos, node.end), frame.shell);
        return this.children(node, frame);
      case 'While':
        return this.whileLoop(node, frame);
      case 'Function':
        this.functions.set(node.name.value, { body: node.body, source: frame.source, running: false });
        return '';
      default:
        return this.children(node, frame);
    }
  }

  private deeper(frame: Frame): Frame {
    if (frame.depth > DEEPEST_NESTING) throw new RangeError('The command nests too deeply');
    return { ...frame, depth: frame.depth + 1 };
  }

  private forked(frame: Frame): Frame {
    return { ...frame, shell: subshell(frame.shell) };
  }

  private repeat(body: SyntaxNode, items: string[], turn: (item: string) => string): string {
    return items.reduce((output, item) => {
      this.spend(body.end - body.pos);
      return output + turn(item);
    }, '');
  }

  /** `while read` goes round once for each line of a known input; any other loop goes round once. */
  private whileLoop(loop: While, frame: Frame): string {
    const reads = /\bread\b/.test(frame.source.slice(loop.clause.pos, loop.clause.end));
    const lines = reads ? (frame.stdin ?? '').split('\n').filter(Boolean) : [];
    if (lines.length === 0) return this.children(loop, frame);
    return this.repeat(loop, lines, (stdin) => this.children(loop, { ...frame, stdin }));
  }

  private expander(frame: Frame): Expander {
    return {
      shell: frame.shell,
      place: frame.shell.remote ? REMOTE_PLACE : this.place,
      spend: (characters) => this.spend(characters),
      substitute: (script) => (script ? this.node(script, frame) : SOMETHING),
      fileHolding: (content) => {
        const path = `/dev/fd/${this.analysis.files.size + 63}`;
        this.analysis.files.set(path, content);
        return path;
      },
    };
  }

  private redirected(
    nodes: readonly Redirection[],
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

  private simple(node: CommandNode, frame: Frame): string {
    const expander = this.expander(frame);
    const argv = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === 'Word' ? expandWord(word, expander) : assign(word, expander),
    );
    // Assignments before a program hold for that program alone.
    const assignments = node.prefix.filter((item) => item.type === 'Assignment');
    const own = node.name && assignments.length && !among(argv[0], 'read cd') ? this.forked(frame) : frame;
    for (const assignment of assignments) assign(assignment, this.expander(own));
    if (argv.length === 0 && node.redirects.length === 0) return '';
    const text = frame.source.slice(node.pos, node.end);
    return this.redirected(node.redirects, frame, ({ stdin }, redirects) =>
      this.run(argv, text, { ...own, stdin }, redirects),
    );
  }

  private record([name = '', ...args]: string[], text: string, frame: Frame, redirects: Command['redirects']): Command {
    const { shell, stdin, parent } = frame;
    const { cwd, jumped, remote } = shell;
    const command = { name, program: programOf(name), args, cwd, jumped, text, stdin, redirects, remote, parent };
    this.spend(stdin?.length ?? 0);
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
      this.spend(called.body.end - called.body.pos);
      [called.running, shell.positional] = [true, command.args];
      const output = this.node(called.body, { ...frame, source: called.source });
      [called.running, shell.positional] = [false, positional];
      return output;
    }
    const place = shell.remote ? REMOTE_PLACE : this.place;
    if (applyBuiltin(command, shell, place)) return '';
    this.spendOnFiles(command);
    const printed = outputOf(command, place, this.analysis);
    this.spend(printed.length);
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
      this.spend(files.get(pathOf(command, arg.replace(/^(--file=|-f)/, '')))?.length ?? 0);
  }

  private launch(launch: Launch, outer: Frame, text: string): string {
    const frame = { ...(launch.sameShell ? outer : this.forked(outer)), stdin: launch.stdin ?? outer.stdin };
    const { shell } = frame;
    if (launch.remote) Object.assign(shell, { remote: true, cwd: REMOTE_PLACE.cwd });
    if (launch.deferred) shell.strict = true;
    if (launch.cwd) Object.assign(shell, { cwd: joinPath(launch.cwd), jumped: true });
    if ('argv' in launch) {
      for (const arg of launch.argv) this.spend(arg.length + 1);
      return launch.argv.length ? this.run(launch.argv, text, frame, []) : '';
    }
    if (launch.args) shell.positional = launch.args;
    if (launch.name) shell.variables.own.set('0', [launch.name]);
    return this.text(launch.powershell ? powershellAsBash(launch.script) : launch.script, frame);
  }
}
