// Where the machine's Node is too old, links a newer one into node_modules/.bin, so that every npm script runs on it.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';

// `npm install --global GIT_URL` gets here without having installed what the build needs (npm/cli#3692).
if (!existsSync('node_modules')) {
  console.error('npm cannot build Twinlens during a global install. Run `npm pack GIT_URL`, and install that file.');
  process.exit(1);
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
// The tests and the scripts in build/ run TypeScript directly, which Node does from 22.18.
if (major < 22 || (major === 22 && minor < 18)) {
  const prefix = resolve('.toolchain/node');
  const node = resolve(prefix, 'bin/node');
  if (!existsSync(node)) {
    spawnSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'nodejs=24'], { stdio: 'inherit' });
  }
  if (!existsSync(node)) {
    console.error(`Twinlens builds with Node 22.18 or later, and this is ${process.version}. Install Node 24.`);
    process.exit(1);
  }
  rmSync('node_modules/.bin/node', { force: true });
  symlinkSync(node, 'node_modules/.bin/node');
}
