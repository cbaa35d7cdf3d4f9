// From runtime/domains: the manual's page, and each runtime's index of which programs have rules.
import { readdirSync, readFileSync } from 'node:fs';
import launchers from '../../runtime/launchers.json' with { type: 'json' };
import type { Domain } from '../../runtime/node/guards/rule-patterns.ts';
import { code, table } from './markdown.ts';

const FOLDER = new URL('../../runtime/domains/', import.meta.url);
const NOTE = 'Written by `npm run docs` from runtime/domains and runtime/launchers.json.';

/** The programs that the patterns start with. */
function programsOf({ lists = {} }: Domain, patterns: string[]): string[] {
  const names = patterns.flatMap((pattern) => pattern.replace(/ .*/, '').split('|'));
  return [...new Set(names.flatMap((name) => (lists[name] ?? name).split('|')))];
}

const DOMAINS = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.json'))
  .sort()
  .map((file) => {
    const domain: Domain = JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8'));
    const names = programsOf(
      domain,
      domain.rules.flatMap(({ commands }) => commands),
    );
    const name = file.slice(0, -'.json'.length);
    return {
      ...domain,
      name,
      variable: name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
      programs: JSON.stringify(names.filter((each) => !each.endsWith('*')).join(' ')),
      prefixes: JSON.stringify(names.filter((each) => each.endsWith('*')).map((each) => each.slice(0, -1))),
    };
  });

const lines = (line: (domain: (typeof DOMAINS)[number]) => string): string => DOMAINS.map(line).join('\n');

const node = (): string => `// ${NOTE}
${lines(({ name, variable }) => `import ${variable} from '../../domains/${name}.json' with { type: 'json' };`)}
import type { Domain } from './rule-patterns.ts';

/** In the vendored runtime, \`load\` is what reads the file. */
export const DOMAINS: Record<string, { programs: string; prefixes: string[]; load(): Domain }> = {
${lines(({ name, variable, programs, prefixes }) => `  "${name}": { programs: ${programs}, prefixes: ${prefixes}, load: () => ${variable} },`)}
};

export const LAUNCHERS: string[] = ${JSON.stringify(launchers, null, 2)};
`;

const python = (): string => `"""${NOTE}"""

# fmt: off
# ruff: noqa: E501
# Each domain's file, its programs, and the starts of further programs' names.
DOMAIN_INDEX: dict[str, tuple[str, str, list[str]]] = {
${lines(({ name, programs, prefixes }) => `    "${name}": ("domains/${name}.json", ${programs}, ${prefixes}),`)}
}
TOOL_LAUNCHERS = ${JSON.stringify(launchers, null, 4)}
`;

const manual = (): string => `# Domains of dangerous-commands

<!-- ${NOTE} -->

[\`dangerous-commands\`](guards.md#domains) asks before each of these commands. A team can switch a domain off, or to deny. Each heading links to the domain's exact patterns.
${lines(
  (domain) => `
## [${domain.name}](../runtime/domains/${domain.name}.json)

${domain.about}.

${table(
  ['Programs', 'It would', 'Safer', 'Stopped', 'Passes'],
  domain.rules.map(({ commands, would, instead, stops, passes }) => [
    code(programsOf(domain, commands)),
    would.replace('{sql}', 'SQL'),
    instead,
    code([stops]),
    code([passes]),
  ]),
).trim()}`,
)}
`;

export function pages(): Record<string, string> {
  return {
    'runtime/node/guards/domains.generated.ts': node(),
    'runtime/python/guards/domain_index.py': python(),
    'docs/domains.md': manual(),
  };
}
