// How well one picture, laid on another's grid, accounts for it.
//
// A JPEG's coefficients are its source's, rounded to its quantisation steps. So the source predicts them, and a
// descendant can't predict its source's, since the rounding has thrown that away. With z the other's coefficient in
// steps, and k the file's own integer:
//   hit   the share for which round(z) = k.
//   comb  the mean of cos(2 pi z). A source lies anywhere within a step, which gives about 0. A file that was made
//         from this one sits on its steps, which gives more, the nearer it sits.
import { quantile } from '../../basics/quantile.ts';
import type { Plane } from '../../imaging/planes.ts';
import type { Facts } from '../../model/picture.ts';
import type { Detail, Grain, Prediction, Rounding } from '../measurements.ts';
import { SAMPLING } from '../thresholds.ts';
import { FREQUENCIES, orderOf, sampleSpectra, UNIT_GAINS, type Spectra } from './spectra.ts';
import { BLOCK, gridOf, isSameSize } from './strips.ts';

const ALL = Array.from({ length: FREQUENCIES }, (_, frequency) => frequency);
const ORDERS = Uint8Array.from(ALL, orderOf);

/**
 * For each frequency, the factor from the other's coefficients to this one's. It absorbs an unknown resampling filter
 * and output sharpening. A frequency with few large coefficients leans on its lower neighbour.
 */
export function fitGains({ own, other, steps }: Spectra): Float32Array {
  const leasts = Float32Array.from(ALL, (frequency) => Math.max(SAMPLING.fitted, steps?.[frequency] ?? 0));
  const [products, squares] = [new Float64Array(FREQUENCIES), new Float64Array(FREQUENCIES)];
  for (let at = 0; at < own.length; at++) {
    const size = Math.abs(other[at]);
    const frequency = at % FREQUENCIES;
    if (size < leasts[frequency]) continue;
    const weight = other[at] / Math.max(size, SAMPLING.fittedRange * leasts[frequency]);
    products[frequency] += weight * own[at];
    squares[frequency] += weight * other[at];
  }
  const gains = UNIT_GAINS.slice();
  for (let frequency = 1; frequency < FREQUENCIES; frequency++) {
    const neighbour = frequency % BLOCK > frequency / BLOCK ? frequency - 1 : frequency - BLOCK;
    const leaning = SAMPLING.leaning * leasts[frequency];
    gains[frequency] = (products[frequency] + leaning * gains[neighbour]) / (squares[frequency] + leaning);
  }
  return gains;
}

/** Over the lower frequencies with the coarsest steps, where the rounding to 8 bits disturbs least. */
function roundingOf({ own, other, steps }: Spectra, gains: Float32Array): Rounding | undefined {
  if (!steps) return undefined;
  const tallies = ALL.filter((frequency) => frequency > 0 && ORDERS[frequency] <= SAMPLING.roundedOrder)
    .sort((a, b) => steps[b] - steps[a])
    .map((frequency) => {
      const tally = { count: 0, hits: 0, combed: 0, comb: 0, large: 0, largeHits: 0 };
      const [perStep, gain] = [1 / steps[frequency], gains[frequency]];
      for (let at = frequency; at < own.length; at += FREQUENCIES) {
        const z = gain * other[at] * perStep;
        const k = Math.floor(own[at] * perStep + 0.5);
        const hit = Math.abs(z - k) <= SAMPLING.halfStep ? 1 : 0;
        if (k === 0 && hit) continue;
        if (Math.abs(k) > SAMPLING.smallMultiple) {
          tally.large++;
          tally.largeHits += hit;
          continue;
        }
        tally.count++;
        tally.hits += hit;
        if (k === 0 || Math.abs(z) < SAMPLING.lostMultiple) continue;
        tally.combed++;
        tally.comb += COSINES[((Math.abs(z) * COSINES.length) | 0) % COSINES.length];
      }
      return tally;
    });
  const total = (some: typeof tallies, key: keyof (typeof tallies)[0]): number =>
    some.reduce((sum, tally) => sum + tally[key], 0);
  let wanted = Math.max(SAMPLING.roundedCount, total(tallies, 'count') / 2);
  const coarsest = tallies.filter(({ count }) => (wanted -= count) + count > 0);
  const [count, large] = [total(coarsest, 'count'), total(tallies, 'large')];
  return {
    count,
    hit: total(coarsest, 'hits') / (count || 1),
    comb: total(coarsest, 'comb') / (total(coarsest, 'combed') || 1),
    largeCount: large,
    largeHit: total(tallies, 'largeHits') / (large || 1),
    step: Math.min(...steps.slice(1)),
  };
}

const COSINES = Float32Array.from({ length: 64 }, (_, at) => Math.cos((2 * Math.PI * (at + 0.5)) / 64));

/** `steps` are those of whichever file has any on this grid: below them a coefficient may be its rounding alone. */
function detailOf({ own, other }: Spectra, gains: Float32Array, steps?: number[]): { detail: Detail; grain: Grain } {
  const blocks = own.length / FREQUENCIES;
  const significant = Float32Array.from(ALL, (at) =>
    Math.max(SAMPLING.significant.level, SAMPLING.significant.steps * (steps?.[at] ?? 0)),
  );
  const [structure, unexplained] = [new Float32Array(blocks), new Float32Array(blocks)];
  let [count, lacking, lackingSquares] = [0, 0, 0];
  for (let block = 0, at = 0; block < blocks; block++, at += FREQUENCIES) {
    let [coarse, fine] = [0, 0];
    for (let frequency = 1; frequency < FREQUENCIES; frequency++) {
      const mine = own[at + frequency];
      const theirs = other[at + frequency];
      if (ORDERS[frequency] < SAMPLING.fineOrder) {
        coarse += theirs * theirs;
        continue;
      }
      const gap = mine - gains[frequency] * theirs;
      fine += gap * gap;
      if (Math.abs(mine) < significant[frequency]) continue;
      count++;
      if (Math.abs(theirs) > SAMPLING.absentShare * Math.abs(mine)) continue;
      lacking++;
      lackingSquares += mine * mine;
    }
    structure[block] = Math.abs(own[at]) / BLOCK < SAMPLING.midTones ? coarse : NaN;
    unexplained[block] = fine;
  }
  const sorted = structure.filter((value) => value >= 0).sort();
  const [calm, middle, busy] = [SAMPLING.calmShare, 0.5, 1 - SAMPLING.busyShare].map(
    (share) => sorted[Math.floor((sorted.length - 1) * share)],
  );
  const levelIn = (isChosen: (value: number) => boolean, share: number): number => {
    const chosen = unexplained.filter((_, block) => isChosen(structure[block]));
    return Math.sqrt(quantile(chosen, share) / FREQUENCIES);
  };
  const detail = {
    count: lacking,
    share: lacking / (count || 1),
    level: Math.sqrt(lackingSquares / (own.length || 1)),
    inCalm: levelIn((value) => value <= calm, SAMPLING.calmQuantile),
    inBusy: levelIn((value) => value >= busy, 0.5),
  };
  return { detail, grain: grainOf({ own, other, steps }, structure, middle) };
}

/** Over the coefficients that this picture has in the smoother half of its blocks. */
function grainOf({ own, other, steps }: Spectra, structure: Float32Array, smooth: number): Grain {
  const least = Float32Array.from(ALL, (at) => Math.max(1, (steps?.[at] ?? 0) / 2));
  let [count, products, ownSquares, otherSquares] = [0, 0, 0, 0];
  for (let block = 0, at = 0; block < structure.length; block++, at += FREQUENCIES) {
    if (!(structure[block] <= smooth)) continue;
    for (let frequency = 1; frequency < FREQUENCIES; frequency++) {
      const mine = own[at + frequency];
      if (ORDERS[frequency] < SAMPLING.grainOrder || Math.abs(mine) < least[frequency]) continue;
      count++;
      products += mine * other[at + frequency];
      ownSquares += mine * mine;
      otherSquares += other[at + frequency] ** 2;
    }
  }
  return {
    count,
    shared: products / (Math.sqrt(ownSquares * otherSquares) || 1),
    otherEnergy: otherSquares / (ownSquares || 1),
  };
}

/**
 * An enlargement's steps from pixel to pixel swell and shrink with each pixel of its source, unless its filter leaves
 * no fine structure at all. This is the depth of that ripple, from 0 to 1, for a source of `period` times less width.
 */
function rippleOf({ data, stride, width, height }: Plane, period: number): number {
  const [slopes, bends] = [new Float32Array(width), new Float32Array(width)];
  for (let y = 0; y < height; y += Math.ceil(height / SAMPLING.rippleRows)) {
    for (let x = 1, at = y * stride + 1; x < width - 1; x++, at++) {
      slopes[x] += Math.abs(data[at + 1] - data[at]);
      bends[x] += Math.abs(data[at + 1] + data[at - 1] - 2 * data[at]);
    }
  }
  const depthOf = (values: Float32Array): number => {
    let [along, across, sum] = [0, 0, 0];
    values.forEach((value, x) => {
      along += value * Math.cos((2 * Math.PI * x) / period);
      across += value * Math.sin((2 * Math.PI * x) / period);
      sum += value;
    });
    return Math.hypot(along, across) / (sum || 1);
  };
  return Math.max(depthOf(slopes), depthOf(bends));
}

function gapOf({ own, other }: Spectra): number {
  let squares = 0;
  for (let at = 0; at < own.length; at++) squares += (own[at] - other[at]) ** 2;
  return Math.sqrt(squares / (own.length || 1));
}

/** The planes are the two files' luma. */
export function predict(facts: Facts, own: Plane, other: Plane): Prediction {
  const spectra = sampleSpectra(own, other, gridOf(own));
  const gains = fitGains(spectra);
  const sameSize = isSameSize(own, other);
  const middle = gains.filter((_, frequency) => ORDERS[frequency] === SAMPLING.fineOrder);
  return {
    facts,
    pixels: own.width * own.height,
    meanStep: own.steps && own.steps.reduce((sum, step) => sum + step) / FREQUENCIES,
    gain: middle.reduce((sum, gain) => sum + gain) / middle.length,
    gap: gapOf(spectra),
    rounding: roundingOf(spectra, gains),
    plainRounding: sameSize ? roundingOf(spectra, UNIT_GAINS) : undefined,
    ...detailOf(spectra, gains, own.steps ?? (sameSize ? other.steps : undefined)),
    ripple: own.width > other.width ? rippleOf(own, own.width / other.width) : 0,
  };
}
