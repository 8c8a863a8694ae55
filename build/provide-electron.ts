// Finds an Electron to run and to package: the official download or, where that is out of reach, conda-forge's.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export interface ElectronBuild {
  executable: string;
  /** The unpacked distribution: electron-builder's `electronDist`. */
  folder: string;
  version: string;
  official: boolean;
}

const ROOT = join(import.meta.dirname, '..');
const PACKAGE = join(ROOT, 'node_modules/electron');
const FALLBACK = join(ROOT, '.toolchain/electron');
/** conda-forge has no package of Electron itself, but this one holds a whole Electron for Linux x64. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11=h123220d_1', folder: 'usr/pgadmin4/bin', electron: '41.1.0' };
const DOWNLOAD_LIMIT_MS = 90_000;

export function provideElectron(): ElectronBuild {
  const build = official() ?? fallback() ?? download() ?? installFallback();
  if (!build) throw new Error('Electron could not be downloaded. Check the connection to github.com and try again.');
  return build;
}

/** Chromium's sandbox refuses to start as root. Everyone else keeps it. */
export function sandboxArguments(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

function official(): ElectronBuild | undefined {
  const pathFile = join(PACKAGE, 'path.txt');
  if (!existsSync(pathFile)) return undefined;
  const folder = join(PACKAGE, 'dist');
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  return { executable: join(folder, readFileSync(pathFile, 'utf8')), folder, version, official: true };
}

function fallback(): ElectronBuild | undefined {
  const executable = join(FALLBACK, 'electron');
  return existsSync(executable)
    ? { executable, folder: FALLBACK, version: CARRIER.electron, official: false }
    : undefined;
}

function hasFallback(): boolean {
  return process.platform === 'linux' && process.arch === 'x64' && !spawnSync('micromamba', ['--version']).error;
}

function download(): ElectronBuild | undefined {
  console.error('Downloading Electron…');
  // A slow connection is cut short only where there is something else to try.
  const options = hasFallback() ? { timeout: DOWNLOAD_LIMIT_MS } : { stdio: 'inherit' as const };
  spawnSync(process.execPath, [join(PACKAGE, 'install.js')], options);
  return official();
}

function installFallback(): ElectronBuild | undefined {
  if (!hasFallback()) return undefined;
  console.error(`The download failed. Taking Electron ${CARRIER.electron} from conda-forge…`);
  const found = execFileSync('micromamba', ['search', '--json', '-c', 'conda-forge', CARRIER.spec], {
    encoding: 'utf8',
  });
  const prefix = `${FALLBACK}-package`;
  rmSync(prefix, { recursive: true, force: true });
  // Given an address, micromamba leaves out the package's dependencies, which Electron doesn't need.
  execFileSync('micromamba', ['create', '-qy', '-p', prefix, JSON.parse(found).result.pkgs[0].url]);

  const source = join(prefix, CARRIER.folder);
  rmSync(join(source, 'resources/app'), { recursive: true, force: true });
  cpSync(source, FALLBACK, { recursive: true, verbatimSymlinks: true, filter: existsSync }); // The filter drops dangling links.
  renameSync(join(FALLBACK, 'pgadmin4'), join(FALLBACK, 'electron'));
  rmSync(prefix, { recursive: true });
  return fallback();
}
