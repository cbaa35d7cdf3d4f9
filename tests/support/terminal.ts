import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { CLI } from './sandbox.ts';

/** Python's standard library has a pseudo-terminal, and Node's has none. */
const IN_TERMINAL = `
import os, pty, sys
status = pty.spawn(["sh", "-c", 'stty cols 80 rows 50; exec "$@"', "sh"] + sys.argv[1:])
sys.exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 99)`;
const PATIENCE_MS = 120_000;

export const KEYS = {
  enter: '\r',
  down: '\x1b[B',
  up: '\x1b[A',
  space: ' ',
  ctrlC: '\x03',
  escape: '\x1b',
  clear: '\x15',
};

/** Starts the CLI in a real terminal of 80 columns. */
export function inTerminal(box, args, env = {}) {
  const child = spawn('python3', ['-c', IN_TERMINAL, process.execPath, CLI, ...args], {
    cwd: box.projectDir,
    env: { ...box.env, TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env },
  });
  onTestFinished(() => void child.kill());
  let raw = '';
  let readTo = 0;
  let hasEnded = false;
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    raw += chunk;
  });
  child.stdin.on('error', () => {});
  const ended = new Promise((done) => child.on('close', done)).finally(() => {
    hasEnded = true;
  });
  const shown = () => stripVTControlCharacters(raw).replaceAll('\r', '');

  async function waitFor(text) {
    for (const start = Date.now(); !shown().includes(text, readTo); await new Promise((done) => setTimeout(done, 20))) {
      if (hasEnded || Date.now() - start > PATIENCE_MS)
        throw new Error(`"${text}" never came after:\n${shown().slice(-2500)}`);
    }
    readTo = shown().indexOf(text, readTo) + text.length;
  }

  return {
    /** Waits for each question in turn and types its keys, then Enter unless they cancel. */
    async answer(...exchanges) {
      for (const [question, ...keys] of exchanges.map((each) => [each].flat())) {
        await waitFor(`◆  ${question}`);
        // The prompt's last line: it has taken over the terminal by then.
        await waitFor('└');
        const cancels = keys.includes(KEYS.ctrlC) || keys.includes(KEYS.escape);
        child.stdin.write(keys.join('') + (cancels ? '' : KEYS.enter));
        if (!cancels) await waitFor('◇');
      }
    },
    type: (...keys) => child.stdin.write(keys.join('')),
    waitFor,
    /** The exit code, all that was shown, and that as one line of prose. */
    async finish() {
      const code = await ended;
      return { code, text: shown(), prose: shown().replace(/[\s│]+/g, ' ') };
    },
  };
}
