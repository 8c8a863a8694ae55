// What a file says of its own history. Any of it can be stripped or carried over, so it only orders, and never marks.
import type { Facts } from '../model/picture.ts';

/** The first two rows of the luminance table in ITU-T T.81, annex K, which libjpeg scales by its quality setting. */
const STANDARD_STEPS = [16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55];

/** It names a camera and no editor, and has the size that its EXIF records. */
export function isUnedited({ metadata, edited, statedSize, width, height }: Facts): boolean {
  const isResized = statedSize !== undefined && statedSize.width * statedSize.height !== width * height;
  return metadata.camera !== undefined && !edited && !isResized;
}

/** Most cameras quantise by tables of their own, and most programs by the standard ones. */
export function hasOwnTables({ quantisation }: Facts): boolean {
  if (!quantisation) return false;
  const largest = Math.max(...STANDARD_STEPS);
  const scale = quantisation[STANDARD_STEPS.indexOf(largest)] / largest;
  return STANDARD_STEPS.some((step, at) => Math.abs(quantisation[at] - Math.max(1, step * scale)) > 1);
}
