// Gathers the changed blocks of two thumbnails into patches, and tells an overlay from a subject that moved.
import type { Side } from '../../model/verdict.ts';
import type { Patch } from '../measurements.ts';
import { THUMBNAILS } from '../thresholds.ts';
import { quantileOf, toneGap, type Blocks } from './blocks.ts';

interface Context {
  isRepatterned(index: number): boolean;
  /** How many blocks show the same pattern in both. */
  agreeing: number;
  isPage: boolean;
}

export function patchesIn(blocks: Blocks, changed: number[], context: Context): Patch[] {
  return gathered(changed, blocks.columns).map((patch) => {
    const repatterned = patch.filter(context.isRepatterned);
    return {
      share: patch.length / blocks.count,
      coversMiddle: coversMiddle(blocks, patch),
      repatterned: repatterned.length,
      addedTo: letteredSide(blocks, repatterned, context) ?? bannerSide(blocks, repatterned, context),
    };
  });
}

/** Gathers the blocks of a grid that touch, or nearly. */
export function gathered(indices: number[], columns: number): number[][] {
  const reach = THUMBNAILS.patchReach;
  const left = new Set(indices);
  const patches: number[][] = [];
  for (const start of left) {
    left.delete(start);
    const patch = [start];
    for (const index of patch) {
      const [from, to] = [Math.max(-reach, -(index % columns)), Math.min(reach, columns - 1 - (index % columns))];
      for (let down = -reach; down <= reach; down++) {
        for (let across = from; across <= to; across++) {
          if (left.delete(index + down * columns + across)) patch.push(index + down * columns + across);
        }
      }
    }
    patches.push(patch);
  }
  return patches;
}

function coversMiddle({ columns, count }: Blocks, patch: number[]): boolean {
  const { middle } = THUMBNAILS.maxOverlay;
  const straddles = (placeOf: (index: number) => number, length: number): boolean =>
    patch.some((index) => placeOf(index) < (length * (1 - middle)) / 2) &&
    patch.some((index) => placeOf(index) + 1 >= (length * (1 + middle)) / 2);
  return (
    straddles((index) => index % columns, columns) && straddles((index) => Math.floor(index / columns), count / columns)
  );
}

/** Lettering and logos add edges to one picture. A subject that moved, or another figure, has edges in both. */
function letteredSide({ first, second }: Blocks, changed: number[], { isPage }: Context): Side | undefined {
  const { ratio, lead } = THUMBNAILS.lettering;
  const factor = changed.length < ratio.from ? ratio.few : ratio.many;
  const inFirst = changed.filter((index) => first.variance[index] > factor * second.variance[index]).length;
  const inSecond = changed.filter((index) => second.variance[index] > factor * first.variance[index]).length;
  const needed = changed.length < (isPage ? lead.onPage : lead.from) ? lead.few : lead.many;
  if (Math.abs(inFirst - inSecond) <= needed * changed.length) return undefined;
  return inFirst > inSecond ? 'first' : 'second';
}

function bannerSide(blocks: Blocks, changed: number[], { agreeing, isPage }: Context): Side | undefined {
  const { minAgreeing, minShare, edgeShare } = THUMBNAILS.banner;
  const isBanner =
    agreeing > minAgreeing * blocks.count &&
    !isPage &&
    changed.length > minShare * blocks.count &&
    !coversMiddle(blocks, changed) &&
    quantileOf(changed, (index) => toneGap(blocks, index), 0.5) > THUMBNAILS.otherTone / 2;
  if (!isBanner) return undefined;
  const [first, second] = [blocks.first, blocks.second].map(({ variance }) =>
    quantileOf(changed, (index) => variance[index], edgeShare),
  );
  return first > second ? 'first' : 'second';
}
