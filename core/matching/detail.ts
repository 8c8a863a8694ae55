// Which of two copies holds more of the picture. Size and quality settings say which should; the spectra catch the
// file that only looks better: an enlargement, a re-save at a higher quality, a lossless export of a JPEG.
import type { Facts } from '../model/picture.ts';
import { quantile } from './blocks.ts';
import { bandOf } from './spectrum.ts';

/** The lesser file's spectrum and the greater's, at one size and on the lesser's grid. */
export interface Spectra {
  lesser: Float32Array;
  greater: Float32Array;
  /** The lesser's quantisation steps, when it is a JPEG at its own size. */
  steps?: number[];
}

/** Fewer coefficients than this show nothing. */
const MIN_SAMPLES = 40;

const meanStep = ({ quantisation = [] }: Facts): number => quantisation.reduce((sum, step) => sum + step, 0) / 64;

/** Positive when `a` should be the better by its size, format and quality setting. */
export function promise(a: Facts, b: Facts): number {
  const rank = ({ lossless, format }: Facts): number =>
    format === 'gif' ? -1 : lossless ? 2 : Number(format !== 'jpeg');
  return a.width * a.height - b.width * b.height || rank(a) - rank(b) || meanStep(b) - meanStep(a);
}

/** How far the greater lies from a lesser JPEG's small coefficients, in quantisation steps. */
function latticeErrors({ lesser, greater, steps }: Spectra): Float32Array | undefined {
  if (!steps) return undefined;
  const errors: number[] = [];
  steps.forEach((step, frequency) => {
    // Fine steps drown in the rounding to 8 bits.
    if (step < 3 || bandOf(frequency) < 1 || bandOf(frequency) > 5) return;
    // Resampling filters differ in how much of a frequency they pass. The large values show that; few leave it at 1.
    let [products, squares] = [100 * step * step, 100 * step * step];
    for (let at = frequency; at < lesser.length; at += 64) {
      if (Math.abs(lesser[at]) < 2.5 * step) continue;
      products += lesser[at] * greater[at];
      squares += lesser[at] ** 2;
    }
    for (let at = frequency; at < lesser.length; at += 64) {
      const size = Math.abs(lesser[at]) / step;
      if (size > 0.5 && size < 4) errors.push(Math.abs((greater[at] * squares) / products - lesser[at]) / step);
    }
  });
  return errors.length < MIN_SAMPLES ? undefined : new Float32Array(errors);
}

/**
 * How the greater stands to a lesser JPEG. What a JPEG was made from lies anywhere within half a step of it, so a
 * quarter step away at the median. What was made from the JPEG lies nearer or, with losses of its own, strays further.
 */
export function lineage(spectra: Spectra): 'source' | 'descendant' | 'strays' | undefined {
  const errors = latticeErrors(spectra);
  if (!errors) return undefined;
  if (quantile(errors, 0.5) < 0.235 - 1 / Math.sqrt(errors.length)) return 'descendant';
  return quantile(errors, 0.9) > 0.62 ? 'strays' : 'source';
}

/** Whether the greater's compression leaves as much of the lesser's frequencies as the lesser's own does. */
function isAsFine(greater: Facts, lesser: Facts): boolean {
  if (!greater.quantisation) return greater.lossless && greater.format !== 'gif';
  return (meanStep(greater) * lesser.width) / greater.width <= 1.3 * meanStep(lesser);
}

/** Whether the two lie further apart than saving twice over could bring them: grain was added, say. */
export function isReworked(spectra: Spectra, greater: Facts, lesser: Facts): boolean {
  const errors = isAsFine(greater, lesser) && latticeErrors(spectra);
  return !!errors && quantile(errors, 0.5) > 0.75;
}

/** For two JPEGs on one grid: whether the greater is the lesser rounded to its own finer steps. */
export function isResaved({ lesser, greater, steps }: Spectra, finerSteps: number[]): boolean {
  let [telling, strays] = [0, 0];
  for (let block = 0; steps && block < lesser.length; block += 64) {
    // Where decoding clipped a colour, the block has left its lattice.
    const isOff = (step: number, at: number): boolean =>
      at > 0 && Math.abs(lesser[block + at] - Math.round(lesser[block + at] / step) * step) > 1;
    if (steps.some(isOff)) continue;
    steps.forEach((coarse, at) => {
      const fine = finerSteps[at];
      const multiple = Math.round(lesser[block + at] / coarse);
      // Near zero, and where the steps are nearly equal, rounding either way gives the same.
      if (!at || coarse >> 1 <= Math.max(1, fine >> 1) || Math.abs(multiple) * (coarse - fine) < coarse / 2) return;
      telling++;
      if (Math.abs(multiple * coarse - Math.round(greater[block + at] / fine) * fine) > Math.max(1, fine / 2)) strays++;
    });
  }
  return telling >= MIN_SAMPLES && strays < 0.07 * telling;
}

/** The greater's share of the lesser's chosen coefficients, and its own energy there against theirs. */
function regression(
  { lesser, greater, steps }: Spectra,
  chosen: (index: number) => boolean,
): { slope: number; energy: number } {
  let [products, lesserSquares, greaterSquares, count] = [0, 0, 0, 0];
  for (let index = 0; index < lesser.length; index++) {
    if (Math.abs(lesser[index]) < (steps ? Math.max(1, steps[index & 63] / 2) : 1) || !chosen(index)) continue;
    products += lesser[index] * greater[index];
    lesserSquares += lesser[index] ** 2;
    greaterSquares += greater[index] ** 2;
    count++;
  }
  return count < MIN_SAMPLES
    ? { slope: 1, energy: 1 }
    : { slope: products / lesserSquares, energy: greaterSquares / lesserSquares };
}

/** How much of the lesser's finest detail the greater has too: near 1 if the lesser was made from it. */
export function sharedDetail(spectra: Spectra): number {
  return regression(spectra, (index) => bandOf(index) >= 4).slope;
}

/**
 * Whether the lesser has grain in its smooth parts that the greater has not, as two exposures of a still scene have.
 * Compression that wipes the greater's grain also explains that, unless it has as much of its own.
 */
export function grainDiffers(spectra: Spectra, greater: Facts, lesser: Facts): boolean {
  const energies = new Float32Array(spectra.lesser.length / 64);
  for (let index = 0; index < spectra.lesser.length; index++) {
    if (index & 63) energies[index >> 6] += spectra.lesser[index] ** 2 + spectra.greater[index] ** 2;
  }
  const smooth = quantile(energies.slice(), 0.5);
  const { slope, energy } = regression(spectra, (index) => (index & 63) > 0 && energies[index >> 6] <= smooth);
  return isAsFine(greater, lesser)
    ? slope < 0.62 * Math.sqrt(energy)
    : energy > 0.7 && slope < 0.25 * Math.sqrt(energy);
}

/** Whether a picture's upper half of frequencies holds no more than the leakage from the lower. */
export function isHollow(spectrum: Float32Array): boolean {
  let [upper, middle] = [0, 0];
  for (let index = 0; index < spectrum.length; index++) {
    if (bandOf(index) >= 4) upper += spectrum[index] ** 2;
    else if (bandOf(index) >= 2) middle += spectrum[index] ** 2;
  }
  return upper < 0.27 ** 2 * middle;
}
