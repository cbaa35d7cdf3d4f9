import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { runOnHost } from '../../../../src/engines/real/run-on-host.ts';
import { hostValidator } from '../../../../src/validate/rules/config/host-validator.ts';
import { CONFIG_RULES } from '../../../../src/validate/rules/index.ts';
import { HOST } from '../../../support/sandbox.ts';
import { exampleBox } from './support.ts';

const outcomes = new Map();

/** Many rules share their good example, which then runs once. */
function onHost(tree, { scenario, pluginDir }) {
  const key = JSON.stringify([tree, scenario, pluginDir]);
  if (!outcomes.has(key)) {
    const { site } = exampleBox(tree);
    const pluginDirs = pluginDir ? [resolve(site.projectDir, pluginDir)] : [];
    outcomes.set(key, runOnHost(scenario, { ...site, pluginDirs }, { path: HOST }));
  }
  return outcomes.get(key);
}

test.each([...CONFIG_RULES, hostValidator].filter(({ proof }) => proof))(
  '$id: on the real Claude Code the bad example fails and the good one works',
  async ({ bad, good, proof }) => {
    expect(await onHost(bad, proof)).toMatchObject(proof.bad);
    expect(await onHost(good, proof)).toMatchObject(proof.good);
  },
);
