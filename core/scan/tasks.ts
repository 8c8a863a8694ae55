// The pool's share of a scan.
import { free } from '../basics/memory.ts';
import { Unreadable } from '../basics/unreadable.ts';
import { hashOf } from '../disk/reading.ts';
import { decodePreview, encodeThumbnail } from '../imaging/index.ts';
import { shotQualityOf } from '../imaging/shot-quality.ts';
import type { ExtractorName } from '../model/index.ts';
import type { Facts, Pixels } from '../model/picture.ts';
import type { SkipReason } from '../model/reasons/skips.ts';
import type { Description } from '../store/contents.ts';
import { describe } from '../vlad/describe.ts';

export * from '../matching/tasks.ts';

/** A task, so that the share of the processor which the user gives to scans bounds all of their work. */
export function hashPhoto(bytes: Uint8Array<ArrayBuffer>): { hash: string; bytes: Uint8Array<ArrayBuffer> } {
  return { hash: hashOf(bytes), bytes };
}

/** A file that can't be decoded is an answer. It throws only when the fault is not the file's. */
export async function describePhoto(input: {
  bytes: Uint8Array;
  extractor: ExtractorName;
}): Promise<Description | { reason: SkipReason }> {
  const preview = await previewOf(input.bytes);
  if ('reason' in preview) return preview;
  const { facts, pixels } = preview;
  const description = { facts, thumbnail: await encodeThumbnail(pixels), ...(await describe(pixels, input.extractor)) };
  free(pixels.data);
  return description;
}

/** For a content whose description still holds. Only decoding tells whether a picture is damaged. */
export async function factsOfPhoto(bytes: Uint8Array): Promise<{ facts: Facts } | { reason: SkipReason }> {
  const preview = await previewOf(bytes);
  if ('reason' in preview) return preview;
  free(preview.pixels.data);
  return { facts: preview.facts };
}

async function previewOf(bytes: Uint8Array): Promise<{ facts: Facts; pixels: Pixels } | { reason: SkipReason }> {
  try {
    const { facts, pixels } = await decodePreview(bytes);
    return { facts: { ...facts, quality: shotQualityOf(pixels) }, pixels };
  } catch (error) {
    if (error instanceof Unreadable) return { reason: error.reason };
    throw error;
  } finally {
    free(bytes);
  }
}

/** Describes a plain grey picture, and so fails exactly when no photo could be described. */
export async function selfTest(extractor: ExtractorName): Promise<void> {
  const grey = { width: 64, height: 64, data: new Uint8Array(64 * 64 * 3).fill(128) };
  await describe((await decodePreview(await encodeThumbnail(grey))).pixels, extractor);
}
