// Which of two files with the same picture adds nothing to the other. Size, quality setting, format and age prove
// nothing: an enlargement is larger, and a file that is saved again can be finer.
import { opposite, SIDES, type Proof, type Side } from '../../model/verdict.ts';
import type { Prediction, Predictions, Rounding } from '../measurements.ts';
import { HINTS, PROOFS } from '../thresholds.ts';

export interface Lineage {
  /** The file that is proven to add no picture. */
  lesser?: Side;
  proof?: Proof;
  /** The file that the other seems to have been made from. */
  origin?: Side;
}

export function lineageOf(predictions: Predictions): Lineage {
  const proofs = SIDES.map((side) => proofAgainst(predictions[side], predictions[opposite(side)]));
  const proven = SIDES.filter((_, index) => proofs[index]);
  if (proven.length === 1) return { lesser: proven[0], proof: proofs.find(Boolean), origin: opposite(proven[0]) };
  const signs = signsOfDescent(predictions.second, predictions.first);
  const against = signsOfDescent(predictions.first, predictions.second);
  const deciding = signs.findIndex((sign, index) => sign !== against[index]);
  return deciding < 0 ? {} : { origin: signs[deciding] ? 'first' : 'second' };
}

function proofAgainst(lesser: Prediction, finer: Prediction): Proof | undefined {
  if (isExport(lesser, finer)) return 'lossless-export';
  // The comparison is of 8 bits, so it can't vouch for more.
  if (lesser.facts.bitDepth > 8) return undefined;
  if (predictsRounding(lesser, finer) || predictsLargeSteps(lesser, finer)) return 'rounding';
  return !lesser.facts.fromCamera && hasMoreDetail(finer, lesser) ? 'detail' : undefined;
}

const isTelling = (rounding?: Rounding): rounding is Rounding => (rounding?.count ?? 0) >= PROOFS.minCount;

function isExport({ facts, gap }: Prediction, { plainRounding: onJpeg }: Prediction): boolean {
  const { hit, comb, maxGap } = PROOFS.export;
  return (
    facts.lossless &&
    facts.bitDepth === 8 &&
    gap <= maxGap &&
    isTelling(onJpeg) &&
    onJpeg.hit >= hit &&
    onJpeg.comb >= comb
  );
}

function predictsRounding(lesser: Prediction, finer: Prediction): boolean {
  const [forth, back] = [lesser, finer].map(({ plainRounding, rounding }) => plainRounding ?? rounding);
  if (!isTelling(forth)) return false;
  const { rounding, minHit, lead, ripple } = PROOFS;
  const isSameSize = lesser.plainRounding !== undefined;
  // An enlargement predicts its source fairly well, and what it adds can blur the comb.
  const least = finer.ripple >= ripple.surely ? minHit.enlarged : isSameSize || !back ? minHit.plain : 0;
  // Softening shifts a descendant off the steps, and the gains put it back on them.
  const comb = Math.max(forth.comb, hasFalseGains(lesser) ? 0 : (lesser.rounding?.comb ?? 0));
  return (
    forth.hit >= least &&
    (!isSameSize || lesser.gain <= PROOFS.detail.maxGain) &&
    rounding.some((row) => forth.hit >= row.hit && comb < row.comb) &&
    forth.hit - (back?.hit ?? 0) >= (isSameSize && forth.hit >= lead.exactHit ? lead.exact : lead.usual)
  );
}

/** Gains can fit a soft JPEG's few values onto any steps. Real ones predict better than none, and these do worse. */
function hasFalseGains({ plainRounding: plain, rounding: fitted }: Prediction): boolean {
  return (
    isTelling(plain) &&
    isTelling(fitted) &&
    plain.largeCount >= PROOFS.minCount &&
    plain.hit > fitted.hit &&
    plain.largeHit >= Math.max(PROOFS.lead.exactHit, fitted.largeHit + PROOFS.lead.exact)
  );
}

function predictsLargeSteps({ plainRounding: forth }: Prediction, { plainRounding: back }: Prediction): boolean {
  const { minStep, smallHit, largeHit, lead } = PROOFS.nearSteps;
  return (
    isTelling(forth) &&
    isTelling(back) &&
    back.step >= minStep &&
    forth.hit >= PROOFS.export.hit &&
    back.hit >= smallHit &&
    forth.largeCount >= PROOFS.minCount &&
    forth.largeHit >= Math.max(largeHit, back.largeHit + lead)
  );
}

/** Sharpening halos, grain, an enlargement's steps and a codec's noise are not detail. */
function hasMoreDetail(finer: Prediction, lesser: Prediction): boolean {
  const { minCount, usual, unknownNoise, converted, busyOverCalm, maxGain, oneSided } = PROOFS.detail;
  const { detail, rounding } = finer;
  const isConverted =
    hasUnknownNoise(lesser) &&
    lesser.facts.format !== 'heic' &&
    lesser.pixels <= finer.pixels &&
    rounding &&
    rounding.hit < converted.maxHit;
  const isOneSided = detail.inBusy >= oneSided * lesser.detail.inBusy;
  const { share, lead } = isConverted ? converted : hasUnknownNoise(finer) ? unknownNoise : usual;
  return (
    detail.count >= minCount &&
    detail.share >= share &&
    detail.level >= lead * lesser.detail.level &&
    detail.inBusy >= busyOverCalm * detail.inCalm &&
    finer.gain <= maxGain &&
    finer.ripple < PROOFS.ripple.perhaps &&
    (finer.pixels > lesser.pixels || isOneSided === finer.pixels < lesser.pixels)
  );
}

/** Lossy, and without steps to bound what its codec has added. A palette is as bad. */
function hasUnknownNoise({ facts, meanStep }: Prediction): boolean {
  return meanStep === undefined && (!facts.lossless || facts.format === 'gif');
}

/** Whether each of the signs says that `later` was made from `earlier`, the surest first. */
function signsOfDescent(later: Prediction, earlier: Prediction): boolean[] {
  const { comb, rounding, enlarged, softenedDetail } = HINTS;
  const combOn = ({ rounding }: Prediction): number =>
    isTelling(rounding) &&
    rounding.hit >= comb.minHit &&
    (rounding.hit < PROOFS.lead.exactHit || rounding.comb >= comb.whenExact)
      ? rounding.comb
      : 0;
  const [forth, back] = [later.rounding, earlier.rounding];
  const isSameSize = later.pixels === earlier.pixels;
  const hasNearSteps = isSameSize && (earlier.meanStep ?? 0) < comb.nearSteps * (later.meanStep ?? 0);
  const isLarger = later.pixels > earlier.pixels;
  // A soft photo has no more detail than its small copy either, but that copy does not predict its rounding.
  const isPredicted = forth ? isTelling(forth) && forth.hit >= enlarged.minHit : later.gap <= enlarged.maxGap;
  const { minCount, usual, maxGain } = PROOFS.detail;
  const hasLess =
    earlier.detail.count >= minCount &&
    earlier.detail.level >= usual.lead * later.detail.level &&
    earlier.gain <= maxGain;
  const hasNothingMore = hasLess || (isPredicted && later.detail.share <= enlarged.detail);
  return [
    isLarger && (later.ripple >= PROOFS.ripple.surely || hasNothingMore),
    combOn(earlier) >= comb.minComb && combOn(earlier) >= combOn(later) + (hasNearSteps ? comb.nearLead : comb.lead),
    isTelling(forth) &&
      isTelling(back) &&
      forth.hit >= Math.max(rounding.minHit, back.hit + rounding.lead) &&
      forth.comb < comb.minComb,
    // Had the JPEG been made from the other, that one would predict its rounding.
    hasUnknownNoise(later) &&
      later.pixels <= earlier.pixels &&
      isTelling(back) &&
      back.hit < rounding.minHit &&
      earlier.gain <= PROOFS.detail.maxGain,
    isSameSize && earlier.detail.share >= softenedDetail && later.gain < 1 / PROOFS.sharpened,
  ];
}
