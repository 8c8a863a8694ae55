// VLAD (Jégou, Douze, Schmid and Pérez 2010) adds each descriptor's residual x - c1 to the cell of its nearest
// codeword c1. ANNC-VLAD takes the residual from the quarter point q = c1 + (c2 - c1) / 4 when x is nearer to that,
// which is exactly when |x - c2|² - |x - c1|² < 3/4 |c1 - c2|².
import type { Assignments, Codebook } from './codebook.ts';
import { countOf, WIDTH, type Rows } from './rows.ts';

export type Variant = 'vlad' | 'annc-vlad';

/** The summed residuals of each cell: K x 128 values. */
export function aggregate(
  descriptors: Rows,
  assignments: Assignments,
  codebook: Codebook,
  variant: Variant,
): Float32Array {
  const { words } = codebook;
  const sums = new Float32Array(words.length);
  for (let row = 0; row < countOf(descriptors); row++) {
    const first = assignments.nearest[row];
    const second = assignments.second[row];
    const quarterWins =
      variant === 'annc-vlad' && assignments.margins[row] < 0.75 * codebook.squaredDistance(first, second);
    const towardSecond = quarterWins ? 0.25 : 0;
    const x = row * WIDTH;
    const c1 = first * WIDTH;
    const c2 = second * WIDTH;
    for (let i = 0; i < WIDTH; i++) {
      sums[c1 + i] += descriptors[x + i] - words[c1 + i] - towardSecond * (words[c2 + i] - words[c1 + i]);
    }
  }
  return sums;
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
