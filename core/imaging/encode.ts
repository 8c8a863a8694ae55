import { resize } from './resize.ts';
import { fitWithin } from './sizes.ts';
import type { Pixels } from './types.ts';
import { withVips } from './vips.ts';

const THUMBNAIL_SIDE = 320;
const THUMBNAIL_QUALITY = 65;

export function encodeJpeg({ data, width, height }: Pixels, quality: number): Promise<Uint8Array> {
  return withVips((vips) =>
    vips.Image.newFromMemory(data, width, height, 3, 'uchar').jpegsaveBuffer({ Q: quality, keep: 'none' }),
  );
}

export function encodeThumbnail(pixels: Pixels): Promise<Uint8Array> {
  return encodeJpeg(resize(pixels, fitWithin(pixels, THUMBNAIL_SIDE)), THUMBNAIL_QUALITY);
}
