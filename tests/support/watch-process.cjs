// Preloaded into the CLI: appends each program that it starts, and each use of the network, to $WATCH_LOG.
const { appendFileSync } = require('node:fs');
const childProcess = require('node:child_process');

function watch(owner, name, describe) {
  const original = owner[name];
  owner[name] = function (...args) {
    appendFileSync(process.env.WATCH_LOG, `${describe(...args)}\n`);
    return original.apply(this, args);
  };
}

watch(childProcess.ChildProcess.prototype, 'spawn', ({ file }) => file);
for (const name of ['spawnSync', 'execSync', 'execFileSync']) watch(childProcess, name, (file) => file);
watch(require('node:net').Socket.prototype, 'connect', () => 'network');
watch(require('node:dgram'), 'createSocket', () => 'network');
watch(require('node:dns'), 'lookup', () => 'network');
require('node:module').syncBuiltinESMExports();
