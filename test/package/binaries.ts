import { listPackage } from '@electron/asar';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

export function filesInApp(resources: string) {
  return listPackage(join(resources, 'app.asar'), { isPack: false }).map((file) => file.replaceAll('\\', '/'));
}

/** The app has the native modules of a system such as `darwin-x64`, as plain files that it can load, and no others. */
export function expectBinariesOf(system: string, resources: string) {
  const binaries = filesInApp(resources).filter((file) => /\.(node|exe|dll|dylib|so)$|macos-trash/.test(file));
  expect(binaries.sort()).toEqual([
    expect.stringContaining(`/@koromix/koffi-${system}/${system.replace('-', '_')}/koffi.node`),
    ...(system.startsWith('win32') ? [] : [expect.stringContaining(`/@parcel/watcher-${system}`)]),
    expect.stringContaining(`/better-sqlite3/prebuilds/${system}.node`),
  ]);
  expect(binaries.filter((file) => !existsSync(join(resources, 'app.asar.unpacked', file)))).toEqual([]);
}
