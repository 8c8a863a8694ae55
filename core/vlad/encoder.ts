// VLAD (Jégou, Douze, Schmid and Pérez 2010) adds each descriptor's residual x - c1 to the cell of its nearest
// codeword c1. ANNC-VLAD takes the residual from the quarter point q = c1 + (c2 - c1) / 4 when x is nearer to that,
// which is exactly when |x - c2|² - |x - c1|² < 3/4 |c1 - c2|².
import type { Assignments, Codebook } from './codebook.ts';
import { compute, countOf, WIDTH, type Rows } from './rows.ts';

export type Variant = 'vlad' | 'annc-vlad';

/** The summed residuals of each cell: K x 128 values. */
export function aggregate(
  descriptors: Rows,
  assignments: Assignments,
  codebook: Codebook,
  variant: Variant,
): Float32Array {
  const { nearest, second, margins } = assignments;
  const bytes = 4 * codebook.words.length;
  const sums = compute(bytes, (kernel, cells) => {
    const [rows, words] = [kernel.put(descriptors), kernel.put(codebook.words)];
    new Uint8Array(kernel.buffer, cells, bytes).fill(0);
    for (let row = 0; row < countOf(descriptors); row++) {
      const c1 = nearest[row];
      const c2 = second[row];
      const quarterWins = variant === 'annc-vlad' && margins[row] < 0.75 * codebook.squaredDistance(c1, c2);
      const x = rows + 2 * WIDTH * row;
      kernel.call.addResidual(
        cells + 4 * WIDTH * c1,
        x,
        words + 2 * WIDTH * c1,
        words + 2 * WIDTH * c2,
        quarterWins ? 0.25 : 0,
      );
    }
  });
  return new Float32Array(sums);
}

/** The signed square root of each value, which tames repeated patterns, scaled to length 1. In place. */
export function normalise(values: Float32Array): Float32Array {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.abs(values[i]);
  const scale = total && 1 / total;
  // Written without a branch on the sign, which no processor can predict.
  for (let i = 0; i < values.length; i++) values[i] *= Math.sqrt(scale / (Math.abs(values[i]) + 1e-20));
  return values;
}

export function encode(
  descriptors: Rows,
  assignments: Assignments,
  codebook: Codebook,
  variant: Variant = 'annc-vlad',
): Float32Array {
  return normalise(aggregate(descriptors, assignments, codebook, variant));
}
