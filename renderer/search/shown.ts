import type { Match, Photo } from '../../electron/contract.ts';

/** A file on show, with the capture that it belongs to. */
export interface Shown {
  photo: Photo;
  /** Such as "original" or "copy". */
  label: string | null;
  match: Match;
}

/** Each capture's first file, and after an unfolded one its others. */
export function shownOf(matches: Match[], isUnfolded: (match: Match) => boolean): Shown[] {
  return matches.flatMap((match) => [
    { photo: match.photo, label: match.role, match },
    ...(isUnfolded(match) ? match.versions : []).map(({ photo, relation }) => ({ photo, label: relation, match })),
  ]);
}
