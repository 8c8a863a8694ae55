// Packs the app for Windows and macOS around an empty stand-in for Electron. It shows what they hold, and runs neither.
import { Arch, build, Platform } from 'electron-builder';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installBinaries } from '../../build/binaries.ts';
import manifest from '../../package.json' with { type: 'json' };
import { expectBinariesOf, filesInApp } from './binaries.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const SOURCES = [
  'package-lock.json',
  'dist',
  'build',
  'core/vlad/default-model.bin',
  'LICENSE',
  'THIRD-PARTY-NOTICES.md',
];
const PLIST = '<?xml version="1.0"?><plist version="1.0"><dict></dict></plist>';
const HELPER = 'Electron.app/Contents/Frameworks/Electron Helper.app/Contents';
const STAND_INS = {
  win32: { 'electron.exe': '', 'resources/none': '' },
  darwin: {
    'icon.icns': 'icns',
    'Electron.app/Contents/Info.plist': PLIST,
    'Electron.app/Contents/MacOS/Electron': '',
    'Electron.app/Contents/Resources/none': '',
    [`${HELPER}/Info.plist`]: PLIST,
    [`${HELPER}/MacOS/Electron Helper`]: '',
  },
};

describe.runIf(process.platform === 'linux')('packed on Linux', () => {
  let project: string;
  beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), 'twinlens-'));
    for (const name of SOURCES) cpSync(join(ROOT, name), join(project, name), { recursive: true });
    writeFileSync(join(project, 'package.json'), JSON.stringify({ ...manifest, devDependencies: {} }));
    // All at once, beside Linux's, so that each app has others to leave out.
    installBinaries(project, ['win32-x64', 'darwin-arm64', 'darwin-x64']);
  });
  afterAll(() => rmSync(project, { recursive: true, force: true }));

  test.for([
    ['win32', 'x64', 'win-unpacked/resources'],
    ['darwin', 'arm64', 'mac-arm64/Twinlens.app/Contents/Resources'],
    ['darwin', 'x64', 'mac/Twinlens.app/Contents/Resources'],
  ] as const)('the app for %s on %s holds its own native modules', async ([system, arch, folder]) => {
    const electronDist = join(project, `electron-${system}`);
    for (const [name, text] of Object.entries(STAND_INS[system])) {
      mkdirSync(dirname(join(electronDist, name)), { recursive: true });
      writeFileSync(join(electronDist, name), text);
    }
    await build({
      projectDir: project,
      targets: Platform.fromString(system).createTarget('dir', Arch[arch]),
      config: {
        extends: 'build/electron-builder.yml',
        electronDist,
        electronVersion: manifest.devDependencies.electron.slice(1),
        // These need a real executable, or a tool from GitHub.
        electronFuses: null,
        disableAsarIntegrity: true,
        win: { signAndEditExecutable: false },
        mac: { identity: null, icon: join(electronDist, 'icon.icns') },
      },
    });

    const resources = join(project, 'release', folder);
    expectBinariesOf(`${system}-${arch}`, resources);
    const own = filesInApp(resources).filter((file) => !file.startsWith('/node_modules'));
    expect(own).toEqual(expect.arrayContaining(['/dist/electron/main.js', '/core/vlad/default-model.bin']));
    expect(
      own.filter((file) => !/^\/(core|dist$|dist\/(core|electron|kernels|renderer)|package.json)/.test(file)),
    ).toEqual([]);
    if (system === 'darwin') {
      expect(readFileSync(join(resources, '../Info.plist'), 'utf8')).toMatch(
        /LSMinimumSystemVersion<\/key>\s*<string>13\.0/,
      );
    }
  });
});
