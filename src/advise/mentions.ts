// The commands, paths, tools and addresses that a description names.
import { isGrammar } from './terms.ts';

export interface Mentions {
  commands: string[];
  /** Those of the commands that it asks for in the place of others. */
  preferred: string[];
  paths: string[];
  tools: string[];
  domains: string[];
  url?: string;
}

/** Programs that can be told from ordinary words. Any other has to be in backticks or quotes. */
const PROGRAMS = new Set(
  `ansible apt apt-get aws az brew bun bundle cargo chmod chown curl dd deno docker docker-compose dotnet eslint flyctl
  gcloud gh git gradle helm heroku jest killall kubectl ls mvn mypy mysql nc netcat npm npx pip pip3 pipx pkill pnpm
  poetry prisma psql pulumi pytest redis-cli rm rsync ruff scp ssh sudo systemctl terraform tsc twine uv vercel vitest
  wget wrangler yarn rg ripgrep grep sed awk tofu cdk firebase netlify rails rake podman ansible-playbook mongosh conda`.split(
    /\s+/,
  ),
);
/** These are programs only before one of their usual arguments. */
const AMBIGUOUS = /^(make (test|check|lint|build|clean|deploy|install)|go (test|vet|build|get|mod|generate))\b/;
/** After these, a program's name is an adjective, as in "git hooks". */
const ABOUT_A_PROGRAM =
  /^(hooks?|history|repo\w*|keys?|credentials|containers|daemon|shop|projects?|output|warnings|state|packages?|dependenc\w+|branch\w*|files?|pushes|commits|messages?)$/;
const ENDS_A_COMMAND =
  /^(a|after|against|altogether|always|an|and|any|anywhere|are|as|at|automatically|before|but|by|commands?|completely|directly|entirely|even|ever|first|for|from|here|if|in|inside|instead|into|is|it|never|not|on|only|or|rather|outright|please|should|so|that|the|then|to|unless|until|when|whenever|while|with|without|piped|errors?|fails?|pass(es|ing)?|succeeds?|has|have|was|says|must|needs?|can|will|does|me|we|you|again|anymore|ever|stuff|calls?|runs|every|each|once|via|through|over|no|until|prior|right|itself)$/;
const TOOLS: Readonly<Record<string, RegExp>> = {
  WebFetch: /\bweb ?fetch|fetch\w* (\w+ ){0,2}(pages|urls|sites|websites)|\bbrows(e|ing)\b/i,
  WebSearch: /\bweb ?search|search\w* (the )?(web|internet)/i,
  NotebookEdit: /\bNotebookEdit\b/,
  Agent: /\b(Agent|Task) tool\b/,
};
const DOMAIN = /^([a-z\d-]+\.)+(com|org|net|io|dev|ai|app|gov|edu)$/i;
const PATH = /^(\.[\w*][\w.*/-]*|[\w*.~-]*\/[\w*./-]*|[\w*-]+(\.[\w-]+)*\.[a-z]{2,6}|Dockerfile|Makefile|LICENSE)$/;
const QUOTED = /`([^`]+)`|"([^"]+)"|(?<!\w)'([^']+)'(?!\w)/g;

/** These take a second word before their options, as in `gh pr merge`. */
const TWO_LEVELS =
  /^(aws|az|gcloud|gh|prisma|\w+ (run|exec)|docker (compose|system|volume|image|container|network)|terraform state)\b/;
const NO_SUBCOMMAND =
  /^(sudo|curl|wget|ssh|scp|nc|netcat|rm|ls|rg|ripgrep|grep|sed|awk|pytest|jest|vitest|tsc|mypy|eslint|psql|mysql|dd)$/;

/** Unquoted, a command has its subcommand, options and paths. A further word is the wish's own. */
function argumentsOf(program: string, words: readonly string[]): string[] {
  const most = NO_SUBCOMMAND.test(program) ? 0 : TWO_LEVELS.test(`${program} ${words[0]}`) ? 2 : 1;
  const end = words.findIndex((word, at) => !/^-|[./]/.test(word) && (at >= most || isGrammar(word.toLowerCase())));
  return words.slice(0, end < 0 ? undefined : end);
}

function bareCommands(text: string): string[] {
  return text.split(/[,;:()]|[.!?](?:\s|$)/).flatMap((clause) => {
    const words = clause.trim().split(/\s+/);
    const commands: string[] = [];
    for (let at = 0; at < words.length; at++) {
      if (!PROGRAMS.has(words[at] ?? '') && !AMBIGUOUS.test(words.slice(at).join(' '))) continue;
      if (ABOUT_A_PROGRAM.test(words[at + 1] ?? '')) continue;
      const rest = words.slice(at + 1, at + 4);
      const end = rest.findIndex((word) => ENDS_A_COMMAND.test(word.toLowerCase()) || /^\W$/.test(word));
      const args = argumentsOf(words[at] ?? '', end < 0 ? rest : rest.slice(0, end));
      commands.push([{ netcat: 'nc', ripgrep: 'rg' }[words[at] ?? ''] ?? words[at], ...args].join(' '));
      at += args.length;
    }
    return commands;
  });
}

/** As `pnpm` in "use pnpm, never npm", "pnpm instead of npm" and "no npm, only pnpm". */
function isPreferred(command: string, text: string): boolean {
  const [before = '', after = ''] = text.split(
    new RegExp(`(?<![\\w-])[\`"']?${command.replace(/\W/g, '\\$&')}(?![\\w-])[\`"']?`),
  );
  const clause = before.split(/[,;:.]|\b(?:and|but)\b/).at(-1) ?? '';
  if (/^,? (instead of|rather than|not)\b/.test(after)) return true;
  return (
    /\b(use|uses|using|only|prefer|favou?r of|through|stick to) $/i.test(clause) &&
    !/\b(never|not|no|stop|from|ask|before|block|prevent|forbid)\b|n't\b/i.test(clause)
  );
}

export function mentionsIn(description: string): Mentions {
  const url = /https?:\/\/[^\s`"']*[^\s`"'.,)]/.exec(description)?.[0];
  const text = url ? description.replace(url, ' ') : description;
  const quoted = Array.from(text.matchAll(QUOTED), ([, ticks, double, single]) => ticks ?? double ?? single ?? '');
  const rest = text.replace(QUOTED, ',').replace(/(?<= )\.(?!env\b)[a-z]{1,5}(?= files?\b)/g, '*$&');
  const commands = [...quoted.filter((each) => !PATH.test(each) && !/^mcp__/.test(each)), ...bareCommands(rest)];
  const words = [...quoted, ...rest.split(/[\s,;()]+/).map((word) => word.replace(/[.:!?]$/, ''))].filter(
    (word) =>
      !commands.some((command) => command.split(' ').includes(word)) &&
      !/^(and\/or|e\.g|\w+\.js|\/[a-z-]+(?<!\/(etc|usr|var|tmp|opt|home|root|srv|mnt|data)))$/i.test(word),
  );
  const folders = Array.from(
    rest.matchAll(/(?<![\w./-])([\w-]+) (?:folder|directory|dir)\b/g),
    ([, name]) => `${name}/`,
  );
  const named = folders.filter(
    (name) =>
      !/^(the|a|this|that|my|our|any|home|project|working|current|repo|root|per|its|each|own|temp|of)\/$/.test(name),
  );
  return {
    commands: [...new Set(commands)],
    preferred: commands.length > 1 ? commands.filter((command) => isPreferred(command, text)) : [],
    paths: [
      ...new Set([...words.filter((word) => PATH.test(word) && !DOMAIN.test(word) && /\w/.test(word)), ...named]),
    ],
    tools: [...Object.keys(TOOLS).filter((name) => TOOLS[name]?.test(text)), ...(text.match(/\bmcp__[\w-]+/g) ?? [])],
    domains: [
      ...words.filter((word) => DOMAIN.test(word)),
      ...(url && URL.canParse(url) ? [new URL(url).hostname] : []),
    ],
    url,
  };
}
