// How often a version has its original among its candidates, when a large library lies between the two.
import { Index, MetricKind, ScalarKind } from 'usearch';
import { PackedFeatures } from '../../core/features/packed.ts';
import { candidatesFor } from '../../core/matching/candidates.ts';
import { KeyIndex } from '../../core/matching/key-index.ts';
import { describePhoto } from '../../core/scan/tasks.ts';
import { CELLS_START, indexedBytes } from '../../core/vlad/vector.ts';
import { BATCH, collages } from './collages.ts';
import { report, seconds } from './timing.ts';
import { photosIn, versionsOf } from './versions.ts';

const SIZES = [2000, 10_000, 30_000, 100_000, 200_000, 1_000_000];
/** As many as the key index gives. */
const SHORTLIST = 200;

const shardOf = (photos) => ({
  ids: Int32Array.from(photos, ({ id }) => id),
  vectors: Buffer.concat(photos.map(({ vector }) => vector.subarray(0, indexedBytes(vector)))),
});

/** usearch's graph (HNSW) over the vectors' bits. What it finds is ranked by our own score, as the key index's is. */
class Graph {
  #index;
  #photos = [];

  add(photos) {
    for (const { id, vector } of photos) {
      const [bits] = bitsOf(vector);
      this.#index ??= new Index(bits.length, MetricKind.Hamming, ScalarKind.B1, 16, 128, SHORTLIST);
      this.#index.add(BigInt(id), bits, 1);
      this.#photos[id] = { id, vector };
    }
  }

  candidatesFor(query) {
    const found = bitsOf(query.vector).flatMap((bits) => [...this.#index.search(bits, SHORTLIST, 1).keys].map(Number));
    const ids = [...new Set(found)].sort((a, b) => a - b);
    return candidatesFor([query], [shardOf(ids.map((id) => this.#photos[id]))])[0];
  }
}

/** Of the photo and of its mirror image, one number for each bit, which is the form that usearch takes. */
function bitsOf(vector: Uint8Array) {
  return [vector.subarray(CELLS_START, indexedBytes(vector)), vector.subarray(indexedBytes(vector))].map((cells) => {
    const bits = new Float32Array(8 * cells.length);
    for (let bit = 0; bit < bits.length; bit++) bits[bit] = (cells[bit >> 3] >> (bit & 7)) & 1;
    return bits;
  });
}

export async function benchRecall(work: string, folder: string, others: string[], options: { photos: number }) {
  const [originals, queries] = [[], []];
  for (const [original, path] of photosIn(folder).slice(0, BATCH).entries()) {
    for (const [kind, bytes] of await versionsOf(path)) {
      const { vector, features } = await describePhoto({ bytes, extractor: 'wasm' });
      if (kind === 'original') originals.push({ vector, features });
      else queries.push({ id: 2 ** 30, vector, features: new PackedFeatures(features), kind, original });
    }
  }

  const [shards, keys, graph] = [[], new KeyIndex(), new Graph()];
  const methods = {
    'all vectors': { building: 0, ask: () => candidatesFor(queries, shards) },
    'key index': {
      building: 0,
      add: (photos) => keys.add(photos.map(({ features }) => new PackedFeatures(features))),
      ask: () => candidatesFor(queries, shards, keys.table),
    },
    usearch: {
      building: 0,
      add: (photos) => graph.add(photos),
      ask: () => queries.map((query) => graph.candidatesFor(query)),
    },
  };
  for await (const batch of collages(work, others.flatMap(photosIn), options.photos)) {
    if (shards.length === 0) batch.splice(0, originals.length, ...originals);
    const photos = batch.map((photo, place) => ({ ...photo, id: shards.length * BATCH + place }));
    const size = shards.push(shardOf(photos)) * BATCH;
    for (const [name, method] of Object.entries(methods)) {
      method.building += await seconds(() => method.add?.(photos));
      if (!SIZES.includes(size)) continue;
      let lists;
      const asking = await seconds(() => (lists = method.ask()));
      const share = (among) =>
        (100 * among.filter((query) => lists[queries.indexOf(query)].some(({ id }) => id === query.original)).length) /
        among.length;
      report(`${size} photos, ${name}: recall`, share(queries), '%');
      report('  of quarter crops', share(queries.filter(({ kind }) => kind === 'quarter')), '%');
      report('  adding and asking, per photo', 1000 * (method.building / size + asking / queries.length), 'ms');
    }
  }
}
