import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { isFile } from '../claude/config/files.ts';
import { readDraftOrFile } from '../support/drafts.ts';
import type { ScriptFile } from './facts.ts';
import { type Code, codeOfFile } from './source-positions.ts';

export const LARGEST_SCRIPT = 256 * 1024;

const SCRIPT_NAME = /\.(sh|bash|py|[cm]?[jt]s|jq)$/;

/** Hookwright's runtime, which is copied beside generated hooks. It is tested where it is made, and is not followed. */
export const isVendored = (file: string, text: string = ''): boolean =>
  /[\\/]hookwright([\\/][^\\/]+|\.\w+)$/.test(file) || text.startsWith("# Hookwright's runtime");

/** In a generated Python hook, the runtime follows this line. */
export const RUNTIME_BELOW = /^# === The rest of this file is Hookwright's runtime/m;

export interface ReadAccess {
  /** The folders that placeholders stand for. */
  folders: string[];
  /** Whether the configuration is the user's own, and so may name any file. */
  trusted: boolean;
}

/** Reads and parses each script once, however many handlers use it. */
export class ScriptFiles {
  private readonly scripts = new Map<string, ScriptFile | 'too large' | undefined>();
  private readonly trees = new Map<string, unknown>();

  constructor(private readonly load: typeof readScript = readScript) {}

  /** Undefined for what is not a script, or must not be quoted in a finding. */
  read(file: string, { trusted, folders }: ReadAccess): ScriptFile | 'too large' | undefined {
    if (!this.scripts.has(file)) this.scripts.set(file, this.load(file));
    const script = this.scripts.get(file);
    if (typeof script !== 'object' || trusted || script.shebang) return script;
    // Findings quote their file, so a stranger's settings must not be able to point at a key or a token.
    const real = realpathSync(file);
    return SCRIPT_NAME.test(real) || folders.some((folder) => real.startsWith(folder + sep)) ? script : undefined;
  }

  parsed<Tree>(code: Code, language: string, parse: (code: Code) => Tree): Tree {
    if (!code.file) return parse(code);
    const key = `${language} ${code.file}`;
    if (!this.trees.has(key)) this.trees.set(key, parse(code));
    return this.trees.get(key) as Tree;
  }

  /** The code of a file, if it can be read. */
  code(file: string, context: ReadAccess): Code | undefined {
    const script = this.read(file, context);
    return typeof script === 'object' ? codeOfFile(script) : undefined;
  }
}

function readScript(file: string): ScriptFile | 'too large' | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    if (stats.size > LARGEST_SCRIPT) return SCRIPT_NAME.test(file) ? 'too large' : undefined;
    const bytes = readDraftOrFile(file);
    if (bytes.includes(0)) return undefined;
    const text = new TextDecoder().decode(bytes);
    const shebang = /^#!\s*(\S.*)/.exec(text)?.[1]?.trim().split(/\s+/);
    return { file, text, shebang, hasByteOrderMark: bytes.readUIntBE(0, Math.min(3, bytes.length)) === 0xefbbbf };
  } catch {
    return undefined;
  }
}

/** How Node loads a file, where its name or the nearest package.json says. */
export function moduleType(file: string): 'module' | 'commonjs' | undefined {
  if (/\.[cm][jt]s$/.test(file)) return /\.m[jt]s$/.test(file) ? 'module' : 'commonjs';
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (!isFile(join(folder, 'package.json'))) continue;
    try {
      return JSON.parse(new TextDecoder().decode(readFileSync(join(folder, 'package.json')))).type;
    } catch {
      return undefined;
    }
  }
  return undefined;
}
