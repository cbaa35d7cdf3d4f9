// npm runs this before it packs or installs a checkout. Plain JavaScript, because a fresh clone has no packages yet.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_config_global, npm_config_install_links, npm_execpath = '', _PACOTE_NO_PREPARE_ } = process.env;

// npm would report success, and leave a link to a clone that it has deleted.
if (_PACOTE_NO_PREPARE_ && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error('To install Hookwright globally from a git URL, add --install-links.');
  process.exit(1);
}

// `npm ci` runs this script again, which then builds. Its flags undo those that the outer command passes down.
const args = existsSync('node_modules/tsx')
  ? ['run', 'build']
  : ['ci', '--global=false', '--prefix=.', '--include=dev', '--dry-run=false'];
// stdout stays free for the file name that `npm pack` prints.
const { status } = spawnSync(process.execPath, [npm_execpath, ...args], { stdio: ['ignore', 2, 2] });
process.exit(status ?? 1);
