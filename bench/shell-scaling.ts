// The CPU time that the guards take on commands of 100 KB, 1 MB and 10 MB: `npx tsx bench/shell-scaling.ts [SHAPE]`.
import { dangerous, writes } from '../runtime/node/entries/shell.ts';

const PLACE = { projectDir: '/home/dev/app', cwd: '/home/dev/app', homeDir: '/home/dev', tempDir: '/tmp' };

/** What stands before, is repeated, and stands after. */
const SHAPES: Record<string, [string, string, string]> = {
  heredoc: ["cat > a <<'E'\n", 'some text\n', 'E'],
  'expanding heredoc': ['cat > a <<E\n', 'some $text here\n', 'E'],
  'one word': ['echo ', 'a', ''],
  'quoted text': ['git commit -m "', 'a b ', '"'],
  commands: ['', 'echo some more text\n', ''],
  pipeline: ['ls', ' | sort', ''],
  operands: ['rm -rf', ' dist/a', ''],
  flags: ['rm -', 'f', ' a'],
  'one path': ['rm -rf ', 'a/', ''],
  stars: ['rm -rf ', '*a', ''],
  brackets: ['rm -rf ', '[', ''],
  braces: ['echo ', '{', ''],
  'open substitutions': ['', '$(', ''],
  'open parameters': ['echo ', '${a:-', ''],
  'open parentheses': ['', '(', ''],
  'open heredocs': ['cat', ' <<a', ''],
  'syntax errors': ['', ') a;', ''],
  appends: ['', 'echo some text >> a\n', ''],
  sql: ['psql <<E\n', "UPDATE a SET b = ('c') WHERE d;\n", 'E'],
  'sql blank lines': ['psql -c "', ' \n', '"'],
  python: ["python3 <<'E'\n", 'run("a", \'b) # c\n', 'E'],
  'rerun file': [`cat > a <<E\n${'SELECT 1;\n'.repeat(5000)}E\n`, 'psql -f a\n', ''],
  xargs: ['xargs -I{} rm -rf {} <<E\n', 'dist/a\n', 'E'],
  find: ['find . ', '-name a -o ', '-delete'],
  powershell: ['pwsh -c "', '$a = (b) ', '"'],
};

function time([before, unit, after]: [string, string, string], size: number): { ms: number; verdict: string } {
  const call = { tool_name: 'Bash', tool_input: { command: before + unit.repeat(size / unit.length) + after } };
  const start = process.cpuUsage();
  const verdict = dangerous(call, PLACE, 'never') ? 'deny' : dangerous(call, PLACE, 'risky') ? 'ask' : 'pass';
  writes(call, PLACE, ['.env']);
  return { ms: process.cpuUsage(start).user / 1000, verdict };
}

for (const [name, shape] of Object.entries(SHAPES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const cells: string[] = [];
  for (const size of [1e5, 1e6, 1e7]) {
    const { ms, verdict } = time(shape, size);
    cells.push(`${ms.toFixed(0).padStart(6)} ms ${verdict.padEnd(4)}`);
    if (ms > 1000) break;
  }
  console.log(name.padEnd(20), ...cells);
}
