// Claude Code reads all of stdout as the answer, and takes an answer with anything else beside it for no objection.
import { readFileSync } from 'node:fs';
import type { ProcessOutput } from './answer.ts';

type Native = Record<string, (...args: unknown[]) => unknown>;

interface State {
  /** Undefined until it is known whether this process is a hook. */
  isDiverting?: boolean;
  wasWritten?: boolean;
  /** Under Bun, points descriptor 1 at stderr or back. */
  redirect?(isOn: boolean): void;
}

// Shared, because a script may load several bundles, each with a copy of this module.
const KEY = Symbol.for('hookwright.stdout');
const isFirstCopy = !(KEY in globalThis);
const state: State = Reflect.get(globalThis, KEY) ?? {};
Reflect.set(globalThis, KEY, state);

/** Before `runHook`, the script's text decides: a script that only imports a helper keeps its stdout. */
function diverts(): boolean {
  try {
    state.isDiverting ??= /\brunHook\(/.test(readFileSync(process.argv[1] ?? '', 'utf8'));
  } catch {
    state.isDiverting = false;
  }
  return state.isDiverting;
}

function before(holder: Native, name: string, change: (args: unknown[]) => void): void {
  const original = holder[name];
  if (!original) return;
  holder[name] = function (...args) {
    change(args);
    return original.apply(this, args);
  };
}

function divertChild(args: unknown[]): void {
  for (const stream of args.flatMap((each) => Object(each).stdio ?? each))
    if (stream?.fd === 1 && diverts()) stream.fd = 2;
}

/** Node has no dup2. Its bindings are the one place that every use of descriptor 1 passes, however it was imported. */
function divertDescriptor(): void {
  const { binding } = process as unknown as { binding(name: string): Native };
  for (const name of ['writeString', 'writeBuffer', 'writeBuffers', 'writeFileUtf8'])
    before(binding('fs'), name, (args) => {
      if (args[0] === 1 && diverts()) args[0] = 2;
    });
  before(binding('spawn_sync'), 'spawn', divertChild);
  before(binding('process_wrap').Process?.prototype, 'spawn', divertChild);
}

/** Bun's console and child processes bypass all of Node's bindings, but Bun can call the C library. */
function redirectInBun(): (isOn: boolean) => void {
  const { dlopen } = process.getBuiltinModule('bun:ffi') as {
    dlopen(name: string, calls: object): { symbols: Native };
  };
  const { dup, dup2 } = dlopen(process.platform === 'darwin' ? 'libSystem.B.dylib' : 'libc.so.6', {
    dup: { args: ['int'], returns: 'int' },
    dup2: { args: ['int', 'int'], returns: 'int' },
  }).symbols;
  const answerTo = dup?.(1);
  return (isOn) => void dup2?.(isOn ? 2 : answerTo, 1);
}

function divertStream(stdout: NodeJS.WriteStream): NodeJS.WriteStream {
  if (!Object.hasOwn(stdout, 'write') && diverts()) stdout.write = process.stderr.write.bind(process.stderr);
  return stdout;
}

/** From now on, what a hook or its children print goes to stderr. It opens no stream, since that is slow. */
export function divertOutput(): void {
  if (!isFirstCopy) return;
  const open = Object.getOwnPropertyDescriptor(process, 'stdout')?.get;
  if (process.getActiveResourcesInfo?.().includes('PipeWrap'))
    state.wasWritten = divertStream(process.stdout).bytesWritten > 0;
  if (open) Object.defineProperty(process, 'stdout', { get: () => divertStream(open.call(process)) });
  try {
    if (process.versions.bun) state.redirect = redirectInBun();
    else divertDescriptor();
    state.redirect?.(diverts());
  } catch {
    // Another JavaScript runtime, Bun on Windows, or Node's permission model has no such calls.
  }
}

export function setDiverting(isOn: boolean): void {
  state.isDiverting = isOn;
  state.redirect?.(isOn);
}

/** If the script printed before it loaded the runtime, only an exit code still reaches Claude Code. */
export function deliverable(hookName: string, answer: ProcessOutput): ProcessOutput {
  if (!state.wasWritten || !answer.stdout.startsWith('{')) return answer;
  const { reason, hookSpecificOutput: specific = {} } = JSON.parse(answer.stdout);
  const refusal = /deny|ask/.test(specific.permissionDecision) ? specific.permissionDecisionReason : reason;
  if (refusal) return { exitCode: 2, stdout: '', stderr: `${refusal}\n` };
  const stderr = `Hook ${hookName} failed: it printed above its require of the runtime. Move that line below it.\n`;
  return { exitCode: 1, stdout: '', stderr };
}
