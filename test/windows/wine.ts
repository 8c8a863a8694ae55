// Runs the packed command on Windows' own Node, with Windows' native modules, under Wine.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve, win32 } from 'node:path';
import { isInside } from '../../core/disk/paths.ts';
import manifest from '../../package.json' with { type: 'json' };

const ROOT = resolve(import.meta.dirname, '../..');
const NODE = join(ROOT, '.toolchain/node-windows/node.exe');
const INSTALLED = 'C:\\twinlens\\node_modules\\twinlens';
/** Wine's server ends by itself after so many seconds without a program, even if the tests are killed. */
const SERVER_SECONDS = 30;

/** Without the first, Wine calls every name with a leading dot hidden. With the second, E: is a memory card. */
const REGISTRY = `REGEDIT4
[HKEY_CURRENT_USER\\Software\\Wine]
"ShowDotFiles"="Y"
"Version"="win10"
[HKEY_LOCAL_MACHINE\\Software\\Wine\\Drives]
"d:"="hd"
"e:"="floppy"
`;

export type Windows = ReturnType<typeof startWindows>;

/** A new Windows with the command installed, a disk D:, and a card E: on another file system. */
export function startWindows() {
  const prefix = fs.mkdtempSync(join(tmpdir(), 'twinlens-wine-'));
  const drives = { C: join(prefix, 'drive_c'), D: join(prefix, 'drive_d'), E: fs.mkdtempSync('/dev/shm/twinlens-') };
  const env = {
    PATH: process.env.PATH,
    HOME: prefix,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  };
  const quietly = (command: string, ...args: string[]) => execFileSync(command, args, { env, stdio: 'ignore' });

  /** Where a Windows path is on this machine. */
  const unix = (path: string) => join(drives[path[0] as keyof typeof drives], path.slice(2).replaceAll('\\', '/'));

  function write(path: string, bytes: Uint8Array | string) {
    fs.mkdirSync(dirname(unix(path)), { recursive: true });
    fs.writeFileSync(unix(path), bytes);
    return path;
  }

  let started = 0;
  /** Its output goes to files: on a pipe, Node under Wine fails when it first prints. */
  function start(...args: string[]) {
    const logs = ['out', 'err'].map((name) => join(prefix, `${++started}.${name}`));
    const files = logs.map((log) => fs.openSync(log, 'w'));
    const child = spawn('wine', [NODE, ...args], { env, cwd: unix('C:\\twinlens'), stdio: ['ignore', ...files] });
    for (const file of files) fs.closeSync(file);
    const output = () => ({ stdout: fs.readFileSync(logs[0], 'utf8'), stderr: fs.readFileSync(logs[1], 'utf8') });
    const ended = once(child, 'exit').then(([status]) => ({ status: status as number | null, ...output() }));
    return { output, ended, stop: () => (child.kill('SIGKILL'), ended) };
  }

  /** Starts a module of JavaScript, in which `core(name)` imports one of the installed command's own. */
  function startScript(code: string) {
    const core = `file:///${INSTALLED.replaceAll('\\', '/')}/dist/core/`;
    return start(write(`C:\\twinlens\\${started}.mjs`, `const core = (name) => import('${core}' + name);\n${code}`));
  }

  /** What programs have open on the drives. Wine's server has a descriptor for each of their handles. */
  function heldOpen() {
    const targets = descriptorsOfServer(prefix);
    return Object.entries(drives).flatMap(([letter, root]) =>
      targets.filter((path) => isInside(path, root)).map((path) => win32.join(`${letter}:\\`, path.slice(root.length))),
    );
  }

  function restart() {
    stopServer();
    quietly('wineserver', `--persistent=${SERVER_SECONDS}`);
  }

  function stopServer() {
    // The first fails when no server is running.
    quietly('sh', '-c', 'wineserver --kill; wineserver --wait');
  }

  function close() {
    stopServer();
    for (const folder of [prefix, drives.E]) fs.rmSync(folder, { recursive: true, force: true });
  }

  try {
    provideNode();
    quietly('wine', 'wineboot', '--init');
    fs.mkdirSync(drives.D);
    for (const letter of ['D', 'E'] as const) {
      fs.symlinkSync(drives[letter], join(prefix, `dosdevices/${letter.toLowerCase()}:`));
    }
    quietly('wine', 'regedit', '/s', write('C:\\settings.reg', REGISTRY));
    restart();
    install(unix('C:\\twinlens'));
  } catch (error) {
    close();
    throw error;
  }

  const command = (...args: string[]) => start(`${INSTALLED}\\${manifest.bin.twinlens}`, ...args);
  return { unix, write, command, startScript, heldOpen, close };
}

function descriptorsOfServer(prefix: string) {
  const target = (link: string) => {
    try {
      return fs.readlinkSync(link);
    } catch {
      // It was closed meanwhile.
      return '';
    }
  };
  const descriptorsOf = (id: string) =>
    fs.readdirSync(`/proc/${id}/fd`).map((name) => target(`/proc/${id}/fd/${name}`));
  const servers = fs.readdirSync('/proc').filter((id) => /wineserver/.test(target(`/proc/${id}/exe`)));
  return servers.map(descriptorsOf).find((paths) => paths.includes(prefix)) ?? [];
}

function provideNode() {
  if (fs.existsSync(NODE)) return;
  const options = ['--platform', 'win-64', '-c', 'conda-forge', 'nodejs>=22.18'];
  execFileSync('micromamba', ['create', '-qy', '-p', dirname(NODE), ...options]);
}

function install(folder: string) {
  fs.mkdirSync(folder);
  const npm = (...args: string[]) => execFileSync('npm', [...args, '--ignore-scripts'], { cwd: folder, stdio: 'pipe' });
  npm('pack', ROOT);
  npm('install', '--prefix=.', '--prefer-offline', '--os=win32', '--cpu=x64', `./twinlens-${manifest.version}.tgz`);
}
