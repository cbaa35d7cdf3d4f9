import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile } from '../../../claude/config/files.ts';
import type { Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';

/** Where install records lie, from the folder of a file that registers hooks. */
const RECORDS = ['hooks/hookwright.json', 'hooks/local/hookwright.json', 'scripts/hookwright.json'];

async function* problemsIn(file: string): AsyncIterable<Problem> {
  // Node's crypto is slow to load, and many projects have no record.
  const { fingerprint } = await import('../../../support/fingerprint.ts');
  const text = new TextDecoder().decode(readFileSync(file));
  for (const [path, known] of Object.entries<{ fingerprint?: string } | null>(JSON.parse(text).runtime ?? {})) {
    const copy = join(dirname(file), path);
    if (isFile(copy) && fingerprint(readFileSync(copy)) === known?.fingerprint) continue;
    yield {
      at: { in: { file, text }, offset: Math.max(text.lastIndexOf(`"${path}"`), 0), length: path.length + 2 },
      message: isFile(copy)
        ? `${path} is not as Hookwright wrote it, and the hooks here run it. Review the change, or undo it with \`hookwright update --force\`, which also overwrites edited scripts.`
        : `${path} is missing, so a hook that needs it fails. Run \`hookwright update\`, and commit the file.`,
    };
  }
}

const example = (text: string): Record<string, unknown> => ({
  '.claude/settings.json': {},
  '.claude/hooks/hookwright.json': {
    version: 1,
    hooks: [],
    runtime: { 'lib/common.sh': { hookwright: '1.0.0', fingerprint: '1f69edfdbe5dccae' } },
    origins: {},
  },
  '.claude/hooks/lib/common.sh': text,
});

export const runtimeChanged = configRule({
  id: 'runtime-changed',
  summary: "A file of Hookwright's runtime differs from its install record, or is missing.",
  explanation:
    'The runtime beside generated hooks is marked as generated, so reviewers do not see it, and yet every guard runs it. Keep your own code in the scripts. The check trusts `hookwright.json`; `hookwright update --dry-run` compares with the release itself.',
  bad: example('exit 0\n'),
  good: example('# As written.\n'),
  proof: undefined,
  async check({ configuration, notChecked }) {
    const problems: Problem[] = [];
    const files = configuration.sources.flatMap(({ file }) => RECORDS.map((path) => join(dirname(file), path)));
    for (const file of [...new Set(files)].filter(isFile)) {
      try {
        for await (const problem of problemsIn(file)) problems.push(problem);
      } catch (error) {
        notChecked(`The runtime was not compared with ${file}: ${(error as Error).message}`);
      }
    }
    return problems;
  },
});
