// Everything that the pool can run. A task takes one value and returns one, and both can cross a thread.
import type { ExtractorName, Size } from '../api/index.ts';
import { UserError } from '../errors.ts';
import { describe } from '../features/describe.ts';
import { hashOf, readPhoto } from '../folders/content.ts';
import { decodeAt, decodePreview, encodeJpeg, encodeThumbnail, fitWithin, readFacts } from '../imaging/index.ts';
import { free } from '../memory.ts';
import type { Description } from '../store/contents.ts';

export * from '../matching/tasks.ts';
export * from '../search/tasks.ts';

const RENDER_QUALITY = 92;

/** A task, so that the share of the processor which the user gives to scans bounds all of their work. */
export function hashPhoto(bytes: Uint8Array<ArrayBuffer>): { hash: string; bytes: Uint8Array<ArrayBuffer> } {
  return { hash: hashOf(bytes), bytes };
}

/** A file that can't be decoded is an answer. It throws only when the fault is not the file's. */
export async function describePhoto(input: {
  bytes: Uint8Array;
  extractor: ExtractorName;
}): Promise<Description | { reason: string }> {
  const preview = await decodePreview(input.bytes).catch((error: unknown) => {
    if (error instanceof UserError) return { reason: error.message };
    throw error;
  });
  free(input.bytes);
  if ('reason' in preview) return preview;
  const { facts, pixels } = preview;
  const description = { facts, thumbnail: await encodeThumbnail(pixels), ...(await describe(pixels, input.extractor)) };
  free(pixels.data);
  return description;
}

/** Describes a plain grey picture, and so fails exactly when no photo could be described. */
export async function selfTest(extractor: ExtractorName): Promise<void> {
  const grey = { width: 64, height: 64, data: new Uint8Array(64 * 64 * 3).fill(128) };
  await describe((await decodePreview(await encodeThumbnail(grey))).pixels, extractor);
}

/** An upright JPEG of a picture in any format, with the picture's full size. */
export async function renderPicture(input: {
  source: string | Uint8Array;
  longSide: number;
}): Promise<{ jpeg: Uint8Array; size: Size }> {
  const bytes = typeof input.source === 'string' ? await readPhoto(input.source) : input.source;
  const { width, height } = await readFacts(bytes);
  const pixels = await decodeAt(bytes, fitWithin({ width, height }, input.longSide));
  return { jpeg: await encodeJpeg(pixels, RENDER_QUALITY), size: { width, height } };
}
