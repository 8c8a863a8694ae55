// The calls that read or write a folder by its path. The window may name only the library's, and those the user picked.
import { isAbsolute, relative, sep } from 'node:path';
import { UserError } from '../core/basics/errors.ts';
import type { Desktop } from './contract.ts';
import type { RemoteLibrary } from './library.ts';

type Calls = Pick<Desktop, 'checkFolder' | 'planImport' | 'importChecked'>;

export function archiveCalls(library: Promise<RemoteLibrary>, picked: ReadonlySet<string>): Calls {
  async function allowed(path: string): Promise<string> {
    const { folders, archive } = await library;
    const isWithin = ({ path: folder }: { path: string }): boolean => {
      const way = relative(folder, path);
      return !isAbsolute(way) && way.split(sep)[0] !== '..';
    };
    if (picked.has(path) || path === (await archive.lastCheck())?.folder) return path;
    if (isAbsolute(path) && (await folders.list()).some(isWithin)) return path;
    throw new UserError(`${path} is not one of your folders.`);
  }

  return {
    checkFolder: async (folder) => (await library).archive.check(await allowed(folder)),
    planImport: async (into, byDate) => (await library).archive.planImport({ into: await allowed(into), byDate }),
    importChecked: async (into, byDate) => (await library).archive.import({ into: await allowed(into), byDate }),
  };
}
