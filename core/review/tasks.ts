// The pool's share of showing photos.
import { readPhoto } from '../disk/reading.ts';
import { decodeAt, encodeJpeg, fitWithin, readFacts } from '../imaging/index.ts';
import type { Size } from '../model/index.ts';

const RENDER_QUALITY = 92;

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
