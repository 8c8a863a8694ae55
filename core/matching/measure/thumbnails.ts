// Reads two aligned thumbnails block by block: where their patterns agree, and where and how they don't.
import { free } from '../../basics/memory.ts';
import { quantile } from '../../basics/quantile.ts';
import type { Pixels } from '../../model/picture.ts';
import { compose, determinant, inPixels, type Transform } from '../../model/transform.ts';
import type { Side } from '../../model/verdict.ts';
import type { ThumbnailMeasurements } from '../measurements.ts';
import { THUMBNAILS } from '../thresholds.ts';
import { blocksOf, colourGap, quantileOf, scaled, toneGap, warp, type Blocks, type BlockValues } from './blocks.ts';
import { patchesIn } from './patches.ts';

const { variance: VARIANCE, slack: SLACK } = THUMBNAILS;

/** `transform` lays the inner picture on the outer. What a file that is `cutOff` lacks is left out. */
export function measureThumbnails(
  outer: Pixels,
  inner: Pixels,
  transform: Transform,
  cutOff?: Side,
): ThumbnailMeasurements {
  const density = Math.sqrt(Math.abs(determinant(inPixels(transform, inner, outer))));
  const size = scaled(inner, Math.min(THUMBNAILS.scale, density * THUMBNAILS.outerScale));
  const bleed = Math.abs(determinant(transform)) === 1 ? 0 : THUMBNAILS.bleed;
  const [x, y] = [bleed / size.width, bleed / size.height];
  const inset: Transform = [1 - 2 * x, 0, 0, 1 - 2 * y, x, y];
  const [part, whole] = [warp(outer, compose(transform, inset), size), warp(inner, inset, size)];
  const blocks = blocksOf(part, whole);
  free(part.data, whole.data);
  return measureBlocks(blocks, cutOff);
}

function measureBlocks(blocks: Blocks, cutOff?: Side): ThumbnailMeasurements {
  const { first, second, covariance } = blocks;
  const indices = Array.from({ length: blocks.count }, (_, index) => index);
  const all = cutOff ? indices.filter((index) => !isNearFilling(blocks, blocks[cutOff], index)) : indices;
  const energy = (index: number): number => Math.max(first.variance[index], second.variance[index]);
  const correlations = covariance.map(
    (product, index) =>
      (product + VARIANCE.noise) /
      Math.sqrt((first.variance[index] + VARIANCE.noise) * (second.variance[index] + VARIANCE.noise)),
  );
  const correlationOf = (index: number): number => correlations[index];
  const textured = all.filter((index) => energy(index) > VARIANCE.textured);
  const disagreement = 1 - quantileOf(textured, correlationOf, SLACK.worstShare);
  const slack = Math.min(SLACK.most, SLACK.least + SLACK.perDisagreement * disagreement);
  const isChanged = (index: number): boolean =>
    correlations[index] < 1 - slack &&
    energy(index) * (1 - Math.max(correlations[index], 0) ** 2) > THUMBNAILS.changedVariance * slack;
  const changed = textured.filter(isChanged);
  const agreeing = textured.filter((index) => !isChanged(index));
  const unchanged = all.filter((index) => !isChanged(index));

  const gradedAllOver = tonesDiffer(blocks, agreeing, THUMBNAILS.gradedShare.textured);
  // Where there is no pattern to compare, only the tones can show that two smooth photos share just their chrome.
  const isRetoned = (index: number): boolean =>
    energy(index) <= VARIANCE.textured &&
    Math.max(toneGap(blocks, index), colourGap(blocks, index)) > THUMBNAILS.otherTone;
  const isPage = quantile(first.variance.slice(), THUMBNAILS.pageShare) < VARIANCE.blank;
  return {
    blocks: blocks.count,
    agreeing: agreeing.length,
    correlation: quantileOf(agreeing, correlationOf, 0.5),
    changed: changed.length,
    changedInMiddle: changed.some((index) => isInMiddle(blocks, index)),
    patches: patchesIn(blocks, gradedAllOver ? changed : [...changed, ...all.filter(isRetoned)], {
      isRepatterned: (index) => isChanged(index) && !(gradedAllOver && isClipped(blocks, index)),
      agreeing: agreeing.length,
      isPage,
    }),
    graded: gradedAllOver || tonesDiffer(blocks, unchanged, THUMBNAILS.gradedShare.all),
    toneCorrelation: toneCorrelation(blocks, unchanged),
    monochrome: monochromeOf(blocks, unchanged),
    isPage,
  };
}

function isClipped({ first, second }: Blocks, index: number): boolean {
  const { white, black } = THUMBNAILS.clipped;
  const both = first.variance[index] < second.variance[index] ? [first, second] : [second, first];
  return both.every(({ luma }, at) => luma[index] > white[at]) || both.every(({ luma }, at) => luma[index] < black[at]);
}

/** In the middle half, across and down. */
function isInMiddle({ columns, count }: Blocks, index: number): boolean {
  return Math.max(Math.abs(((index % columns) + 0.5) / columns - 0.5), Math.abs(index / count - 0.5)) < 1 / 4;
}

/** A decoder fills what a cut-off file lacks with one flat tone. */
function isNearFilling({ columns }: Blocks, { variance }: BlockValues, index: number): boolean {
  return [-columns, 0, columns].some((down) =>
    [-1, 0, 1].some((across) => variance[index + down + across] < VARIANCE.filling),
  );
}

/** Whether more than `share` of these blocks differ in tone or colour. */
function tonesDiffer(blocks: Blocks, among: number[], share: number): boolean {
  const { luma, chroma } = THUMBNAILS.sameTone;
  const differing = among.filter((index) => toneGap(blocks, index) > luma || colourGap(blocks, index) > chroma);
  return differing.length > share * among.length;
}

function toneCorrelation({ first, second }: Blocks, among: number[]): number {
  let [a, b, aa, bb, ab] = [0, 0, VARIANCE.noise, VARIANCE.noise, VARIANCE.noise];
  for (const index of among) {
    const p = first.luma[index];
    const q = second.luma[index];
    a += p / among.length;
    b += q / among.length;
    aa += (p * p) / among.length;
    bb += (q * q) / among.length;
    ab += (p * q) / among.length;
  }
  return (ab - a * b) / Math.sqrt((aa - a * a) * (bb - b * b));
}

function monochromeOf(blocks: Blocks, among: number[]): Side | undefined {
  const { level, none, some } = THUMBNAILS.colour;
  const [first, second] = [blocks.first, blocks.second].map(
    ({ blue, red }) =>
      among.filter((index) => Math.abs(blue[index]) + Math.abs(red[index]) > level).length / among.length,
  );
  if (Math.min(first, second) > none || Math.max(first, second) < some) return undefined;
  return first < second ? 'first' : 'second';
}
