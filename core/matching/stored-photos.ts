import { LRUCache } from 'lru-cache';
import { free } from '../basics/memory.ts';
import { PackedFeatures } from '../features/packed.ts';
import { decodeThumbnail } from '../imaging/index.ts';
import type { Facts, Pixels } from '../model/picture.ts';
import { openReadOnly } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import type { DescribedPhoto } from './judge.ts';

export interface StoredPhoto extends DescribedPhoto {
  hash(): string;
}

/** A decoded thumbnail takes about 230 KB. */
const THUMBNAILS_KEPT = 128;
const thumbnails = new LRUCache<string, Pixels>({ max: THUMBNAILS_KEPT, dispose: ({ data }) => free(data) });

/** Gives a pool task one consistent view of the library. The photo is void afterwards. */
export async function withStoredPhotos<Result>(
  libraryFile: string,
  work: (photoOf: (contentId: number) => StoredPhoto | undefined) => Promise<Result>,
): Promise<Result> {
  const db = openReadOnly(libraryFile);
  const known = new Map<number, StoredPhoto | undefined>();
  try {
    const store = new DescriptionStore(db);
    store.holdStill();
    return await work((id) => known.get(id) ?? known.set(id, read(store, id)).get(id));
  } finally {
    db.close();
    for (const photo of known.values()) if (photo) free(photo.features.bytes, photo.vector);
  }
}

function read(store: DescriptionStore, id: number): StoredPhoto | undefined {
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
