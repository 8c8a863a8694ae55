// The pool's share of matching.
import { UserError } from '../basics/errors.ts';
import { hashOf, readPhoto } from '../disk/reading.ts';
import type { Facts } from '../model/picture.ts';
import { reversed, type Pair, type Verdict } from '../model/verdict.ts';
import type { Shard } from '../vlad/nearest.ts';
import { candidatesFor } from './candidates.ts';
import { confirmCopy, Original, type Finding } from './confirmation.ts';
import { judge } from './judge.ts';
import type { KeyTable } from './key-index.ts';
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

export interface Source {
  hash: string;
  facts: Facts;
  paths: string[];
}

/** From any file that still holds the bytes that were described. */
async function originalOf({ hash, facts, paths }: Source): Promise<Original | undefined> {
  for (const path of paths) {
    const bytes = await readPhoto(path).catch(() => undefined);
    if (bytes && hashOf(bytes) === hash) return new Original(bytes, facts);
  }
  return undefined;
}

/** For each of the others, what its file shows beside the first's; nothing where one of them can't be read now. */
export async function confirmContents(input: {
  first?: Source;
  others: (Source | undefined)[];
}): Promise<(Finding | undefined)[]> {
  const first = input.first && (await originalOf(input.first));
  if (!first) return [];
  const findings: (Finding | undefined)[] = [];
  for (const source of input.others) {
    const other = source && (await originalOf(source));
    findings.push(other && (await confirmCopy(first, other)));
    other?.close();
  }
  first.close();
  return findings;
}
