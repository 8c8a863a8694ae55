// The pool's share of matching.
import { UserError } from '../basics/errors.ts';
import { reversed, type Confirmation, type Pair, type Verdict } from '../model/verdict.ts';
import type { Shard } from '../vlad/nearest.ts';
import { candidatesFor } from './candidates.ts';
import { confirm } from './confirm.ts';
import { judge } from './judge.ts';
import type { KeyTable } from './key-index.ts';
import { OpenedFile, type ContentOnDisk } from './opened-file.ts';
import { withStoredPhotos, type StoredPhoto } from './stored-photos.ts';

/** A photo needs only a few links to join its group, so a long burst costs the same per frame as a short one. */
const ENOUGH_LINKS = 10;

/** Judges in the order of the hashes, so that the verdict doesn't depend on which file came first. */
export async function judgeInOrder(first: StoredPhoto, second: StoredPhoto, mirrorings?: boolean[]): Promise<Verdict> {
  return first.hash() < second.hash()
    ? judge(first, second, mirrorings)
    : reversed(await judge(second, first, mirrorings));
}

/** Finds what each content is related to, among those with lower ids. */
export function matchContents(input: {
  library: string;
  shards: Shard[];
  keys?: KeyTable;
  ids: number[];
}): Promise<Pair[]> {
  return withStoredPhotos(input.library, async (photoOf) => {
    const photos = input.ids.flatMap((id) => {
      const photo = photoOf(id);
      return photo ? [{ ...photo, id }] : [];
    });
    const pairs: Pair[] = [];
    for (const [index, neighbours] of candidatesFor(photos, input.shards, input.keys).entries()) {
      const photo = photos[index];
      const enough = pairs.length + ENOUGH_LINKS;
      for (const { id: firstId, mirrored } of neighbours) {
        const other = photoOf(firstId);
        const verdict = other && (await judgeInOrder(other, photo, [mirrored]));
        if (verdict && verdict.relation !== 'unrelated') pairs.push({ firstId, secondId: photo.id, verdict });
        if (pairs.length === enough) break;
      }
    }
    return pairs;
  });
}

export function compareContents(input: { library: string; firstId: number; secondId: number }): Promise<Verdict> {
  return withStoredPhotos(input.library, async (photoOf) => {
    const [first, second] = [photoOf(input.firstId), photoOf(input.secondId)];
    if (!first || !second) throw new UserError('The photo is no longer in the library.');
    return judgeInOrder(first, second);
  });
}

/**
 * What each of the others' files shows beside the first's, and nothing where one of them can't be read now. It stops
 * at one that the first was made from, since that one is the better to compare the rest with.
 */
export async function confirmContents(input: {
  first: ContentOnDisk;
  others: (ContentOnDisk & Pick<Verdict, 'relation'>)[];
}): Promise<(Confirmation | undefined)[]> {
  const first = new OpenedFile(input.first);
  const confirmations: (Confirmation | undefined)[] = [];
  for (const content of input.others) {
    const other = new OpenedFile(content);
    confirmations.push(await confirm(first, other, content.relation));
    other.close();
    if (confirmations.at(-1)?.origin === 'second') break;
  }
  first.close();
  return confirmations;
}
