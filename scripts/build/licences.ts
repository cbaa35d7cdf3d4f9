import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(join(folder, file), 'utf8').trim() : 'The package has no licence file.';
  return `${name}${folder === '.' ? '' : ` ${version}`} (${license})\n\n${text}\n`;
}

/** Writes our licence and that of every package whose code is in one of the bundles. */
export function writeLicences(file: string, bundles: readonly Metafile[]): void {
  const inputs = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  writeFileSync(file, ['.', ...[...folders].sort()].map(noticeOf).join(`\n${'-'.repeat(72)}\n\n`));
}
