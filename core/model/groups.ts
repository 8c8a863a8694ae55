import type { Page, Photo, Range } from './photos.ts';
import type { Format } from './picture.ts';
import type { MemberReason, Obstacle } from './reasons/index.ts';
import type { Transform } from './transform.ts';

export type Relation = 'identical' | 'copy' | 'edit' | 'similar';
export type GroupKind = 'duplicates' | 'similar';
export type Suggestion = 'keep' | 'remove';

/** `original`: what the camera wrote, or else the keeper. */
export type ShotRole = 'original' | 'copy' | 'edit';

/** A capture with all its files. */
export interface Shot {
  /** The one that stands for it comes first. */
  files: { id: number; contentId: number; path: string; format: Format; role: ShotRole; marked: boolean }[];
  rejected: boolean;
}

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
  /** Among similar shots, all that it stands for. */
  shot: Shot | null;
}

export interface Group {
  id: number;
  kind: GroupKind;
  date: string;
  /** How many files, or shots, it has; `members` may be only the first of them. */
  size: number;
  marked: number;
  /** The bytes that removing the marked files would free. */
  gain: number;
  /** The user has reviewed it, and it has not changed since. */
  reviewed: boolean;
  keeper: Member;
  /** Of duplicates the keeper comes first. Shots are in time order. */
  members: Member[];
}

/** One and the same file has to meet `relation`, `kept`, `folder` and `name`. */
export interface GroupFilter {
  kind: GroupKind;
  sort: 'gain' | 'date';
  status?: 'to-do' | 'reviewed';
  relation?: Relation;
  /** The code of why a file is kept. */
  kept?: string;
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
  /** Where a photo, or its shot, is among a group's members. */
  placeOf(groupId: number, photoId: number): number | undefined;
  /** One example of each reason why files are kept in such groups, the commonest first. */
  obstacles(kind: GroupKind): Obstacle[];
  /** Takes a point of one photo to the same spot in another; null when they don't align. */
  transform(fromPhotoId: number, toPhotoId: number): Promise<Transform | null>;
  /** Every group, or those of a filter, as the JSON document or the CSV table of `twinlens groups`. */
  export(format: 'json' | 'csv', filter?: GroupFilter): string;
}
