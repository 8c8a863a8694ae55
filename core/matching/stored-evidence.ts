import { LRUCache } from 'lru-cache';
import { PackedFeatures } from '../features/packed.ts';
import { decodeThumbnail } from '../imaging/index.ts';
import { free } from '../memory.ts';
import { openReadOnly } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import type { Facts, Pixels } from '../imaging/types.ts';
import type { Evidence } from './judge.ts';

export interface StoredEvidence extends Evidence {
  hash(): string;
}

/** A decoded thumbnail takes about 230 KB. */
const THUMBNAILS_KEPT = 128;
const thumbnails = new LRUCache<string, Pixels>({ max: THUMBNAILS_KEPT, dispose: ({ data }) => free(data) });

/** Gives a pool task one consistent view of the library. The evidence is void afterwards. */
export async function withEvidence<Result>(
  libraryFile: string,
  work: (evidenceOf: (contentId: number) => StoredEvidence | undefined) => Promise<Result>,
): Promise<Result> {
  const db = openReadOnly(libraryFile);
  const known = new Map<number, StoredEvidence | undefined>();
  try {
    const store = new DescriptionStore(db);
    store.holdStill();
    return await work((id) => known.get(id) ?? known.set(id, read(store, id)).get(id));
  } finally {
    db.close();
    for (const evidence of known.values()) if (evidence) free(evidence.features.bytes, evidence.vector);
  }
}

function read(store: DescriptionStore, id: number): StoredEvidence | undefined {
  const [features, vector] = [store.blob('features', id), store.blob('vector', id)];
  if (!features || !vector) return undefined;
  let facts: Facts | undefined;
  let knownHash: string | undefined;
  const hash = (): string => (knownHash ??= store.hash(id) as string);
  const thumbnail = async (): Promise<Pixels> => {
    const pixels = thumbnails.get(hash()) ?? (await decodeThumbnail(store.blob('thumbnail', id) as Uint8Array));
    thumbnails.set(hash(), pixels);
    return pixels;
  };
  return {
    features: new PackedFeatures(features),
    vector,
    hash,
    facts: () => (facts ??= store.facts(id) as Facts),
    thumbnail,
  };
}
