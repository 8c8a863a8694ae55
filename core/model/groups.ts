import type { Page, Photo, Range } from './photos.ts';
import type { MemberReason, Obstacle } from './reasons/index.ts';
import type { Transform } from './transform.ts';

export type Relation = 'identical' | 'copy' | 'edit' | 'similar';
export type GroupKind = 'duplicates' | 'similar';
export type Suggestion = 'keep' | 'remove';

export interface Member {
  photo: Photo;
  relation: Relation | 'keeper';
  /** The file that stays for this one; null for the keeper. */
  of: { id: number; path: string } | null;
  suggestion: Suggestion;
  /** Whether the suggestion is the user's own choice. */
  chosen: boolean;
  /** Why it leads the group, or how it differs from the file that stays. */
  reasons: MemberReason[];
  /** Why a copy is not marked. */
  kept: Obstacle | null;
}

export interface Group {
  id: number;
  kind: GroupKind;
  date: string;
  /** How many files it has; `members` may be only the first of them. */
  size: number;
  marked: number;
  /** The bytes that removing the marked files would free. */
  gain: number;
  /** The keeper comes first. */
  members: Member[];
}

export interface GroupFilter {
  kind: GroupKind;
  sort: 'gain' | 'date';
  relation?: Relation;
  folder?: string;
  name?: string;
}

export interface Totals {
  groups: Record<GroupKind, number>;
  marked: number;
  gain: number;
}

export interface Groups {
  totals(): Totals;
  /** The ids of the matching groups, in order: a list that stays still while a scan changes the groups. */
  ids(filter: GroupFilter): number[];
  /** Those of the groups that still exist, each with at most `memberLimit` members. */
  get(ids: number[], memberLimit: number): Group[];
  members(groupId: number, range: Range): Page<Member>;
  /** The group that a photo is in. A group's id can change when it gains or loses a file. */
  idOf(photoId: number, kind: GroupKind): number | undefined;
  /** Takes a point of one photo to the same spot in another; null when they don't align. */
  transform(fromPhotoId: number, toPhotoId: number): Promise<Transform | null>;
  /** Every group, as the JSON document or the CSV table of `twinlens groups`. */
  export(format: 'json' | 'csv'): string;
}

/** Each call resolves when the groups show the decision. */
export interface Decisions {
  /** `null` takes the choice back. A choice that would leave nothing of a group is refused. */
  choose(photoIds: number[], choice: Suggestion | null): Promise<void>;
  makeKeeper(groupId: number, photoId: number): Promise<void>;
  /** Records that these are not duplicates of each other, and returns an id for `undismiss`. */
  dismiss(photos: { paths: string[] } | { photoIds: number[] } | { groupId: number }): Promise<number>;
  undismiss(dismissalId: number): Promise<void>;
}
