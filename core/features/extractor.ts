import type { Pixels } from '../model/picture.ts';

export const DESCRIPTOR_LENGTH = 128;

export interface Keypoint {
  /** In pixels, from the picture's top left corner. */
  x: number;
  y: number;
  /** The blur, in pixels, at which the point stands out. */
  scale: number;
  /** In radians, clockwise. */
  angle: number;
}

export interface LocalFeatures {
  keypoints: Keypoint[];
  /** 128 bytes for each keypoint, in OpenCV's layout: 4 rows of 4 cells of 8 directions. */
  descriptors: Uint8Array;
}

/** Finds the `limit` strongest SIFT features of a picture. */
export type Extractor = (pixels: Pixels, limit: number) => LocalFeatures;

/** Mirroring a picture reverses each descriptor's rows of cells and its directions: value i comes from this index. */
export const MIRROR_ORDER = Uint8Array.from(
  { length: DESCRIPTOR_LENGTH },
  (_, index) => (3 - (index >> 5)) * 32 + (index & 24) + (-index & 7),
);
