import { execFileSync } from 'node:child_process';
import ignore from 'ignore';
import { expect, test } from 'vitest';
import { byPattern, without } from '../../src/repository/tools/excluded-files.ts';

const PATHS =
  `a.py gen.py gen/a.py gen/b/a.py src/gen/a.py regen/a.py generated/a.py src/a_pb2.py a_pb2.pyi docs/conf.py
  src/docs/conf.py docs/a/b.md tests/data/a.py src/tests/data/a.py a.min.js src/a.js a.jsx`.split(/\s+/);
const PATTERNS =
  String.raw`gen gen/ /gen/ ^gen ^gen/ ^/gen/ ^gen/.* ^(gen|docs)/ ^docs/conf.py$ docs/conf\.py _pb2\.pyi?$
  .*_pb2\.py$ ^docs/.*\.md$ tests/data/ ^(tests/data/.*|a\.py)$ \.min\.js$ (^|/)gen/ .*/gen/.* ^$ \.jsx?$ ^/docs ^src/.*/a\.py$`.split(
    /\s+/,
  );

test.each(['', '/'])("globs leave out what Python's search finds in paths that start with '%s'", (root) => {
  const program = `import json, re, sys
root, patterns, paths = json.load(sys.stdin)
print(json.dumps([[path for path in paths if not re.search(each, root + path)] for each in patterns]))`;
  const kept = JSON.parse(execFileSync('python3', ['-c', program], { input: JSON.stringify([root, PATTERNS, PATHS]) }));
  const spelled = PATTERNS.map((pattern, index) => ({ pattern, index, ...byPattern(pattern, root) })).filter(
    ({ guard }) => !guard,
  );
  expect(spelled.length).toBeGreaterThan(PATTERNS.length / 2);
  for (const { pattern, index, globs } of spelled) {
    const list = ignore().add(without(['*'], globs));
    expect
      .soft(
        PATHS.filter((path) => list.ignores(path)),
        `${pattern}: ${globs}`,
      )
      .toEqual(kept[index]);
  }
});
