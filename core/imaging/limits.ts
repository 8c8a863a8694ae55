import { UserError } from '../errors.ts';
import type { Size } from './types.ts';

export const MAX_FILE_BYTES = 1_000_000_000;
const MAX_PIXELS = 500_000_000;
const MAX_SIDE = 65_535;

/** Refuses a picture by the size in its header, before any memory is spent on it. */
export function checkSize({ width, height }: Size, maxPixels = MAX_PIXELS): void {
  if (width < 1 || height < 1) throw new UserError('The picture has no pixels');
  const tooLarge = `The picture is too large: ${width}x${height} pixels`;
  if (Math.max(width, height) > MAX_SIDE) throw new UserError(`${tooLarge}, and the limit is ${MAX_SIDE} a side`);
  if (width * height > maxPixels) throw new UserError(`${tooLarge}, and the limit is ${maxPixels / 1e6} megapixels`);
}
