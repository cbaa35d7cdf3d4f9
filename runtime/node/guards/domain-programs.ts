// Which domains have rules for a program. The matcher in domains.ts is loaded only if one may.
import { among } from '../shell/options.ts';
import { shown } from '../shell/values.ts';
import { DOMAINS, LAUNCHERS } from './domains.generated.ts';

/** `prisma` for `prisma@6`, `railway` for `@railway/cli`, `manage` for `./manage.py`, `aws` for `amazon/aws-cli:2`. */
export function toolName(name: string): string {
  const path = shown(name.slice(-200)).toLowerCase().replaceAll('\\', '/');
  return path
    .replace(/^@([\w-]+)\/cli\b/, '$1')
    .replace(/.*node_modules\/([\w-]+)\/(build|dist)\/index\.js$/s, '$1')
    .replace(/.*\//s, '')
    .replace(/[@:].*|\.(exe|cmd|bat|ps1|sh|py|[cm]?js|phar|jar)$/s, '')
    .replace(/^(python|php)[\d.]+$|^(aws)-cli$|[-_]v?\d+\.[\d.]+$/, '$1$2');
}

export const domainsOf = (program: string): [string, (typeof DOMAINS)[string]][] =>
  Object.entries(DOMAINS).filter(
    ([, { programs, prefixes }]) => among(program, programs) || prefixes.some((each) => program.startsWith(each)),
  );

export function mayHaveRules(name: string): boolean {
  const tool = toolName(name);
  return (
    domainsOf(tool).length > 0 || LAUNCHERS.some((launcher) => launcher.split(' ', 1)[0]?.split('|').includes(tool))
  );
}
