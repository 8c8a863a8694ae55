// Builds @u4/opencv4nodejs against conda-forge's OpenCV, outside node_modules, where `npm ci` leaves it alone.
import { spawnSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const HOME = join(import.meta.dirname, '../.toolchain/opencv');
const PREFIX = join(HOME, 'env');
const SOURCES = join(HOME, 'sources');
const BINDING = { name: '@u4/opencv4nodejs', version: '7.1.2' };
/** The binding fits one major version of Node. Debian's OpenCV would leave it without SIFT. */
const PACKAGES = ['libopencv=4.10.*=headless*', `nodejs=${parseInt(process.versions.node)}`, 'cxx-compiler', 'make'];

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function micromamba(step: string, args: string[], cwd?: string): void {
  console.error(`${step}…`);
  const env = {
    ...process.env,
    OPENCV4NODEJS_DISABLE_AUTOBUILD: '1',
    OPENCV_INCLUDE_DIR: join(PREFIX, 'include/opencv4'),
    OPENCV_LIB_DIR: join(PREFIX, 'lib'),
    OPENCV_BIN_DIR: join(PREFIX, 'bin'),
    npm_config_nodedir: PREFIX, // Node's headers. As a flag, it would lose to the user's npm settings.
    CXXFLAGS: '-w',
  };
  const { error, status } = spawnSync('micromamba', args, { cwd, env, stdio: 'inherit' });
  if (error) {
    fail('OpenCV comes from conda-forge. Install micromamba (https://mamba.readthedocs.io), then run this again.');
  }
  if (status !== 0) fail(`${step} failed. The cause is above.`);
}

if (process.platform === 'win32') fail('The OpenCV extractor does not build on Windows. Use WSL.');

const inPrefix = ['run', '-p', PREFIX];
const folder = join(SOURCES, 'node_modules', BINDING.name);
micromamba('Installing OpenCV and a compiler', ['create', '-qy', '-p', PREFIX, '-c', 'conda-forge', ...PACKAGES]);
micromamba('Fetching the binding', [
  ...inPrefix,
  ...['npm', 'install', '--ignore-scripts', '--prefix', SOURCES, `${BINDING.name}@${BINDING.version}`],
]);
micromamba(
  'Compiling the binding',
  [...inPrefix, join(SOURCES, 'node_modules/.bin/node-gyp'), 'rebuild', '--silent'],
  folder,
);
// package.json names this file `#opencv`.
renameSync(join(folder, 'build/Release/opencv4nodejs.node'), join(HOME, 'opencv4nodejs.node'));
rmSync(SOURCES, { recursive: true });
console.error('`twinlens scan --extractor opencv` is ready.');
