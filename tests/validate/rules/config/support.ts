import { validate } from '../../../../src/validate/validate.ts';
import { sandbox } from '../../../support/sandbox.ts';

/** A sandbox for a rule's example, whose `~/` files go to the home. */
export function exampleBox(tree) {
  const entries = Object.entries(tree);
  const home = entries.filter(([name]) => name.startsWith('~/')).map(([name, content]) => [name.slice(2), content]);
  const files = entries.filter(([name]) => !name.startsWith('~/'));
  return sandbox({ files: Object.fromEntries(files), home: Object.fromEntries(home) });
}

/** The errors and warnings for some files, each as "severity rule". */
export async function alarms(tree, options = {}) {
  const { findings } = await validate({ site: exampleBox(tree).site, ...options });
  return findings.filter(({ severity }) => severity !== 'info').map(({ severity, rule }) => `${severity} ${rule}`);
}
