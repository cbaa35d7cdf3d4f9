#!/usr/bin/env node
// The `hookwright` command. `validate` runs on every save and commit, and would spend most of its time compiling its
// parsers. So it is one bundle, whose bytecode is kept beside it wherever the package's folder can be written.
import { accessSync, constants, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** Set by the build. Its name holds a hash of its text, since V8 compares only the length. */
declare const VALIDATE_BUNDLE: string;

/** A cache's first line has the languages whose code it has seen run, and a checksum: damaged bytecode crashes V8. */
function readCache(file: string): { languages: string[]; cachedData?: Buffer } {
  try {
    const kept = readFileSync(file);
    const end = kept.indexOf('\n');
    const { languages, checksum } = JSON.parse(kept.toString('utf8', 0, end));
    const cachedData = kept.subarray(end + 1);
    return checksum === crc32(cachedData) ? { languages, cachedData } : { languages: [] };
  } catch {
    return { languages: [] };
  }
}

function writeCache(file: string, languages: ReadonlySet<string>, script: Script): void {
  try {
    accessSync(dirname(file), constants.W_OK);
    const draft = `${file}.${process.pid}`;
    const bytecode = script.createCachedData();
    const header = JSON.stringify({ languages: [...languages], checksum: crc32(bytecode) });
    writeFileSync(draft, Buffer.concat([Buffer.from(`${header}\n`), bytecode]));
    renameSync(draft, file);
  } catch {
    // Without a cache the command is only slower.
  }
}

function startValidate(): void {
  const filename = join(__dirname, VALIDATE_BUNDLE);
  const cacheFile = `${filename}.${process.version}-${process.arch}.cache`;
  const { languages, cachedData } = readCache(cacheFile);
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const bundle = { exports: { languagesRead: new Set<string>() } };
  script.runInThisContext()(bundle, require, dirname(filename));
  process.on('exit', () => {
    const known = script.cachedDataRejected ? [] : languages;
    const all = new Set([...known, ...bundle.exports.languagesRead]);
    if (all.size > known.length) writeCache(cacheFile, all, script);
  });
}

// A computed name keeps the bundler from taking the other commands in.
if (process.argv[2] === 'validate') startValidate();
else import(['.', 'chunks', 'main.mjs'].join('/'));
