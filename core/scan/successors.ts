// A file that was renamed and also tagged or saved again has a new name and new bytes. Only its picture tells who it was.
import type { Pace } from '../basics/pace.ts';
import type { Database } from '../store/database.ts';
import { DecidedFiles } from '../store/decided-files.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import type { FileRecord } from '../store/files.ts';
import { layoutDistance } from '../vlad/vector.ts';

/** The mean difference in brightness, of 255, that saving a picture again stays below. */
const SAME_PICTURE = 1.5;

interface Likeness {
  id: number;
  contentId: number;
  size: string;
  vector: Buffer;
}

/** Gives the decisions about forgotten files to files above `lastOldId` that show the same. Call it before pruning. */
export async function handOverDecisions(
  db: Database,
  missing: FileRecord[],
  lastOldId: number,
  pace: Pace,
): Promise<void> {
  const decided = new DecidedFiles(db);
  const forgotten = decided.forgottenAmong(missing);
  if (forgotten.length === 0) return;

  const descriptions = new DescriptionStore(db);
  async function looksOf(files: Pick<Likeness, 'id' | 'contentId'>[]): Promise<Likeness[]> {
    const looks = [];
    for (const file of files) {
      const [facts, vector] = [descriptions.facts(file.contentId), descriptions.blob('vector', file.contentId)];
      if (facts && vector) looks.push({ ...file, size: `${facts.width}x${facts.height}`, vector: vector as Buffer });
      await pace();
    }
    return looks;
  }

  const arrived = Map.groupBy(await looksOf(decided.filesAfter(lastOldId)), ({ size }) => size);
  const taken = new Set<Likeness>();
  // Frames of a burst look alike, so those with exactly the same pixels are paired first.
  for (const distance of [exactDistance, layoutDistance]) {
    for (const old of await looksOf(decided.forgottenAmong(forgotten))) {
      let [best, least]: [Likeness | undefined, number] = [undefined, SAME_PICTURE];
      for (const look of arrived.get(old.size) ?? []) {
        const apart = taken.has(look) ? Infinity : distance(old.vector, look.vector);
        if (apart < least) [best, least] = [look, apart];
      }
      if (best) {
        decided.handOver(old, best.id);
        taken.add(best);
      }
      await pace();
    }
  }
}

function exactDistance(a: Buffer, b: Buffer): number {
  return a.equals(b) ? 0 : Infinity;
}
