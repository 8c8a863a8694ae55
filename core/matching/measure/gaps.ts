// Compares two planes block by block, over the whole frame.
import type { Plane } from '../../imaging/planes.ts';
import { withPlanesKernel } from '../../kernels/planes.ts';
import { DIFFERENCES } from '../thresholds.ts';
import { FREQUENCIES, UNIT_GAINS, type Spectra } from './spectra.ts';
import { BLOCK, stripsOf, type Grid } from './strips.ts';

/** What compression and resampling do to each frequency all over the picture, and so is no difference. */
interface Allowance {
  gains: Float32Array;
  tolerances: Float32Array;
}

export const NO_ALLOWANCE: Allowance = { gains: UNIT_GAINS, tolerances: new Float32Array(FREQUENCIES) };

/** The places of a block's numbers, in grey levels. */
export const [EXCESS, OWN_CONTRAST, OTHER_CONTRAST, MEAN_GAP, NUMBERS] = [0, 1, 2, 3, 4];

export interface Gaps {
  grid: Grid;
  /** Where the first block begins: before the edge, if the grid's origin is not the corner. */
  left: number;
  top: number;
  columns: number;
  /** `NUMBERS` for each block, row by row. */
  blocks: Float32Array;
}

/** Rows of blocks that pass through the kernel together. */
const STRIP_BLOCKS = 8;

export function allowanceOf({ own, other, steps }: Spectra, gains: Float32Array): Allowance {
  const squares = new Float32Array(FREQUENCIES);
  for (let at = 0; at < own.length; at++) squares[at & 63] += (own[at] - gains[at & 63] * other[at]) ** 2;
  const tolerances = squares.map((sum, frequency) => {
    const usual = Math.sqrt((sum * FREQUENCIES) / (own.length || 1));
    return Math.max((steps?.[frequency] ?? 0) / 2, DIFFERENCES.usualGaps * usual);
  });
  return { gains, tolerances };
}

export function gapsBetween(own: Plane, other: Plane, grid: Grid, { gains, tolerances }: Allowance): Gaps {
  const { width, height, origin } = grid;
  const [left, top] = [origin.x, origin.y].map((start) => start && start - BLOCK);
  const [columns, rows] = [width - left, height - top].map((length) => Math.ceil(length / BLOCK));
  const blocks = new Float32Array(NUMBERS * columns * rows);
  const startOf = (row: number): number => Math.min(Math.max(top + BLOCK * row, 0), height - BLOCK);
  withPlanesKernel((kernel) => {
    const strips = [own, other].map((plane) => stripsOf(kernel, plane, grid));
    const allowed = [kernel.put(gains), kernel.put(tolerances)];
    const rowBytes = 4 * NUMBERS * columns;
    const out = kernel.allocate(STRIP_BLOCKS * rowBytes);
    for (let first = 0; first < rows; first += STRIP_BLOCKS) {
      const count = Math.min(STRIP_BLOCKS, rows - first);
      kernel.scoped(() => {
        const from = startOf(first);
        const both = strips.map((stripAt) => stripAt(from, startOf(first + count - 1) + BLOCK - from));
        for (let row = 0; row < count; row++) {
          const starts = both.flatMap(([start, stride]) => [start + (startOf(first + row) - from) * stride, stride]);
          kernel.call.compareBlocks(...starts, left, width, ...allowed, out + row * rowBytes);
        }
      });
      blocks.set(new Float32Array(kernel.buffer, out, count * NUMBERS * columns), first * NUMBERS * columns);
    }
  });
  return { grid, left, top, columns, blocks };
}
