// The 8x8 DCT of a sample of blocks, of two pictures on one grid.
import type { Plane } from '../../imaging/planes.ts';
import { withPlanesKernel } from '../../kernels/planes.ts';
import { SAMPLING } from '../thresholds.ts';
import { BLOCK, stripsOf, type Grid } from './strips.ts';

export const FREQUENCIES = BLOCK * BLOCK;

export const UNIT_GAINS = new Float32Array(FREQUENCIES).fill(1);

/** Block after block, 64 coefficients each, row by row. */
export interface Spectra {
  /** Of the picture whose grid it is. */
  own: Float32Array;
  other: Float32Array;
  steps?: number[];
}

export function sampleSpectra(own: Plane, other: Plane, grid: Grid): Spectra {
  const { origin } = grid;
  const columns = Math.floor((grid.width - origin.x) / BLOCK);
  const rows = Math.floor((grid.height - origin.y) / BLOCK);
  const strips = Math.min(rows, SAMPLING.strips);
  const apart = Math.ceil((columns * strips) / SAMPLING.blocks);
  const perStrip = apart && Math.floor(columns / apart);
  const spectrumOf = (plane: Plane): Float32Array =>
    withPlanesKernel((kernel) => {
      const stripAt = stripsOf(kernel, plane, grid);
      const stripBytes = 4 * FREQUENCIES * perStrip;
      const out = kernel.allocate(strips * stripBytes);
      for (let strip = 0; strip < strips; strip++) {
        kernel.scoped(() => {
          const [start, stride] = stripAt(origin.y + BLOCK * Math.floor(((strip + 0.5) * rows) / strips), BLOCK);
          const first = start + origin.x + BLOCK * (strip % apart || 0);
          kernel.call.transformBlocks(first, stride, perStrip, BLOCK * apart, out + strip * stripBytes);
        });
      }
      return new Float32Array(kernel.take(out, strips * stripBytes));
    });
  return { own: spectrumOf(own), other: spectrumOf(other), steps: grid.steps };
}

/** The sum of a coefficient's two frequencies, from 0 to 14. */
export const orderOf = (frequency: number): number => (frequency & 7) + ((frequency >> 3) & 7);
