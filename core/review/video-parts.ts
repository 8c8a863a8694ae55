import { open } from 'node:fs/promises';
import { onDisk } from '../disk/paths.ts';
import { readPhoto } from '../disk/reading.ts';
import type { VideoPart } from '../model/photos.ts';

/** A player asks again for the rest, so no file stays open while it is paused, and none is ever read whole. */
const PART_BYTES = 2 << 20;

export async function readVideoPart(path: string, start: number): Promise<VideoPart> {
  await readPhoto(path, 1); // It refuses a file in the cloud, which opening would download.
  const file = await open(onDisk(path));
  try {
    const { size } = await file.stat();
    const buffer = new Uint8Array(Math.max(0, Math.min(PART_BYTES, size - start)));
    const { bytesRead } = await file.read({ buffer, position: start });
    return { bytes: buffer.subarray(0, bytesRead), total: size };
  } finally {
    await file.close();
  }
}
