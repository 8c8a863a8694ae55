// What `measure` finds out about a pair, and all that `classify` decides by. Levels are grey levels.
import type { Facts } from '../model/picture.ts';
import type { Transform } from '../model/transform.ts';
import type { Side } from '../model/verdict.ts';

export interface Alignment {
  /** From the second picture's frame to the first's. */
  transform: Transform;
  /** Distinct spots that agree roughly, as between two shots of a scene. */
  inliers: number;
  /** Those that agree to a pixel or two, as between versions of one capture. */
  exact: number;
  /** The inliers in the middle half, across and down, of both pictures. */
  central: number;
  /** Whether the picture that shows less has plenty of features in its middle half, and none of them matched. */
  centreUnmatched: boolean;
  /** The share of the frame over which the inliers spread, in the picture where it is larger. */
  spread: number;
}

/** Blocks that have changed, and touch or nearly. */
export interface Patch {
  /** Of the frame. */
  share: number;
  coversMiddle: boolean;
  /** Its blocks with another pattern, and not only another tone. */
  repatterned: number;
  /** The picture to which it adds lettering, a logo or a banner. */
  addedTo?: Side;
}

/** Two thumbnails, the second laid on the part of the first that it shows. */
export interface ThumbnailMeasurements {
  blocks: number;
  /** The blocks with a pattern that both show, and their median correlation. */
  agreeing: number;
  correlation: number;
  changed: number;
  changedInMiddle: boolean;
  patches: Patch[];
  graded: boolean;
  /** Whether light and dark lie in the same places. */
  toneCorrelation: number;
  monochrome?: Side;
  isPage: boolean;
}

/** How well the other file predicts a JPEG's rounding: see `measure/prediction.ts`. */
export interface Rounding {
  /** Over the coefficients of a few steps. */
  count: number;
  hit: number;
  comb: number;
  /** Over the larger ones. */
  largeCount: number;
  largeHit: number;
  /** The finest step among the lower frequencies. */
  step: number;
}

/** The fine coefficients that a file has and the other lacks. */
export interface Detail {
  count: number;
  /** Of all its fine coefficients. */
  share: number;
  level: number;
  /** The level of all that the other doesn't account for, in the calm and in the busy blocks. */
  inCalm: number;
  inBusy: number;
}

/** A file's coefficients in its smooth blocks. */
export interface Grain {
  count: number;
  /** Their correlation with the other's. */
  shared: number;
  /** The other's energy there, as a multiple of its own. */
  otherEnergy: number;
}

/** One file, and how well the other accounts for it on its own grid. */
export interface Prediction {
  facts: Facts;
  /** Of the pixels that were compared, which for a RAW file are its preview's. */
  pixels: number;
  /** The mean of its quantisation steps, if it has any. */
  meanStep?: number;
  /** Its strength at middle frequencies, as a multiple of the other's. */
  gain: number;
  /** The root mean square of the gap between their samples. */
  gap: number;
  /** After a gain for each frequency. */
  rounding?: Rounding;
  /** As the two are, if they are of one size. */
  plainRounding?: Rounding;
  detail: Detail;
  grain: Grain;
  /** From 0 to 1: how clearly the other's pixels show through it, as in an enlargement. */
  ripple: number;
}

export type Predictions = Record<Side, Prediction>;

/** Over the whole frame, in luma, chroma and alpha. */
export interface Differences {
  /** The share of the frame that differs, but for a change of tone all over. */
  share: number;
  graded: boolean;
  /** The two disagree everywhere by more than compression explains. */
  noisy: boolean;
  /** Whether what differs has edges in both pictures, as other figures on one form have. */
  edgesInBoth: boolean;
  /** Blank between its lines, as a document or a screen is. */
  isPage: boolean;
}

/** What is known of two files before their pixels are weighed against each other. */
export interface Equality {
  /** Every value is the same, at its own depth and with its alpha. */
  samePixels: boolean;
  /** They are compressed to one length, and this many bytes differ. Uncompressed, a retouch too changes few. */
  differingBytes?: number;
  clocks: Clocks;
}

/** `shifted` by whole quarter-hours, as a corrected time zone is. Equal or missing times are `unknown`. */
export type Clocks = 'unknown' | 'shifted' | 'apart';
