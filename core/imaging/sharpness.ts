import type { Pixels } from '../model/picture.ts';

/** The strength of the finest detail against that of all edges. Noise and aliasing raise it. */
function sharpnessOf({ data, width, height }: Pixels): number {
  let [fine, coarse] = [0, 0];
  const down = width * 3;
  for (let y = 2; y < height - 2; y += 3) {
    for (let at = y * down + 7; at < (y + 1) * down - 6; at += 6) {
      const bend = 4 * data[at] - data[at - 3] - data[at + 3] - data[at - down] - data[at + down];
      const across = data[at + 6] - data[at - 6];
      const along = data[at + 2 * down] - data[at - 2 * down];
      fine += bend * bend;
      coarse += across * across + along * along + 4;
    }
  }
  return coarse && Math.sqrt(fine / coarse);
}

/** A reduction through any usual filter stays below this, but for the busiest scenes. */
const ALIASED = 0.9;

/** Whether a small picture may have been made by dropping pixels, which turns fine texture into false detail. */
export function mayBeAliased(pixels: Pixels): boolean {
  return sharpnessOf(pixels) > ALIASED;
}
