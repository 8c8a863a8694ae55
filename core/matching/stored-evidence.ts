import { LRUCache } from 'lru-cache';
import { PackedFeatures } from '../features/packed.ts';
import { decodeThumbnail } from '../imaging/index.ts';
import { openReadOnly } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import type { Facts, Pixels } from '../imaging/types.ts';
import type { Evidence } from './judge.ts';

export interface StoredEvidence extends Evidence {
  hash(): string;
}

/** A decoded thumbnail takes about 230 KB. */
const THUMBNAILS_KEPT = 128;
const thumbnails = new LRUCache<string, Promise<Pixels>>({ max: THUMBNAILS_KEPT });

/** Gives a pool task one consistent view of the library, and closes it afterwards. */
export async function withEvidence<Result>(
  libraryFile: string,
  work: (evidenceOf: (contentId: number) => StoredEvidence | undefined) => Promise<Result>,
): Promise<Result> {
  const db = openReadOnly(libraryFile);
  try {
    const store = new DescriptionStore(db);
    store.holdStill();
    return await work((id) => {
      const [features, vector] = [store.blob('features', id), store.blob('vector', id)];
      if (!features || !vector) return undefined;
      let facts: Facts | undefined;
      const hash = (): string => store.hash(id) as string;
      const thumbnail = (): Promise<Pixels> => {
        const pixels = thumbnails.get(hash()) ?? decodeThumbnail(store.blob('thumbnail', id) as Uint8Array);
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
    });
  } finally {
    db.close();
  }
}
