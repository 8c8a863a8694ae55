// Asked to recycle what its Recycle Bin won't take, Windows deletes it for good, and says nothing.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode } from './lookup.ts';
import { native } from './native.ts';
import { volumeOf } from './windows.ts';

const getValue = native(
  'advapi32.dll',
  'int RegGetValueW(intptr_t hive, str16 key, str16 name, uint32_t kind, void *, void *value, void *size)',
);

/** Handles, which Windows widens with their sign. */
const HIVE = { user: 0x80000001 | 0, machine: 0x80000002 | 0 };
const ONLY_DWORD = 0x10;
const WINDOWS = 'Software\\Microsoft\\Windows\\CurrentVersion';
/** The shell's MAX_PATH, less its final zero. */
const LONGEST_PATH = 259;
/** What the bin puts before a recycled folder's contents: `$Recycle.Bin\`, the user's id and a new name. */
const BIN_PATH_LENGTH = 80;

/** Whether the Recycle Bin would keep a file or a folder, and drop nothing for it. False where that can't be known. */
export async function fitsRecycleBin(path: string): Promise<boolean> {
  const volume = volumeOf(path);
  if (volume?.type !== 'fixed' || !volume.id) return false;
  const setting = (name: string): number | undefined =>
    readNumber(HIVE.user, `${WINDOWS}\\Explorer\\BitBucket\\Volume\\${volume.id}`, name);
  if (policy('NoRecycleFiles') || setting('NukeOnDelete') !== 0) return false;

  try {
    const { blocks, bsize } = await fs.statfs(volume.root);
    const percent = policy('RecycleBinSize');
    const capacity = percent === undefined ? (setting('MaxCapacity') ?? 0) * 2 ** 20 : (blocks * bsize * percent) / 100;
    const files = await filesAt(path);
    const lengthInBin = (file: string): number => volume.root.length + BIN_PATH_LENGTH + file.length - path.length;
    if (files.some((file) => Math.max(file.length, lengthInBin(file)) > LONGEST_PATH)) return false;
    return (await bytesOf([...files, ...(await filesInBin(volume.root))])) <= capacity;
  } catch {
    return false;
  }
}

async function filesAt(path: string): Promise<string[]> {
  const names = (await fs.lstat(path)).isDirectory() ? await fs.readdir(path, { recursive: true }) : [];
  return [path, ...names.map((name) => join(path, name))];
}

async function bytesOf(files: string[]): Promise<number> {
  let bytes = 0;
  for (const file of files) bytes += (await fs.lstat(file)).size;
  return bytes;
}

/** Each user has a folder in it, and may list only that one. */
async function filesInBin(root: string): Promise<string[]> {
  const bin = join(root, '$Recycle.Bin');
  const lists = (await fs.readdir(bin)).map((user) =>
    filesAt(join(bin, user)).catch((error) => (hasCode(error, 'EPERM', 'EACCES') ? [] : Promise.reject(error))),
  );
  return (await Promise.all(lists)).flat();
}

/** What an administrator has laid down. */
function policy(name: string): number | undefined {
  const key = `${WINDOWS}\\Policies\\Explorer`;
  return readNumber(HIVE.machine, key, name) || readNumber(HIVE.user, key, name);
}

function readNumber(hive: number, key: string, name: string): number | undefined {
  const value = new Uint32Array(1);
  return getValue(hive, key, name, ONLY_DWORD, null, value, Uint32Array.of(value.byteLength)) === 0
    ? value[0]
    : undefined;
}
