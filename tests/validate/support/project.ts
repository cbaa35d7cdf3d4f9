import { validate } from '../../../src/validate/validate.ts';
import { sandbox } from '../../support/sandbox.ts';

/** A sandbox from one tree, in which paths that start with `~/` lie in the home. */
export function projectOf(tree) {
  const entries = Object.entries(tree);
  return sandbox({
    files: Object.fromEntries(entries.filter(([name]) => !name.startsWith('~/'))),
    home: Object.fromEntries(entries.flatMap(([name, text]) => (name.startsWith('~/') ? [[name.slice(2), text]] : []))),
  });
}

export async function findingsIn(tree, options = {}) {
  return (await validate({ site: projectOf(tree).site, ...options })).findings;
}

export const serious = (findings) => findings.filter(({ severity }) => severity !== 'info');

export const brief = (findings) => findings.map(({ severity, rule, message }) => `${severity}[${rule}] ${message}`);
