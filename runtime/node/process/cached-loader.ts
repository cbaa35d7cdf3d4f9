// Calls the function in NAME.body.cjs. Compiling that takes longer than all else that a hook does, so V8's
// bytecode for it is kept in the user's cache folder, which may be deleted at any time.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = __filename.replace(/cjs$/, 'body.cjs');
const source = readFileSync(filename);
const { XDG_CACHE_HOME, HOME, USERPROFILE } = process.env;
const home = HOME || USERPROFILE;
// Not the temporary folder, where other users and sandboxed commands can write.
const cacheHome = XDG_CACHE_HOME || (home && `${home}/.cache`);
const cacheFile = cacheHome && `${cacheHome}/hookwright/${source.length}-${process.version}-${process.arch}`;

/** The source follows its bytecode in the file, because V8 itself only compares the source's length. */
function readBytecode(file: string): Buffer | undefined {
  try {
    const kept = readFileSync(file);
    return kept.subarray(-source.length).equals(source) ? kept.subarray(0, -source.length) : undefined;
  } catch {
    return undefined;
  }
}

function keepBytecode(file: string, script: Script): void {
  try {
    module.exports.rehearse?.();
    mkdirSync(`${cacheHome}/hookwright`, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, Buffer.concat([script.createCachedData(), source]));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Without a cache the hook is only slower.
  }
}

const cachedData = cacheFile ? readBytecode(cacheFile) : undefined;
const script = new Script(source.toString(), { filename, cachedData });
script.runInThisContext()(module, require);
// At the end, the bytecode also holds the functions that were compiled on the way.
if (cacheFile && (!cachedData || script.cachedDataRejected)) process.on('exit', () => keepBytecode(cacheFile, script));
