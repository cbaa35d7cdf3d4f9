import {
  BIOME,
  GIT_IGNORED,
  GO,
  inGolangci,
  inPyproject,
  PYTHON,
  RUFF,
  RUFF_CONFIGS,
  SCRIPTS,
  SHELL,
  type ToolEntry,
} from './tool.ts';

/** rustfmt does not read the edition from the manifest, so cargo is asked for that of the file's own crate. */
export const withCargoEdition = (command: string): string =>
  'folder=$(dirname {file}) && crate=$(cd "$folder" && cargo read-manifest) && ' +
  `edition=$(printf %s "$crate" | sed 's/.*"edition":"//; s/".*//') && ${command} --edition "$edition" {file}`;

/** A fixture or a skipped module: git has it, and `cargo fmt` does not reach it. A new file may not be declared yet. */
const NOT_IN_CRATE =
  'git ls-files --error-unmatch {file} >/dev/null 2>&1 && (folder=$(dirname {file}) && name=$(basename {file}) && ' +
  'cd "$folder" && manifest=$(cargo locate-project --message-format plain) && ' +
  'all=$(cargo fmt --manifest-path "$manifest" -- --emit stdout 2>/dev/null) && ! printf %s "$all" | grep -qF "$name:")';

export const FORMATTERS: readonly ToolEntry[] = [
  {
    ...BIOME,
    runs: /^biome (format|check|ci)\b(?!.*--formatter-enabled[= ]false)/,
    oneFile: 'biome format --write --no-errors-on-unmatched',
    // These also fail on unsorted imports.
    widerUse: [
      /^biome (check|ci)\b(?!.*--(assist|organize-imports)-enabled[= ]false)/,
      'biome check --write --linter-enabled=false --no-errors-on-unmatched',
    ],
    spellings: ['biome format', 'biome check'],
    valueOptions:
      '--config-path --vcs-[\\w-]+ --indent-(style|width) --line-(width|ending) --semicolons --trailing-commas --[\\w-]*quote-style',
  },
  {
    name: 'prettier',
    ecosystem: 'node',
    oneFile: 'prettier --write --ignore-unknown',
    valueOptions:
      '--config --ignore-path --plugin --print-width --tab-width --trailing-comma --prose-wrap --arrow-parens --end-of-line --quote-props --config-precedence --object-wrap',
    flags:
      '--single-quote --no-semi --use-tabs --no-bracket-spacing --no-editorconfig --no-config --jsx-single-quote --bracket-same-line --single-attribute-per-line --require-pragma',
    configs: [
      [/^(\.prettierrc(\.\w+)?|prettier\.config\.\w+)$/],
      [/^package\.json$/, /(^ {1,4}|^\t|[{,])"prettier"\s*:\s*(\{|"[@.])/],
    ],
    markers: ['.prettierrc', '.prettierrc.json', '.prettierrc.yaml', 'prettier.config.js', 'prettier.config.mjs'],
    package: 'prettier',
    needsFolder: true,
  },
  {
    name: 'oxfmt',
    ecosystem: 'node',
    oneFile: 'oxfmt --no-error-on-unmatched-pattern',
    endings: SCRIPTS,
    valueOptions: '-c --config --ignore-path',
    configs: [[/^\.oxfmtrc\./]],
    needsFolder: true,
  },
  {
    name: 'dprint',
    ecosystem: 'node',
    runs: /^dprint (fmt|check)\b/,
    oneFile: 'dprint fmt --allow-no-files',
    valueOptions: '-c --config',
    configs: [[/^\.?dprint\.jsonc?$/]],
  },
  {
    name: 'deno',
    ecosystem: 'node',
    runs: /^deno fmt\b/,
    oneFile: 'deno fmt',
    valueOptions: '-c --config --line-width --indent-width',
    flags: '--single-quote --no-semicolons --use-tabs',
    endings: `${SCRIPTS} json md`,
    hints: [[/^deno\.jsonc?$/]],
  },
  {
    ...PYTHON,
    name: 'black',
    valueOptions: '--config -l --line-length -t --target-version',
    flags:
      '-S --skip-string-normalization -C --skip-magic-trailing-comma --preview --unstable -x --skip-source-first-line',
    skips: GIT_IGNORED,
    configs: [inPyproject('black')],
    package: 'black',
  },
  {
    ...RUFF,
    runs: /^ruff format\b/,
    oneFile: 'ruff format --force-exclude',
    valueOptions: '--config --line-length --target-version',
    flags: '--(no-)?preview --isolated',
    spellings: ['ruff format'],
    configs: [inPyproject('ruff\\.format'), [/^\.?ruff\.toml$/, /^\[format\]/]],
    hints: RUFF_CONFIGS,
  },
  {
    ...PYTHON,
    name: 'yapf',
    oneFile: 'yapf --in-place',
    valueOptions: '--style',
    configs: [[/^\.style\.yapf$/], inPyproject('yapf')],
  },
  {
    ...PYTHON,
    name: 'isort',
    oneFile: 'isort --filter-files',
    valueOptions:
      '--profile --settings-path --sp -l --line-length -p --project -m --multi-line --src -s --skip --(extend-)?skip-glob --extend-skip',
    flags:
      '--sl --force-single-line-imports --tc --trailing-comma --ca --combine-as --fss --force-sort-within-sections --gitignore',
    package: 'isort',
    sortsImports: true,
  },
  {
    name: 'rustfmt',
    ecosystem: 'rust',
    runs: /^(cargo( \+\S+)? fmt|rustfmt)\b/,
    oneFile: 'rustfmt --config skip_children=true',
    endings: 'rs',
    valueOptions: '--config --config-path --edition --style-edition',
    skips: NOT_IN_CRATE,
    configs: [[/^\.?rustfmt\.toml$/]],
    markers: ['Cargo.toml'],
    spellings: ['rustfmt', 'cargo fmt'],
    hints: [[/^Cargo\.toml$/]],
  },
  { ...GO, name: 'gofumpt', oneFile: 'gofumpt -w', flags: '-extra', configs: [inGolangci('gofumpt')] },
  { ...GO, name: 'goimports', oneFile: 'goimports -w', valueOptions: '-local' },
  {
    ...GO,
    name: 'gofmt',
    runs: /^(gofmt|go fmt)\b/,
    oneFile: 'gofmt -w',
    flags: '-s',
    configs: [inGolangci('gofmt')],
    markers: ['go.mod'],
    spellings: ['gofmt', 'go fmt', 'goimports', 'gofumpt'],
    hints: [[/^go\.(mod|work)$/]],
  },
  {
    name: 'mix',
    runs: /^mix format\b/,
    oneFile: 'mix format',
    spellings: ['mix format'],
    endings: 'ex exs heex',
    configs: [[/^\.formatter\.exs$/]],
    needsFolder: true,
  },
  {
    name: 'dart',
    runs: /^dart format\b/,
    oneFile: 'dart format',
    endings: 'dart',
    valueOptions: '-l --line-length',
    hints: [[/^pubspec\.yaml$/]],
  },
  {
    name: 'pint',
    ecosystem: 'php',
    endings: 'php',
    configs: [[/^pint\.json$/]],
    package: 'laravel/pint',
    needsFolder: true,
  },
  {
    name: 'php-cs-fixer',
    ecosystem: 'php',
    runs: /^php-cs-fixer (fix|check)\b/,
    oneFile: 'php-cs-fixer fix --path-mode=intersection',
    endings: 'php',
    valueOptions: '--config',
    configs: [[/^\.php-cs-fixer(\.dist)?\.php$/]],
    needsFolder: true,
  },
  {
    name: 'clang-format',
    runs: /^clang-format\S*/,
    oneFile: 'clang-format -i',
    endings: 'c h cc cpp cxx hpp',
    valueOptions: '--style -style',
    configs: [[/^\.clang-format$/]],
  },
  { name: 'swiftformat', endings: 'swift', configs: [[/^\.swiftformat$/]] },
  {
    name: 'swift-format',
    runs: /^swift[ -]format\b/,
    oneFile: 'swift format --in-place',
    endings: 'swift',
    valueOptions: '--configuration',
    configs: [[/^\.swift-format$/]],
  },
  {
    name: 'stylua',
    oneFile: 'stylua --respect-ignores',
    valueOptions: '-f --config-path',
    endings: 'lua',
    configs: [[/^\.?stylua\.toml$/]],
  },
  { name: 'terraform', runs: /^terraform fmt\b/, oneFile: 'terraform fmt', endings: 'tf tfvars' },
  { endings: SHELL, name: 'shfmt', oneFile: 'shfmt -w', valueOptions: '-i --indent', flags: '-s -ci -bn -sr -fn -kp' },
];
