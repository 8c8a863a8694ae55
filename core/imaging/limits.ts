import { Unreadable } from '../basics/unreadable.ts';
import type { Size } from '../model/picture.ts';

const MAX_SIDE = 65_500;
/** By whether the decoder works through a picture's rows, or holds all of it in its 2 GB of memory. */
const MAX_PIXELS = { streamed: 1000e6, whole: 210e6 };

/** Refuses a picture by the size in its header, before any memory is spent on it. */
export function checkSize({ width, height }: Size, decoding: keyof typeof MAX_PIXELS): void {
  if (width < 1 || height < 1) throw new Error('corrupt header: the picture has no size');
  if (Math.max(width, height) > MAX_SIDE)
    throw new Unreadable({ code: 'side-too-long', width, height, limit: MAX_SIDE });
  if (width * height > MAX_PIXELS[decoding]) {
    throw new Unreadable({ code: 'too-many-pixels', width, height, megapixels: MAX_PIXELS[decoding] / 1e6 });
  }
}
