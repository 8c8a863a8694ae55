import { free } from '../basics/memory.ts';
import type { Pixels } from '../model/picture.ts';
import { resize } from './resize.ts';
import { fitWithin } from './sizes.ts';
import { encodeSmallJpeg } from './thumbnail-encoder.ts';
import { imageOf, withVips } from './vips.ts';

export const THUMBNAIL_SIDE = 320;

export function encodeJpeg(pixels: Pixels, quality: number): Promise<Uint8Array> {
  return withVips((vips) => imageOf(vips, pixels).jpegsaveBuffer({ Q: quality, keep: 'none' }));
}

export async function encodeThumbnail(pixels: Pixels): Promise<Uint8Array> {
  const small = resize(pixels, fitWithin(pixels, THUMBNAIL_SIDE));
  const thumbnail = encodeSmallJpeg(small);
  if (small !== pixels) free(small.data);
  return thumbnail;
}
