// Finds where two pictures differ, over the whole frame and at the first one's own resolution.
import type { Plane, Planes } from '../../imaging/planes.ts';
import type { Rectangle } from '../../model/picture.ts';
import type { Differences } from '../measurements.ts';
import { DIFFERENCES, THUMBNAILS } from '../thresholds.ts';
import {
  allowanceOf,
  EXCESS,
  gapsBetween,
  MEAN_GAP,
  NO_ALLOWANCE,
  NUMBERS,
  OTHER_CONTRAST,
  OWN_CONTRAST,
  type Gaps,
} from './gaps.ts';
import { fitGains } from './prediction.ts';
import { sampleSpectra } from './spectra.ts';
import { BLOCK, gridOf, isSameSize, type Grid } from './strips.ts';

export interface FoundDifferences extends Differences {
  /** The blocks and cells that differ, in shares of the frame. */
  places: Rectangle[];
}

type Kind = 'luma' | 'chroma';

const OPAQUE: Plane = { width: 1, height: 1, stride: 1, origin: { x: 0, y: 0 }, data: Uint8Array.of(255) };
/** Above the rounding of the transform, and below one level in one sample. */
const ANY_GAP = 0.01;
/** The steps of a histogram of scores, for each unit. */
const BINS = 20;

/** With `isExact`, no gap is put down to compression. */
export function differencesBetween(own: Planes, other: Planes, isExact: boolean): FoundDifferences {
  const luma = inPlane(own.luma, other.luma, gridOf(own.luma), 'luma', isExact);
  const found = [
    luma,
    ...(['blue', 'red'] as const).map((name) => inPlane(own[name], other[name], gridOf(own[name]), 'chroma', isExact)),
  ];
  if (own.alpha) found.push(inPlane(own.alpha, other.alpha ?? OPAQUE, gridOf(own.alpha), 'luma', isExact));
  return merged(found);
}

/** The first says whether it is a page. */
function merged(found: FoundDifferences[]): FoundDifferences {
  return {
    ...found[0],
    places: found.flatMap(({ places }) => places),
    share: Math.max(...found.map(({ share }) => share)),
    graded: found.some(({ graded }) => graded),
    noisy: found.some(({ noisy }) => noisy),
  };
}

function inPlane(own: Plane, other: Plane, grid: Grid, kind: Kind, isExact: boolean, halvings = 0): FoundDifferences {
  const spectra = isExact ? undefined : sampleSpectra(own, other, grid);
  const gaps = gapsBetween(own, other, grid, spectra ? allowanceOf(spectra, fitGains(spectra)) : NO_ALLOWANCE);
  const { scores, usual } = scoresOf(gaps);
  const needed = isExact ? 0 : DIFFERENCES.floor[kind] + DIFFERENCES.timesUsual * usual;
  const isLast = halvings === DIFFERENCES.halvings;
  const limit = isLast ? Math.min(needed, DIFFERENCES.maxLimit[kind]) : needed;
  const outlying: number[] = [];
  for (let block = 0; block < scores.length; block++) {
    if (scores[block] <= limit || gaps.blocks[NUMBERS * block + EXCESS] < ANY_GAP) continue;
    if (isSameSize(own, other) || scoreOf(gaps, block, spillInto(gaps, block)) > limit) outlying.push(block);
  }
  const { cells, graded } = shiftsIn(gaps, kind);
  const places = outlying.map((block) => placeOf(gaps, block, 1));
  const found = {
    places: graded ? places : places.concat(cells.map((block) => placeOf(gaps, block, DIFFERENCES.cellBlocks))),
    share: Math.max(outlying.length, graded ? 0 : cells.length * DIFFERENCES.cellBlocks ** 2) / scores.length,
    graded,
    noisy: needed > DIFFERENCES.maxLimit[kind],
    ...(outlying.length > 0 ? natureOf(gaps, outlying) : { edgesInBoth: false, isPage: false }),
  };
  if (!found.noisy || isLast) return found;
  // A file that was enlarged from a smaller one is faithful only at that size.
  const half = gridOf({ width: Math.round(grid.width / 2), height: Math.round(grid.height / 2) });
  return merged([{ ...found, noisy: false }, inPlane(own, other, half, kind, false, halvings + 1)]);
}

function contrastOf({ blocks }: Gaps, block: number): number {
  return Math.min(blocks[NUMBERS * block + OWN_CONTRAST], blocks[NUMBERS * block + OTHER_CONTRAST]);
}

function scoreOf(gaps: Gaps, block: number, spill = 0): number {
  const contrast = Math.max(contrastOf(gaps, block), spill);
  return gaps.blocks[NUMBERS * block + EXCESS] / (DIFFERENCES.contrastFloor + DIFFERENCES.contrastShare * contrast);
}

function spillInto(gaps: Gaps, block: number): number {
  const beside = [-gaps.columns, -1, 1, gaps.columns].map((step) => contrastOf(gaps, block + step) || 0);
  return DIFFERENCES.spill * Math.max(...beside);
}

function scoresOf(gaps: Gaps): { scores: Float32Array; usual: number } {
  const scores = new Float32Array(gaps.blocks.length / NUMBERS);
  const histogram = new Int32Array(BINS * DIFFERENCES.maxLimit.chroma);
  for (let block = 0; block < scores.length; block++) {
    const score = scoreOf(gaps, block);
    scores[block] = score;
    histogram[Math.min(histogram.length - 1, (score * BINS) | 0)]++;
  }
  let seen = 0;
  const usual = histogram.findLastIndex((count) => (seen += count) >= DIFFERENCES.outlyingShare * scores.length);
  return { scores, usual: usual / BINS };
}

/** The first block of each cell whose tone has moved. */
function shiftsIn({ blocks, columns, grid }: Gaps, kind: Kind): { cells: number[]; graded: boolean } {
  const { cellBlocks, cellShift, gradedShare, frameShift } = DIFFERENCES;
  const rows = blocks.length / NUMBERS / columns;
  const halfStep = (grid.steps?.[0] ?? 0) / BLOCK / 2;
  const cells: number[] = [];
  let [cellCount, total] = [0, 0];
  for (let top = 0; top < rows; top += cellBlocks) {
    for (let left = 0; left < columns; left += cellBlocks, cellCount++) {
      let [count, shift, contrast] = [0, 0, 0];
      for (let y = top; y < Math.min(rows, top + cellBlocks); y++) {
        for (let x = left; x < Math.min(columns, left + cellBlocks); x++, count++) {
          shift += blocks[NUMBERS * (y * columns + x) + MEAN_GAP];
          contrast += blocks[NUMBERS * (y * columns + x) + OWN_CONTRAST];
        }
      }
      total += shift;
      const allowed = count * (cellShift[kind] + halfStep) + cellShift.contrastShare * contrast;
      // A cell at the edge has fewer blocks for its noise to cancel in.
      if (Math.abs(shift) > allowed * Math.sqrt(cellBlocks ** 2 / count)) cells.push(top * columns + left);
    }
  }
  return { cells, graded: cells.length > gradedShare * cellCount || Math.abs(total) > frameShift * rows * columns };
}

function natureOf({ blocks }: Gaps, outlying: number[]): Pick<Differences, 'edgesInBoth' | 'isPage'> {
  const [own, other] = [OWN_CONTRAST, OTHER_CONTRAST].map((number) =>
    outlying.reduce((sum, block) => sum + blocks[NUMBERS * block + number] ** 2, 0),
  );
  let blank = 0;
  for (let at = OWN_CONTRAST; at < blocks.length; at += NUMBERS)
    blank += Number(blocks[at] ** 2 < THUMBNAILS.variance.blank);
  return {
    edgesInBoth: Math.max(own, other) < THUMBNAILS.lettering.ratio.many * Math.min(own, other),
    isPage: blank > (DIFFERENCES.pageShare * blocks.length) / NUMBERS,
  };
}

function placeOf({ grid, left, top, columns }: Gaps, block: number, side: number): Rectangle {
  return {
    x: (left + BLOCK * (block % columns)) / grid.width,
    y: (top + BLOCK * Math.floor(block / columns)) / grid.height,
    width: (BLOCK * side) / grid.width,
    height: (BLOCK * side) / grid.height,
  };
}
