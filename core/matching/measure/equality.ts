import { codedParts } from '../../imaging/index.ts';
import type { Plane } from '../../imaging/planes.ts';
import type { Equality } from '../measurements.ts';
import type { OpenedFile } from '../opened-file.ts';
import { compareClocks } from './clocks.ts';
import { isSameSize } from './strips.ts';

export async function equalityOf(first: OpenedFile, second: OpenedFile): Promise<Equality> {
  return {
    samePixels: (await areCodedAlike(first, second)) || (await haveSamePixels(first, second)),
    differingBytes:
      first.facts.bytes === second.facts.bytes && !first.facts.lossless
        ? differingBytes(await first.bytes(), await second.bytes())
        : undefined,
    clocks: compareClocks(first.facts.metadata, second.facts.metadata),
  };
}

async function areCodedAlike(first: OpenedFile, second: OpenedFile): Promise<boolean> {
  if (first.facts.lossless || first.facts.format !== second.facts.format || !isSameSize(first.facts, second.facts))
    return false;
  const [a, b] = [await codedParts(await first.bytes()), await codedParts(await second.bytes())];
  return a.length > 1 && a.length === b.length && a.every((part, at) => part.equals(b[at]));
}

async function haveSamePixels(first: OpenedFile, second: OpenedFile): Promise<boolean> {
  // The larger file first, so that its bytes and the other's planes are never held together.
  if (second.facts.bytes > first.facts.bytes) await second.planes('stored');
  const [a, b] = [await first.planes('stored'), await second.planes('stored')];
  if (!isSamePlane(a.luma, b.luma)) return false;
  // The planes have 8 bits and halved chroma, which would hide a small change in a lossless file.
  const digests = [await first.digest(), await second.digest()];
  if (digests.every(Boolean)) return digests[0] === digests[1];
  const isAsDeep =
    first.facts.format === second.facts.format ||
    [first, second].every(({ facts }) => facts.bitDepth === 8 || facts.format === 'raw');
  return isAsDeep && (['blue', 'red', 'alpha'] as const).every((name) => isSamePlane(a[name], b[name]));
}

function isSamePlane(a: Plane | undefined, b: Plane | undefined): boolean {
  if (!a || !b) return a === b;
  if (!isSameSize(a, b)) return false;
  const rowOf = ({ data, stride, width }: Plane, y: number): Uint8Array =>
    data.subarray(y * stride, y * stride + width);
  for (let y = 0; y < a.height; y++) if (Buffer.compare(rowOf(a, y), rowOf(b, y)) !== 0) return false;
  return true;
}

/** Counted in the pieces that differ at all, which is quick where few do. */
const PIECE = 4096;

function differingBytes(a: Uint8Array, b: Uint8Array): number {
  let count = 0;
  for (let start = 0; start < a.length; start += PIECE) {
    const end = Math.min(a.length, start + PIECE);
    if (Buffer.compare(a.subarray(start, end), b.subarray(start, end)) === 0) continue;
    for (let at = start; at < end; at++) count += Number(a[at] !== b[at]);
  }
  return count;
}
