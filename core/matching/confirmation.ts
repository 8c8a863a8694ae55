// The last check before a file may be marked: on the files themselves, at the lesser one's own resolution.
import { UserError } from '../basics/errors.ts';
import { free } from '../basics/memory.ts';
import { decodeAt, fitWithin, resize, type Facts, type Pixels, type Size } from '../imaging/index.ts';
import { opposite, type Side, type Verdict } from '../model/verdict.ts';
import { blocksOf, scaled } from './blocks.ts';
import {
  grainDiffers,
  isHollow,
  isResaved,
  isReworked,
  lineage,
  promise,
  sharedDetail,
  type Spectra,
} from './detail.ts';
import { differenceIn } from './difference.ts';
import { spectrumOf } from './spectrum.ts';

/** What replaces part of the thumbnails' verdict. */
export type Finding = Pick<Verdict, 'relation' | 'finer' | 'graded' | 'overlaid'>;

const MAX_SIDE = 2048;
/** Resampling filters and quantisation alone leave a copy's source with more than this share of its finest detail. */
const SAME_DETAIL = 0.6;
/** Files of one size are compared whole up to this area, since only their own grid shows which came first. */
const MAX_NATIVE_AREA = 26e6;

/** A file, with its last decoding kept for the next comparison. */
export class Original {
  readonly facts: Facts;
  readonly #bytes: Uint8Array;
  readonly #held: Uint8Array[];
  #decoded?: Pixels;

  constructor(bytes: Uint8Array, facts: Facts) {
    this.#bytes = bytes;
    this.#held = [bytes];
    this.facts = facts;
  }

  async at(size: Size): Promise<Pixels> {
    if (!this.#decoded || this.#decoded.width < size.width || this.#decoded.height < size.height) {
      // A small file decodes no faster at a smaller size, and its own serves every comparison.
      const { width, height } = this.facts;
      this.#decoded = await decodeAt(this.#bytes, Math.max(width, height) <= MAX_SIDE ? { width, height } : size);
    }
    const pixels = resize(this.#decoded, size);
    this.#held.push(this.#decoded.data, pixels.data);
    return pixels;
  }

  /** Ends the file's bytes, and all the pixels that it gave. */
  close(): void {
    free(...this.#held);
  }
}

/** Nothing when a file doesn't decode. */
export async function confirmCopy(first: Original, second: Original): Promise<Finding | undefined> {
  try {
    const order = promise(first.facts, second.facts);
    const [greater, lesser] = order >= 0 ? [first, second] : [second, first];
    const finding = await compareFiles(greater, lesser, order === 0);
    return order >= 0 ? finding : { ...finding, finer: opposite(finding.finer), overlaid: opposite(finding.overlaid) };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

const [GREATER, LESSER] = ['first', 'second'] as const;

async function compareFiles(greater: Original, lesser: Original, alike: boolean): Promise<Finding> {
  const { width, height, quantisation, orientation } = lesser.facts;
  const sameSize = greater.facts.width === width && greater.facts.height === height;
  const whole = sameSize && quantisation && !alike && width * height <= MAX_NATIVE_AREA;
  const size = scaled(whole ? lesser.facts : fitWithin(lesser.facts, MAX_SIDE), 1);
  const [big, small] = [await greater.at(size), await lesser.at(size)];
  if (sameSize && Buffer.compare(big.data, small.data) === 0) {
    // Only an export of a JPEG has exactly its pixels in another format.
    return { relation: 'copy', finer: quantisation && !greater.facts.quantisation ? LESSER : undefined };
  }

  const steps = size.width === width && size.height === height ? quantisation : undefined;
  const spectra: Spectra = { lesser: spectrumOf(small, orientation), greater: spectrumOf(big, orientation), steps };
  const shared = sharedDetail(spectra);
  // A sharpened export also outdoes its original at its own size, so an enlargement must have nothing beyond that.
  const beyond = scaled(fitWithin(greater.facts, 2 * Math.max(size.width, size.height)), 1);
  if (!sameSize && shared < SAME_DETAIL && isHollow(spectrumOf(await greater.at(beyond)))) {
    const half = scaled(size, 0.5);
    return differenceIn(blocksOf(resize(big, half), resize(small, half), 4)) ?? { relation: 'copy', finer: LESSER };
  }

  const difference = differenceIn(blocksOf(big, small, 4));
  if (difference) return difference;
  if (grainDiffers(spectra, greater.facts, lesser.facts)) return { relation: 'similar' };
  if (isReworked(spectra, greater.facts, lesser.facts)) return { relation: 'edit' };
  if (sameSize)
    return {
      relation: 'copy',
      finer: shared < SAME_DETAIL ? LESSER : finerOfOneSize(greater.facts, lesser.facts, spectra),
    };
  if (lineage(spectra) === 'descendant') return { relation: 'copy', finer: LESSER };
  return shared < SAME_DETAIL / 2 ? { relation: 'edit' } : { relation: 'copy', finer: GREATER };
}

function finerOfOneSize(greater: Facts, lesser: Facts, spectra: Spectra): Side | undefined {
  const { format, lossless, quantisation, orientation } = greater;
  if (promise(greater, lesser) === 0) {
    return sharedDetail({ lesser: spectra.greater, greater: spectra.lesser }) < SAME_DETAIL ? GREATER : undefined;
  }
  if (quantisation) return orientation === lesser.orientation && isResaved(spectra, quantisation) ? LESSER : GREATER;
  const descent = lineage(spectra);
  // WebP is what the web converts photos to; cameras and editors write the other formats.
  return descent === 'descendant' || (format === 'webp' && !lossless && descent !== 'source') ? LESSER : GREATER;
}
