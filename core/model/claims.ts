// What a file says of its own history. Any of it can be stripped or carried over, so it only orders, and never marks.
import type { Facts } from './picture.ts';

/** The first two rows of the luminance table in ITU-T T.81, annex K, which libjpeg scales by its quality setting. */
const STANDARD_STEPS = [16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55];

/** Those rows at each setting from 1 to 100, as libjpeg works them out. */
const STANDARD_TABLES = new Set(
  Array.from({ length: 100 }, (_, index) => {
    const percent = index < 49 ? Math.floor(5000 / (index + 1)) : 198 - 2 * index;
    return STANDARD_STEPS.map((step) => Math.min(255, Math.max(1, Math.round((step * percent) / 100)))).join();
  }),
);

/** It names a camera and no editor, and has the size that its EXIF records. */
export function isUnedited({ metadata, edited, statedSize, width, height }: Facts): boolean {
  const isStatedSize = statedSize !== undefined && statedSize.width * statedSize.height === width * height;
  return metadata.camera !== undefined && !edited && isStatedSize;
}

/** Most cameras quantise by tables of their own, and most programs by the standard ones. */
export function hasOwnTables({ quantisation }: Facts): boolean {
  return quantisation !== undefined && !STANDARD_TABLES.has(quantisation.slice(0, STANDARD_STEPS.length).join());
}
