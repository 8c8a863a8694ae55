// The last check before a file may be marked: on the files themselves, at the lesser one's own resolution.
import { UserError } from '../errors.ts';
import { decodeAt, fitWithin, resize, type Facts, type Pixels, type Size } from '../imaging/index.ts';
import { blocksOf, scaled, type Blocks } from './blocks.ts';
import { grainDiffers, isHollow, isResaved, lineage, promise, sharedDetail, type Spectra } from './detail.ts';
import { spectrumOf } from './spectrum.ts';
import type { Verdict } from './verdict.ts';

/** What replaces part of the thumbnails' verdict. */
export type Finding = Pick<Verdict, 'relation' | 'finer' | 'graded'>;

const MAX_SIDE = 2048;
/** Resampling filters and quantisation alone leave a copy's source with more than this share of its finest detail. */
const SAME_DETAIL = 0.6;
/** Files of one size are compared whole up to this area, since only their own grid shows which came first. */
const MAX_NATIVE_AREA = 26e6;

/** A file, with its last decoding kept for the next comparison. */
export class Original {
  readonly facts: Facts;
  readonly #bytes: Uint8Array;
  #decoded?: Pixels;

  constructor(bytes: Uint8Array, facts: Facts) {
    this.#bytes = bytes;
    this.facts = facts;
  }

  async at(size: Size): Promise<Pixels> {
    if (!this.#decoded || this.#decoded.width < size.width || this.#decoded.height < size.height) {
      // A small file decodes no faster at a smaller size, and its own serves every comparison.
      const { width, height } = this.facts;
      this.#decoded = await decodeAt(this.#bytes, Math.max(width, height) <= MAX_SIDE ? { width, height } : size);
    }
    return resize(this.#decoded, size);
  }
}

/** Nothing when a file doesn't decode. */
export async function confirmCopy(first: Original, second: Original): Promise<Finding | undefined> {
  try {
    const order = promise(first.facts, second.facts);
    const [greater, lesser] = order >= 0 ? [first, second] : [second, first];
    const { better, ...finding } = await compareFiles(greater, lesser, order === 0);
    return { ...finding, finer: better && (better === first ? 'first' : 'second') };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

async function compareFiles(
  greater: Original,
  lesser: Original,
  alike: boolean,
): Promise<Omit<Finding, 'finer'> & { better?: Original }> {
  const { width, height, quantisation, orientation } = lesser.facts;
  const sameSize = greater.facts.width === width && greater.facts.height === height;
  const whole = sameSize && quantisation && !alike && width * height <= MAX_NATIVE_AREA;
  const size = scaled(whole ? lesser.facts : fitWithin(lesser.facts, MAX_SIDE), 1);
  const [big, small] = [await greater.at(size), await lesser.at(size)];
  if (sameSize && Buffer.compare(big.data, small.data) === 0) {
    // Only an export of a JPEG has exactly its pixels in another format.
    return { relation: 'copy', better: quantisation && !greater.facts.quantisation ? lesser : undefined };
  }

  const steps = size.width === width && size.height === height ? quantisation : undefined;
  const spectra: Spectra = { lesser: spectrumOf(small, orientation), greater: spectrumOf(big, orientation), steps };
  const shared = sharedDetail(spectra);
  // A sharpened export also outdoes its original at its own size, so an enlargement must have nothing beyond that.
  const beyond = scaled(fitWithin(greater.facts, 2 * Math.max(size.width, size.height)), 1);
  if (!sameSize && shared < SAME_DETAIL && isHollow(spectrumOf(await greater.at(beyond)))) {
    const half = scaled(size, 0.5);
    return differenceIn(blocksOf(resize(big, half), resize(small, half), 4)) ?? { relation: 'copy', better: lesser };
  }

  const difference = differenceIn(blocksOf(big, small, 4));
  if (difference) return difference;
  if (grainDiffers(spectra, greater.facts, lesser.facts)) return { relation: 'similar' };
  if (sameSize)
    return { relation: 'copy', better: shared < SAME_DETAIL ? lesser : betterOfOneSize(greater, lesser, spectra) };
  if (lineage(spectra) === 'descendant') return { relation: 'copy', better: lesser };
  return shared < SAME_DETAIL / 2 ? { relation: 'edit' } : { relation: 'copy', better: greater };
}

function betterOfOneSize(greater: Original, lesser: Original, spectra: Spectra): Original | undefined {
  const { format, lossless, quantisation, orientation } = greater.facts;
  if (promise(greater.facts, lesser.facts) === 0) {
    return sharedDetail({ lesser: spectra.greater, greater: spectra.lesser }) < SAME_DETAIL ? greater : undefined;
  }
  if (quantisation)
    return orientation === lesser.facts.orientation && isResaved(spectra, quantisation) ? lesser : greater;
  const descent = lineage(spectra);
  // WebP is what the web converts photos to; cameras and editors write the other formats.
  return descent === 'descendant' || (format === 'webp' && !lossless && descent !== 'source') ? lesser : greater;
}

/**
 * Compression and resizing move the mean of a 4x4 block by a few grey levels, more across an edge, and all over the
 * picture. A blink or another digit moves a few blocks by much more than the rest.
 */
function differenceIn({ first, second, count }: Blocks): Finding | undefined {
  const [tones, colours] = [new Spread(), new Spread()];
  for (let index = 0; index < count; index++) {
    const allowance = 1 + Math.sqrt(Math.max(first.variance[index], second.variance[index])) / 20;
    tones.add(Math.abs(first.luma[index] - second.luma[index]) / allowance);
    colours.add(
      Math.max(Math.abs(first.blue[index] - second.blue[index]), Math.abs(first.red[index] - second.red[index])) /
        allowance,
    );
  }
  const [usual, usualColour] = [tones.allBut(count / 100), colours.allBut(count / 100)];
  if (usual > 10 || tones.highest > Math.max(4, 4.5 * (usual + 0.5))) return { relation: 'similar' };
  if (usual > 4.5 || tones.highest > 16) return { relation: 'edit' };
  if (usualColour > 10 || colours.highest > Math.max(20, 4 * (usualColour + 1)))
    return { relation: 'edit', graded: true };
  return undefined;
}

/** A histogram in eighths of a grey level, which spares sorting a million blocks. */
class Spread {
  readonly #counts = new Int32Array(256 * 8);
  highest = 0;

  add(value: number): void {
    this.#counts[(value * 8) | 0]++;
    this.highest = Math.max(this.highest, value);
  }

  /** The highest value without the `outliers` highest. */
  allBut(outliers: number): number {
    let seen = 0;
    return this.#counts.findLastIndex((count) => (seen += count) > outliers) / 8;
  }
}
