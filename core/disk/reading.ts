import { createHash, subtle } from 'node:crypto';
import { createReadStream, type BigIntStats, type Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../basics/errors.ts';
import { Unreadable } from '../basics/unreadable.ts';
import { onDisk } from './paths.ts';
import { lacksItsData } from './placeholders.ts';

/** A photo is read whole. */
export const MAX_FILE_BYTES = 1_000_000_000;

/** File systems keep a file of up to this size inside its record, where it takes no block. */
const INLINE_BYTES = 4096;

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** `hashOf`, without holding up the calling thread. */
export async function hashInBackground(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

/** `hashOf` a file of any size. It fails with the system's own error. */
export async function hashFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(onDisk(path), { highWaterMark: 1 << 20, signal })) hash.update(chunk);
  return hash.digest('hex');
}

/** Whether a file only stands in for one in the cloud. */
export function isPlaceholder(path: string, stats: Pick<Stats | BigIntStats, 'size' | 'blocks'>): boolean {
  return stats.size > INLINE_BYTES && Number(stats.blocks) === 0 && lacksItsData(path);
}

/** Why a call to `node:fs` failed, without the path: "Permission denied". */
export function causeOf(error: unknown): string {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
  return cause[0].toUpperCase() + cause.slice(1);
}

export function asUnreadable(error: unknown): Unreadable {
  return error instanceof Unreadable
    ? error
    : new Unreadable({ code: 'unreadable', detail: causeOf(error) }, { cause: error });
}

export function tooManyBytes(): Unreadable {
  return new Unreadable({ code: 'too-many-bytes', gigabytes: MAX_FILE_BYTES / 1e9 });
}

/** A photo's bytes, or only the first of them. An `Unreadable` says why not, with the system's error as its cause. */
export async function readPhoto(path: string, firstBytes?: number): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const stats = await stat(onDisk(path));
    const size = Math.min(stats.size, firstBytes ?? Infinity);
    if (!stats.isFile()) throw new Unreadable({ code: 'not-a-file' });
    if (size > MAX_FILE_BYTES) throw tooManyBytes();
    if (isPlaceholder(path, stats)) throw new Unreadable({ code: 'in-the-cloud' });
    return await readStart(path, size);
  } catch (error) {
    throw asUnreadable(error);
  }
}

/** In one request, where `readFile` makes one for each 512 KB and needs this thread between them. */
async function readStart(path: string, size: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = Buffer.allocUnsafeSlow(size);
  const file = await open(onDisk(path));
  try {
    for (let filled = 0; filled < size;) {
      const { bytesRead } = await file.read(bytes, filled, size - filled);
      if (bytesRead === 0) return bytes.subarray(0, filled);
      filled += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}
