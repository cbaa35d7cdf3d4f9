import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { writeTree } from '../../src/support/scratch.ts';

export const ROOT = join(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/cli.js');
export const HOST = join(ROOT, 'node_modules/.bin/claude');
/** As `env` of a run: the CLI finds no Claude Code. */
export const NO_HOST = { HOOKWRIGHT_CLAUDE: join(ROOT, 'no-such-claude') };

const made = [];
afterAll(() => {
  for (const root of made.splice(0)) rmSync(root, { recursive: true, force: true });
});

/** Starts a program; the promise gives its exit code and output, and has the process as `child`. */
export function run(program, args, { cwd, env, input = '' } = {}) {
  const child = spawn(program, args, { cwd, env });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const result = new Promise((done, fail) => {
    child.on('error', fail).on('close', (code) => done({ code, ...output, json: () => JSON.parse(output.stdout) }));
  });
  return Object.assign(result, { child });
}

/** A scratch project, whose path has a space, with a scratch home beside it. Removed after the test file. */
export function sandbox({ files = {}, home = {}, git = false } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hookwright-test-')));
  made.push(root);
  const projectDir = join(root, 'my project');
  const homeDir = join(root, 'home');
  writeTree(projectDir, files);
  writeTree(homeDir, home);
  mkdirSync(join(root, 'tmp'));
  const env = {
    PATH: process.env.PATH,
    HOME: homeDir,
    TMPDIR: join(root, 'tmp'),
    HOOKWRIGHT_CLAUDE: HOST,
    HOOKWRIGHT_CODEX: join(ROOT, 'no-such-agent'),
    HOOKWRIGHT_COPILOT: join(ROOT, 'no-such-agent'),
    NO_COLOR: '1',
  };
  const path = (name) => resolve(projectDir, name);
  const box = {
    root,
    projectDir,
    homeDir,
    env,
    site: { projectDir, homeDir, configDir: join(homeDir, '.claude'), pluginDirs: [], env },
    path,
    exists: (name) => existsSync(path(name)),
    read: (name) => readFileSync(path(name), 'utf8'),
    readJson: (name) => JSON.parse(box.read(name)),
    write: (more) => writeTree(projectDir, more),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: projectDir,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    run: (program, args, options = {}) =>
      run(program, args, { ...options, cwd: path(options.cwd ?? '.'), env: { ...env, ...options.env } }),
    hookwright: (args, options) => box.run(process.execPath, [CLI, ...args], options),
  };
  if (git) {
    box.git('init', '--quiet', '--initial-branch=main');
    box.git('add', '--all');
    box.git('commit', '--quiet', '--allow-empty', '--message=Start');
  }
  return box;
}
