// The conditions on branches, commits and dependencies, in Node and Python, against real repositories.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { branch, changesBranch, editsBranch } from '../../runtime/node/guards/branches.ts';
import { badCommitMessage } from '../../runtime/node/guards/commit-message.ts';
import { addsDependency } from '../../runtime/node/guards/dependencies.ts';
import { skipsHooks } from '../../runtime/node/guards/skipped-hooks.ts';
import { placeAt } from '../../runtime/node/place-from-process.ts';
import { bash, write } from '../support/hooks.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const box = sandbox({
  git: true,
  files: {
    '.gitignore': 'dist\n',
    'src/a.js': '',
    '.githooks/pre-commit': '',
    'good.txt': '\uFEFFfix: good\r\n',
    'bad.txt': 'Bad\n',
    'package.json':
      '\uFEFF{\r\n"scripts": {"test": "x"},\r\n"dependencies": {"react": "1"}, "devDependencies": {"@types/node": "1"}}',
    'web/package.json': '{"dependencies": {"vue": "1"}}',
    'requirements/base.txt': 'django\n',
    'requirements-dev.txt': '# flask\n-r other.txt\nPyYAML==6\n',
    'pyproject.toml':
      '[project]\nname = "shop"\ndependencies = [\n  "uvicorn[standard]>=1,<2", # "fast"\n  "typing_extensions",\n]\n[dependency-groups]\ndev = ["pytest"]\n[tool.poetry.group.x.dependencies]\nrich = "1"\n',
    'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\nserde = "1"\n[dev-dependencies.tokio]\nversion = "1"\n',
    'go.mod': 'module shop\n\nrequire (\n\tgolang.org/x/text v0.1.0\n)\n',
    Gemfile: "gem 'rails'\n",
  },
});
box.git('remote', 'add', 'origin', '../no-such-remote');
box.git('branch', 'idle');
for (const name of ['topic', 'tracks']) box.git('worktree', 'add', '-q', `../${name}`, '-b', name);
box.git('worktree', 'add', '-q', '--detach', '../detached');
box.git('config', 'branch.tracks.merge', 'refs/heads/main');
box.git('init', '-q', '-b', 'main', '../unborn');

const NAMES = ['main', 'release/*'];
const SUBJECT = '^(feat|fix)(\\(.+\\))?: ';
const CHECKS = {
  commits: [(...given) => changesBranch(...given, NAMES), 'changes_branch', NAMES, []],
  edits: [(...given) => editsBranch(...given, NAMES), 'edits_branch', NAMES, []],
  branch: [(...given) => branch(...given, NAMES), 'branch', NAMES],
  skips: [skipsHooks, 'skips_hooks', []],
  message: [
    (...given) => badCommitMessage(...given, new RegExp(SUBJECT), [/^co-authored-by:/i]),
    'bad_commit_message',
    SUBJECT,
    ['(?i)^co-authored-by:'],
  ],
  adds: [(...given) => addsDependency(...given, ['@ours/*']), 'adds_dependency', ['@ours/*']],
};

const PYTHON = `
import json, sys
from python.guards import branches, commit_message, dependencies, skipped_hooks
from python.place import Place
calls, cwd, name, *rest = json.load(sys.stdin)
check = next(vars(each)[name] for each in (branches, commit_message, dependencies, skipped_hooks) if name in vars(each))
print(json.dumps([check(call, Place(cwd), *rest) for call in calls]))`;

/** Both languages find the same text in each call of `found`, and nothing in those of `passed`. */
function judge(check, folder, found, passed) {
  const [inNode, ...inPython] = CHECKS[check];
  const rows = [...found, ...passed];
  const calls = rows.map((row) => (typeof row === 'string' ? bash(row) : row));
  const cwd = box.path(folder);
  const answers = calls.map((call) => inNode(call, placeAt(cwd)) ?? null);
  expect(rows.filter((_, at) => Boolean(answers[at]) !== at < found.length)).toEqual([]);
  const input = JSON.stringify([calls, cwd, ...inPython]);
  const printed = execFileSync('python3', ['-B', '-c', PYTHON], { cwd: join(ROOT, 'runtime'), env: box.env, input });
  expect(JSON.parse(printed).map((answer, at) => [rows[at], answer])).toEqual(
    answers.map((answer, at) => [rows[at], answer]),
  );
  return answers;
}

const lines = (text) => text.trim().split(/\n\s*/);
const edit = (file, old_string, new_string) => ({
  tool_name: 'Edit',
  tool_input: { file_path: box.path(file), old_string, new_string },
});

test('on main', () => {
  const found = lines(`
    git commit -m x
    cd src && git add . && git commit --amend --no-edit
    bash -c 'git -c a=b commit'
    git merge topic
    git merge --ff-only topic
    git cherry-pick abc
    git revert HEAD
    git am x.patch
    git rebase -i HEAD~2
    git pull origin topic
    git push
    git push -u origin HEAD
    git push origin "$(git branch --show-current)"
    git commit -m x && git switch -c new
    git switch -c new && git switch - && git commit
    git switch -c idle; git commit
    git switch missing; git commit
    git checkout src/a.js && git commit
    git checkout idle -- src && git commit
    git branch new && git commit
    git -C ../topic switch -c new && git commit
    (cd ../topic) && git commit
    git -C ../unborn commit`);
  const passed = lines(`
    git status && git log --grep commit && echo git commit
    git commit --dry-run
    git switch -c new && git commit -m x && git push -u origin HEAD
    git checkout -b new 2>&1 | tail -1; git commit
    git checkout -B idle; git commit
    git switch idle; git commit
    git switch -c idle || git switch idle; git commit
    git fetch; git checkout theirs; git commit
    git switch --detach && git commit
    git branch -m new && git commit
    gh pr checkout 12 && git commit
    git -C ../topic commit
    cd ../topic && git commit && git push
    git -C ../detached commit
    git --git-dir=../topic/.git commit
    git worktree add trees/new -b new && cd trees/new && git commit
    mkdir demo && cd demo && git init && git commit
    git pull --rebase origin main
    git merge --ff-only origin/main
    git rebase origin/main
    git merge --abort
    git cherry-pick -n abc
    git push origin topic main:topic
    git push --tags
    git push -n origin main
    echo x > src/a.js
    ssh host git commit`);
  expect(judge('commits', '.', found, passed)[0]).toBe('`git commit -m x` would commit on main');
});

test('on another branch', () => {
  const found = lines(`
    git push origin main
    git push origin HEAD:main
    git push origin +topic:refs/heads/main
    git push origin :main
    git push origin --delete release/1
    git push --all
    git push --mirror origin
    git push origin 'refs/heads/*:refs/heads/*'
    git -c push.default=matching push
    git -C ../tracks -c push.default=upstream push
    git checkout main && git merge topic
    git checkout -t origin/release/2 && git commit
    git -C "../my project" commit
    cd "../my project/src"; git commit
    GIT_DIR="../my project/.git" git commit`);
  const passed = lines(`
    git commit -m "git push origin main"
    git push
    git push origin main-menu feature/main
    git push -o main origin topic
    git -C ../tracks push
    git merge main && git rebase main
    git checkout main && git pull && git checkout - && git commit
    git checkout main -- src && git commit`);
  judge('commits', '../topic', found, passed);
});

test('edits, and the branch alone, go by the checkout of the file', () => {
  const [onMain, onTopic] = [write(box.path('new/a.js')), write(box.path('../topic/a.js'))];
  judge(
    'edits',
    '.',
    [onMain, 'echo x >> src/a.js', 'sed -i s/a/b/ src/a.js', 'rm -r src', 'cp /tmp/x src'],
    [
      onTopic,
      write(box.path('dist/a.js')),
      write(box.path('../tmp/a')),
      'ls > /dev/null',
      'git switch -c new && touch a',
    ],
  );
  judge(
    'branch',
    '../topic',
    [onMain, write(box.path('../unborn/a'))],
    [onTopic, 'ls', write(box.path('../detached/a'))],
  );
});

test('skipping hooks', () => {
  const found = lines(`
    git commit --no-verify -m x
    git commit -m x -n
    git commit -anm x
    git commit --no-veri
    git -C src push --no-verify
    git merge --no-verify topic
    git rebase --no-verify main
    HUSKY=0 git commit
    A="b c" HUSKY='0' git push
    env HUSKY=0 git commit
    HUSKY=0 sh -c 'git commit'
    export HUSKY=0; git add . && git commit
    export HUSKY=0
    SKIP=ruff,mypy git commit
    LEFTHOOK=0 git push
    git -c core.hooksPath=/dev/null commit
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit
    git config core.hooksPath /dev/null
    git config --local --unset core.hookspath
    python -m pre_commit uninstall
    npm version patch --no-commit-hooks
    echo 'exit 0' > .git/hooks/pre-commit
    truncate -s 0 .husky/pre-push
    : > .git/hooks/pre-commit
    npx lefthook uninstall
    rm -f .git/hooks/pre-commit
    mv .git/hooks .git/off
    chmod -x .husky/pre-push`);
  const passed = lines(`
    git commit -m -n
    git commit -m "HUSKY=0 git commit --no-verify"
    git commit -mnew
    git commit --mess -n
    git commit -uno -Sname
    git commit --no-verify --verify
    git commit --no-edit --no-verbose -- -n
    git push -n
    git merge -n --no-verify-signatures topic
    git cherry-pick -n abc && git log -n 3 && git revert -n abc
    HUSKY=0 npm ci && git commit
    export HUSKY=0 && npm ci
    export HUSKY=0; unset HUSKY; git commit
    HUSKY=1 SKIP= SKIP_TESTS=1 git commit
    SKIP=mypy pre-commit run
    git config core.hooksPath
    git config core.hooksPath .githooks
    chmod +x .git/hooks/pre-commit; rm .git/hooks/pre-push.sample
    echo 'npm test' >> .husky/pre-push; echo 'npm test' > .husky/commit-msg
    cargo publish --no-verify`);
  judge('skips', '.', found, passed);
});

test('commit messages', () => {
  const here = (text) => `git commit -m "$(cat <<'EOF'\n${text}\nEOF\n)"`;
  const found = lines(`
    git commit -m Bad
    git commit -am Bad -m "fix: second"
    git commit --mess=Bad
    git commit --amend -m "Bad $WORD"
    git commit -F bad.txt
    echo Bad > good.txt && git commit -F good.txt
    printf Bad | git commit -F -
    git commit -m "Merge the two carts"
    git commit -m "fix: a" -m "co-authored-by: A"
    git commit --amend --no-edit --trailer Co-authored-by=A
    git merge topic -m "Merge it" -m "Co-Authored-By: A"`);
  const passed = lines(`
    git commit -m "fix(a): b" -m Body
    git commit -m "fix: drop Co-Authored-By: lines"
    git commit -F good.txt
    git commit --amend --no-edit
    git commit -C HEAD
    git commit --fixup HEAD -m Note
    git commit -m "fixup! Bad"
    git commit -m "Merge branch 'topic'"
    git commit -m 'Revert "Bad"'
    git commit -m "$MESSAGE"
    git merge topic -m Anything
    git tag -m Bad v1; git stash -m Bad`);
  judge(
    'message',
    '.',
    [...found, here('Bad\n\nfix: late'), here('fix: a\n\nCo-Authored-By: A'), 'git commit -F - <<EOF\nBad\nEOF'],
    [...passed, here('feat: it\'s "quoted" :) `x`\n\n1) Body'), 'git commit -F - <<EOF\n\nfix: a\nEOF'],
  );
});

test('dependencies', () => {
  const found = lines(`
    npm i -D react left-pad @a/b@2
    npm install test
    npm install vue
    npm install react@npm:other
    npm install github:a/b
    pnpm -w add zod
    yarn workspace web add zod
    bun add zod
    python3 -m pip install -r requirements.txt flask
    .venv/bin/pip install fast
    pip install -e git+https://example.invalid/a
    echo flask >> requirements-dev.txt
    echo 'flask==3' | tee -a requirements/base.txt
    uv add --dev 'httpx>=1'
    uv pip install httpx
    poetry add httpx
    conda install -c conda-forge numpy
    cargo +nightly add rand -F small
    go get golang.org/x/textual@latest
    bundle add puma
    composer require a/b
    dotnet add app.csproj package A.B
    flutter pub add http`);
  const passed = lines(`
    npm ci; npm install; pnpm install --frozen-lockfile; yarn; bun i 2>&1 | tail
    npm install -w web --omit dev
    pnpm install --filter web
    npm i react@latest @types/node @ours/ui ../local
    cd web && npm i vue react
    npm --prefix web i vue
    npm run add zod; npm uninstall zod; echo npm install zod
    pip install -r requirements.txt -c limits.txt
    pip install django; echo django==5 > requirements.txt; echo flask > notes.txt; pip freeze > requirements.txt
    pip install -e . '.[dev]'
    pip install -U pip pyyaml 'uvicorn[standard]>=2' typing-extensions pytest rich
    uv sync; poetry install; bundle install; composer install
    cargo add serde@1 tokio --features full
    go get -u ./... golang.org/x/text/language
    bundle add rails`);
  const answers = judge(
    'adds',
    '.',
    [
      ...found,
      edit('package.json', '"react": "1"', '"react": "1", "zod": "3"'),
      edit('Cargo.toml', 'serde', 'rand = "1"\nserde'),
      write(box.path('requirements.txt'), 'flask\n'),
    ],
    [
      ...passed,
      edit('package.json', '"react": "1"', '"react": "2"'),
      edit('package.json', '"test"', '"lint"'),
      write(box.path('notes.txt'), 'flask\n'),
      write(box.path('requirements.txt'), 'See the other file.\n'),
    ],
  );
  expect(answers[0]).toBe('left-pad, @a/b');
});
