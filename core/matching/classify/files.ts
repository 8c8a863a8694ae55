// What two files are to each other, once both have been read. The first rule that applies decides.
import { hasOwnTables } from '../../model/claims.ts';
import type { Facts } from '../../model/picture.ts';
import { opposite, SIDES, type Confirmation, type Side } from '../../model/verdict.ts';
import type { Differences, Equality, Prediction, Predictions } from '../measurements.ts';
import { DIFFERENCES, PROOFS } from '../thresholds.ts';
import type { Lineage } from './lineage.ts';

/** Undefined when the pixels have to be weighed against each other. */
export function classifyEquality(
  { samePixels, differingBytes, clocks }: Equality,
  facts: [Facts, Facts],
): Confirmation | undefined {
  if (samePixels) {
    // Only an export has exactly the pixels of a lossy file.
    const lossy = SIDES.filter((_, index) => !facts[index].lossless);
    const origin = lossy.length === 1 ? lossy[0] : undefined;
    return { relation: 'copy', rule: 'same-pixels', lesser: 'either', origin };
  }
  if (clocks === 'apart') return { relation: 'similar', rule: 'clocks-apart' };
  const { maxBytes, maxShare } = PROOFS.rot;
  return differingBytes !== undefined && differingBytes <= Math.min(maxBytes, maxShare * facts[0].bytes)
    ? { relation: 'copy', rule: 'rotted' }
    : undefined;
}

/** Two such files are copies only if their pixels are equal. */
export function isLosslessPair({ first, second }: Predictions): boolean {
  return (
    first.pixels === second.pixels && [first, second].every(({ facts }) => facts.lossless && facts.format !== 'raw')
  );
}

export function classifyFiles(
  predictions: Predictions,
  { lesser, proof, origin }: Lineage,
  differences: Differences,
): Confirmation {
  const { first } = predictions;
  const { share, graded, noisy, edgesInBoth, isPage } = differences;
  // A file whose rounding is predicted has the other's very grain.
  if (proof !== 'rounding' && hasOtherGrain(predictions)) return { relation: 'similar', rule: 'other-grain' };
  if (share > 0 && isPage && edgesInBoth) return { relation: 'similar', rule: 'other-figures' };
  if (graded) return { relation: 'edit', rule: 'graded', graded, origin };
  const earlier = origin ?? notExported(predictions);
  if (proof !== 'rounding' && isSharpened(predictions)) return { relation: 'edit', rule: 'sharpened', origin: earlier };
  if (noisy || share > DIFFERENCES.retouchedShare) return { relation: 'edit', rule: 'reworked', origin: earlier };
  if (share > 0) return { relation: 'edit', rule: 'retouched', origin: earlier };
  if (isLosslessPair(predictions)) {
    // They differ below what 8 bits show. Without any pattern there, nothing says that they are one capture.
    return {
      relation: first.grain.count > 0 || first.detail.inBusy > 0 ? 'edit' : 'similar',
      rule: 'unequal-lossless',
    };
  }
  return { relation: 'copy', rule: proof ?? 'no-proof', lesser, origin: earlier };
}

/** Or softened: the two alone don't say which. */
function isSharpened({ first, second }: Predictions): boolean {
  const [low, high] = [first.gain, second.gain].sort((a, b) => a - b);
  return first.pixels === second.pixels && low < 1 / PROOFS.sharpened && high > PROOFS.sharpened;
}

/**
 * Of two JPEGs of one size, the finer would have been proven the source if it were. With a program's standard tables,
 * it is then most likely an editor's export.
 */
function notExported(predictions: Predictions): Side | undefined {
  return SIDES.find((side) => {
    const [own, other] = [predictions[side], predictions[opposite(side)]];
    return (
      own.pixels === other.pixels && (own.meanStep ?? 0) > (other.meanStep ?? Infinity) && !hasOwnTables(other.facts)
    );
  });
}

/**
 * Two exposures of a still scene differ in their grain. So does a copy whose compression has wiped the grain away,
 * but that one has none of its own.
 */
function hasOtherGrain({ first, second }: Predictions): boolean {
  const isCoarser = (a: Prediction, b: Prediction): boolean =>
    (a.pixels - b.pixels || (b.meanStep ?? 0) - (a.meanStep ?? 0)) < 0;
  const [coarser, finer] = isCoarser(first, second) ? [first, second] : [second, first];
  const { kept, keptEnergy, own, ownEnergy, keptSteps, minCount } = PROOFS.sharedGrain;
  const { count, shared, otherEnergy } = coarser.grain;
  const finerSteps = (finer.meanStep ?? Infinity) * Math.sqrt(coarser.pixels / finer.pixels);
  const hasKeptGrain = finer.facts.lossless || finerSteps <= keptSteps * (coarser.meanStep ?? 0);
  return (
    count >= minCount &&
    (hasKeptGrain
      ? otherEnergy > keptEnergy * finer.grain.otherEnergy && shared < kept
      : otherEnergy > ownEnergy && shared < own)
  );
}
