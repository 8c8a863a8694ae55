// Turns ranked contents into captures, as the library's groups of duplicates have them.
import type { Group, Groups, Match, Photo } from '../model/index.ts';
import type { KeeperCode } from '../model/reasons/index.ts';
import type { Ranked } from './rank.ts';
import { scoreOf } from './score.ts';

/** These say what the user prefers, and so may pass over a larger file that came first. */
const PREFERENCES: string[] = [
  'your-keeper',
  'best-remaining',
  'preferred-folder',
  'oldest',
  'newest',
] satisfies KeeperCode[];

/** A capture takes the place of its best content. There are at most `top`, each with at most `top` files. */
export function foldIntoCaptures(ranked: Ranked[], photos: Photo[], groups: Groups, top: number): Match[] {
  const filesOf = Map.groupBy(photos, ({ contentId }) => contentId);
  const seen = new Set<number>();
  const matches: Match[] = [];
  for (const { contentId, likeness, samePhoto, lookAlike } of ranked) {
    const found = { score: scoreOf(likeness, samePhoto), samePhoto, lookAlike };
    for (const photo of filesOf.get(contentId) ?? []) {
      if (matches.length === top) return matches;
      const groupId = groups.idOf(photo.id, 'duplicates');
      if (groupId !== undefined && seen.has(groupId)) continue;
      const [group] = groupId === undefined ? [] : groups.get([groupId], top);
      if (group) seen.add(group.id);
      matches.push({ ...found, ...(group ? captureOf(group) : { photo, role: null, versions: [], files: 1 }) });
    }
  }
  return matches;
}

function captureOf({ members: [keeper, ...rest], size }: Group): Pick<Match, 'photo' | 'role' | 'versions' | 'files'> {
  const preferred = keeper.reasons.some(({ code }) => PREFERENCES.includes(code));
  const { width, height, bytes } = keeper.photo.facts;
  const hasRival = rest.some(
    ({ photo: { facts } }) => facts.bytes > bytes || facts.width * facts.height > width * height,
  );
  return {
    photo: keeper.photo,
    role: preferred && hasRival ? 'keeper' : 'original',
    versions: rest.map(({ photo, relation }) => ({ photo, relation })),
    files: size,
  };
}
