// Comparing every vector with every other outgrows the scan in a large library. Versions of one capture share local
// features almost bit for bit, so an inverted index of their first 40 bits finds the few vectors worth comparing.
import { FEATURE_BYTES, type PackedFeatures } from '../features/packed.ts';

/**
 * A hash table with chaining, in memory that threads share. Entry e is of the photo at position e / KEYS. The arrays
 * grow with the index, so a reader can follow an entry that was added after it began.
 */
export interface KeyTable {
  /** For each bucket, its latest entry plus 1. */
  heads: Int32Array;
  /** For each entry, the one before it in its bucket plus 1. */
  links: Int32Array;
  /** For each entry, eight more bits of its key. */
  checks: Uint8Array;
}

/** Of each photo, the coarsest: they survive shrinking. */
const KEYS = 128;
const BUCKET_BITS = 24;
const MAX_PHOTOS = 4e6;
/** A key with more entries than this is a plain blob or edge, and says nothing. */
const MAX_CHAIN = 128;

/** The bucket in the upper 24 bits, and the check in the lower 8. */
function keyOf(records: Uint8Array, feature: number, mirrored: boolean): number {
  const at = feature * FEATURE_BYTES + (mirrored ? 8 : 0);
  const bits = records[at] | (records[at + 1] << 8) | (records[at + 2] << 16) | (records[at + 3] << 24);
  return Math.imul(bits ^ Math.imul(records[at + 4], 0x85ebca6b), 0x9e3779b1);
}

const growing = (bytesEach: number): SharedArrayBuffer =>
  new SharedArrayBuffer(0, { maxByteLength: MAX_PHOTOS * KEYS * bytesEach });

export class KeyIndex {
  readonly table = {
    heads: new Int32Array(new SharedArrayBuffer(4 << BUCKET_BITS)),
    links: new Int32Array(growing(4)),
    checks: new Uint8Array(growing(1)),
  };

  /** How many photos it has. */
  get count(): number {
    return this.table.checks.length / KEYS;
  }

  /** Gives each photo the next position. One that has left the library takes its position too. */
  add(photos: (PackedFeatures | undefined)[]): void {
    const { heads, links, checks } = this.table;
    const start = this.count;
    links.buffer.grow((start + photos.length) * KEYS * 4);
    checks.buffer.grow((start + photos.length) * KEYS);
    // Views of a fixed length are several times quicker than those that follow their buffer's.
    const [newLinks, newChecks] = [links, checks].map((all) =>
      all.subarray(start * KEYS, (start + photos.length) * KEYS),
    );
    for (const [index, features] of photos.entries()) {
      if (!features) continue;
      let place = index * KEYS;
      for (const feature of features.coarsest(KEYS)) {
        const key = keyOf(features.records, feature, false);
        newLinks[place] = heads[key >>> 8];
        newChecks[place] = key;
        Atomics.store(heads, key >>> 8, start * KEYS + ++place);
      }
    }
  }
}

/** The positions below `before` that share the most, and the rarest, keys with a photo or its mirror image. Rising. */
export function shortlist(
  { heads, links, checks }: KeyTable,
  features: PackedFeatures,
  before: number,
  length: number,
): number[] {
  const keys = new Set<number>();
  for (let feature = 0; feature < features.count; feature++) {
    keys.add(keyOf(features.records, feature, false)).add(keyOf(features.records, feature, true));
  }
  const votes = new Map<number, number>();
  for (const key of keys) {
    const holders: number[] = [];
    let entry = heads[key >>> 8] - 1;
    for (let steps = 0; entry >= 0 && steps < MAX_CHAIN; steps++, entry = links[entry] - 1) {
      if (checks[entry] === (key & 255) && entry < before * KEYS) holders.push(Math.floor(entry / KEYS));
    }
    if (entry >= 0) continue;
    for (const position of holders) votes.set(position, (votes.get(position) ?? 0) + 1 / holders.length);
  }
  const best = [...votes].sort((a, b) => b[1] - a[1]).slice(0, length);
  return best.map(([position]) => position).sort((a, b) => a - b);
}
