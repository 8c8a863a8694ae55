import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { deviceNear } from './drives.ts';
import { onDisk } from './paths.ts';
import { fitsRecycleBin } from './recycle-bin.ts';

/**
 * Whether the drive of a path has a trash that takes it. Linux and macOS make a drive's trash when it is first used, so there
 * the answer is good only after an attempt.
 */
export async function hasTrash(path: string): Promise<boolean> {
  if (process.platform === 'win32') return fitsRecycleBin(path);
  const device = await deviceNear(path);
  if (device === (await deviceNear(homedir()))) return true;
  let top = path;
  while (top !== dirname(top) && (await deviceNear(dirname(top))) === device) top = dirname(top);
  const user = process.getuid?.();
  const names = process.platform === 'darwin' ? ['.Trashes'] : [`.Trash/${user}`, `.Trash-${user}`];
  return (await Promise.all(names.map((name) => isFolder(join(top, name))))).includes(true);
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(onDisk(path)).catch(() => undefined))?.isDirectory() ?? false;
}
