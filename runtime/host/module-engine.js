// Imitates Claude Code's module engine, so that the simulator can run Hookwright's own plugin module. It takes
// a payload on stdin and answers as a command hook would. Like Claude Code, it gives the module no Node and no file
// outside its plugin.
//
//   node --experimental-vm-modules module-engine.js PLUGIN_ROOT MODULE_FILE MODULE_TEXT EVENT
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import vm from 'node:vm';

/**
 * @typedef {import('../node/module/claude-code-api.ts').Fields} Fields
 * @typedef {import('../node/module/claude-code-api.ts').Result} Result
 * @typedef {Parameters<import('../node/module/claude-code-api.ts').On>[1]} Handler
 */

const [root = '', moduleFile = '', moduleText = '', event = ''] = process.argv.slice(2);
const globals = { TextEncoder, TextDecoder, URL, URLSearchParams, atob, btoa, structuredClone, crypto, performance };
const silent = new Proxy({}, { get: () => () => {} });
const context = vm.createContext({ ...globals, setTimeout, clearTimeout, console: silent });
/** @type {Map<string, vm.SourceTextModule>} */
const modules = new Map();

/** @type {(file: string, text: string) => vm.SourceTextModule} */
function compile(file, text) {
  try {
    const module = new vm.SourceTextModule(text, { context, identifier: file });
    modules.set(file, module);
    return module;
  } catch (error) {
    throw new Error(`${file}: ${Object(error).message}`);
  }
}

/** @type {(specifier: string, importer: vm.Module) => vm.SourceTextModule} */
function linked(specifier, { identifier }) {
  const file = resolve(dirname(identifier), specifier);
  if (!specifier.startsWith('.') || relative(root, file).startsWith('..'))
    throw new Error(`${identifier} imports ${specifier}, and a module can import only files of its plugin`);
  return modules.get(file) ?? compile(file, readFileSync(file, 'utf8'));
}

/** @returns {Promise<Map<string, { hook: Handler, instead?: Handler }>>} */
async function load() {
  const module = compile(moduleFile, moduleText);
  await module.link(linked);
  await module.evaluate();
  const handlers = new Map();
  /** @type {import('../node/module/claude-code-api.ts').On} */
  const on = (name, hook) => {
    handlers.set(name, { hook });
    return { catch: (instead) => handlers.set(name, { hook, instead }) };
  };
  Object(module.namespace).register(on, {});
  return handlers;
}

/** @returns {Fields} */
function readPayload() {
  try {
    return Object(JSON.parse(readFileSync(0, 'utf8').trim()));
  } catch {
    return {};
  }
}

/** @type {(entry: { isFile(): boolean, isDirectory(): boolean }) => string} */
const kindOf = (entry) => (entry.isFile() ? 'file' : entry.isDirectory() ? 'dir' : 'other');

const payload = readPayload();
/** @type {import('../node/module/claude-code-api.ts').Engine} */
const engine = {
  session: {
    cwd: async () => String(payload.cwd ?? process.cwd()),
    root: async () => process.env.CLAUDE_PROJECT_DIR ?? process.cwd(),
  },
  env: { get: async (name) => process.env[name] },
  fs: {
    exists: async (path) => existsSync(path),
    stat: async (path) => {
      const stats = statSync(path);
      return { realPath: realpathSync.native(path), kind: kindOf(stats), size: stats.size };
    },
    list: async (folder) =>
      readdirSync(folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: kindOf(entry),
        isLink: entry.isSymbolicLink(),
      })),
    read: async (file) => readFileSync(file, 'utf8'),
  },
  process: {
    run: async ([program = '', ...args], { timeoutMs }) => ({
      stdout: execFileSync(program, args, { encoding: 'utf8', timeout: timeoutMs, stdio: 'pipe' }),
    }),
  },
  // As in a session with no permission rules.
  tool: { check: async () => ({ decision: 'ask' }) },
  ui: { log: (text) => process.stderr.write(`${text}\n`) },
};

/** @type {(result?: Result) => string} */
function outputOf({ deny, ask, block, additionalContext, ...rest } = {}) {
  const reason = deny ?? ask;
  const specific = {
    ...rest,
    ...(reason && { permissionDecision: deny ? 'deny' : 'ask', permissionDecisionReason: reason }),
    ...(additionalContext && { additionalContext: additionalContext.join('\n') }),
  };
  const output = {
    ...(block && { decision: 'block', reason: block }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  };
  return Object.keys(output).length > 0 ? JSON.stringify(output) : '';
}

const handlers = await load().catch((error) => {
  process.stderr.write(`${error.message}\n`);
  process.exit(1);
});
const name = `classic.${event}`;
const { hook, instead } = handlers.get(name) ?? {};
const { tool_name: tool, tool_input: input, tool_use_id } = payload;
const e = event === 'PreToolUse' ? { ...Object(input), tool, tool_use_id } : payload;
/** @type {(message?: string) => import('../node/module/claude-code-api.ts').Next} */
const next = (message) => Object.assign(async () => ({}), { event: name, error: { kind: 'throw', message } });
// With nothing left to wait for, a hook that has not answered never will: in Claude Code it would time out.
const abandoned = new Promise((_, fail) => process.once('beforeExit', () => fail({})));
const result = await Promise.race([hook?.(engine, e, next()), abandoned]).catch((error) =>
  instead?.(engine, e, next(error?.message)),
);
process.stdout.write(outputOf(Object(result)));
