import type { Member } from './groups.ts';
import type { Photo } from './photos.ts';
import type { Rectangle } from './picture.ts';

export interface Query {
  image: { path: string } | { photoId: number } | { bytes: Uint8Array };
  /** A part of the upright picture, in its pixels. */
  region?: Rectangle;
  /** The most captures to give, and the most files of each. */
  top: number;
}

/** One capture, with its files. */
export interface Match {
  /** The keeper of its group of duplicates, or its only file. */
  photo: Photo;
  /** `keeper` leads by the user's choice or rule, and may not be the original. An only file has no role. */
  role: 'original' | 'keeper' | null;
  versions: Pick<Member, 'photo' | 'relation'>[];
  /** How many files it has; `versions` may be only the first of the others. */
  files: number;
  /** From 0 to 1. */
  score: number;
  /** The same capture as the query. */
  samePhoto: boolean;
  /** More like the query than chance would make it. The others are merely the nearest that there are. */
  lookAlike: boolean;
}

export interface Search {
  /** Best first. */
  similar(query: Query): Promise<Match[]>;
}
