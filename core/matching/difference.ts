// What differs between two files at full resolution. Compression and resizing move the mean of a 4x4 block by a few
// grey levels, more across an edge, both ways and all over the picture. A blink or another digit moves a few blocks by
// much more than the rest, and a change of tone moves a whole region one way.
import type { Verdict } from '../model/verdict.ts';
import type { Blocks } from './blocks.ts';

/** Along each side of the frame. */
const REGIONS = 6;
/** In grey levels: a region's mean shift, and what all blocks but a hundredth stay below. */
const MAX_SHIFT = 2;
const MAX_USUAL = { copy: 4.5, edit: 10 };
/** The variance of a block across a letter's edge, at least. */
const LETTERING = 100;

/** Nothing when the two are the same picture. */
export function differenceIn(blocks: Blocks): Pick<Verdict, 'relation' | 'graded' | 'overlaid'> | undefined {
  const { first, second, count, columns } = blocks;
  const [tones, colours] = [new Spread(), new Spread()];
  const gaps = new Float32Array(count);
  const shifts = new Float32Array(REGIONS * REGIONS);
  for (let index = 0; index < count; index++) {
    const weight = 20 / (20 + Math.sqrt(Math.max(first.variance[index], second.variance[index])));
    const gap = (first.luma[index] - second.luma[index]) * weight;
    const blue = Math.abs(first.blue[index] - second.blue[index]);
    tones.add((gaps[index] = Math.abs(gap)));
    colours.add(Math.max(blue, Math.abs(first.red[index] - second.red[index])) * weight);
    shifts[(((index * REGIONS) / count) | 0) * REGIONS + ((((index % columns) * REGIONS) / columns) | 0)] += gap;
  }
  const [usual, usualColour] = [tones.allBut(count / 100), colours.allBut(count / 100)];
  const outlying = Math.max(4, 4.5 * (usual + 0.5));
  if (usual > MAX_USUAL.edit) return { relation: 'similar' };
  if (tones.highest > outlying) return spotIn(blocks, gaps, outlying);

  const isShifted = shifts.some((sum) => Math.abs(sum) > MAX_SHIFT * Math.max(16, count / shifts.length));
  const isRecoloured = usualColour > MAX_USUAL.edit || colours.highest > Math.max(20, 4 * (usualColour + 1));
  if (isShifted || isRecoloured) return { relation: 'edit', graded: true };
  return usual > MAX_USUAL.copy || tones.highest > 16 ? { relation: 'edit' } : undefined;
}

/** Lettering adds edges to one picture. A blink or another digit has as many in both. */
function spotIn(
  { first, second }: Blocks,
  gaps: Float32Array,
  outlying: number,
): Pick<Verdict, 'relation' | 'overlaid'> {
  let [inFirst, inSecond, blocks] = [0, 0, 0];
  gaps.forEach((gap, index) => {
    if (gap <= outlying) return;
    blocks++;
    inFirst += first.variance[index];
    inSecond += second.variance[index];
  });
  if (Math.max(inFirst, inSecond) <= 3 * Math.min(inFirst, inSecond)) return { relation: 'similar' };
  if (Math.max(inFirst, inSecond) < LETTERING * blocks) return { relation: 'edit' };
  return { relation: 'edit', overlaid: inFirst > inSecond ? 'first' : 'second' };
}

/** A histogram in eighths of a grey level, which spares sorting a million blocks. */
class Spread {
  readonly #counts = new Int32Array(256 * 8);
  highest = 0;

  add(value: number): void {
    this.#counts[(value * 8) | 0]++;
    if (value > this.highest) this.highest = value;
  }

  /** The highest value without the `outliers` highest. */
  allBut(outliers: number): number {
    let seen = 0;
    return this.#counts.findLastIndex((count) => (seen += count) > outliers) / 8;
  }
}
