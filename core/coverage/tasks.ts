// The pool's share of a check.
import { PackedFeatures } from '../features/packed.ts';
import { decodeThumbnail } from '../imaging/index.ts';
import { candidatesFor } from '../matching/candidates.ts';
import { withStoredPhotos, type StoredPhoto } from '../matching/stored-photos.ts';
import { judgeInOrder } from '../matching/tasks.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Description } from '../store/contents.ts';
import type { Shard } from '../vlad/nearest.ts';

export interface Relative {
  contentId: number;
  /** With the library's picture first. */
  verdict: Verdict;
}

/** The library's other versions of a picture's capture, found as a scan finds them. The nearest comes first. */
export async function findRelatives(input: {
  library: string;
  shards: Shard[];
  hash: string;
  description: Description;
}): Promise<Relative[]> {
  const { features, vector, facts, thumbnail } = input.description;
  const pixels = await decodeThumbnail(thumbnail);
  const photo: StoredPhoto = {
    features: new PackedFeatures(features),
    vector,
    hash: () => input.hash,
    facts: () => facts,
    thumbnail: async () => pixels,
  };
  const [neighbours] = candidatesFor([{ ...photo, id: Infinity }], input.shards);
  return withStoredPhotos(input.library, async (photoOf) => {
    const relatives: Relative[] = [];
    for (const { id: contentId, mirrored } of neighbours) {
      const other = photoOf(contentId);
      const verdict = other && other.hash() !== input.hash && (await judgeInOrder(other, photo, [mirrored]));
      if (verdict && (verdict.relation === 'copy' || verdict.relation === 'edit'))
        relatives.push({ contentId, verdict });
    }
    return relatives;
  });
}
