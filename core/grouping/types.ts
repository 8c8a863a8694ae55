import type { Companion } from '../model/companions.ts';
import type { GroupKind, Member, ShotRole, Suggestion } from '../model/index.ts';
import type { Facts } from '../model/picture.ts';
import type { Pair } from '../model/verdict.ts';

export interface StoredFile {
  id: number;
  path: string;
  modifiedAt: number;
  date: string;
  device: string;
  inode: string;
  links: number;
  offline: boolean;
  /** What the library has of it comes from older rules. */
  outdated?: boolean;
  protected: boolean;
  /** It counts as protected because it may have been in this folder, which can't be found. */
  missingFolder?: string | null;
  /** The JPEG or HEIC that a camera wrote together with a RAW file. */
  besideRaw: boolean;
  /** The paths of that RAW file; of a RAW file, those of its JPEG or HEIC. */
  partners?: string[];
  companions: Companion[];
  /** A digest of each of its extended attributes. */
  attributes?: string[];
  /** A Lightroom catalogue that lists it. */
  catalogue?: string;
  /** A clean-up left it as a link in place of an identical file. */
  isClone?: boolean;
  /** It stays for no other file, because its folder is being cleared. */
  leaving?: boolean;
}

/**
 * `keeper-…` leads its group of that kind. `lapsed` was a `remove` until its file changed. `apart` is one file of a
 * dismissal, and `seen-…` one file of a group that was reviewed.
 */
export type DecisionKind = Suggestion | 'lapsed' | 'apart' | `keeper-${GroupKind}` | `seen-${GroupKind}`;

export interface Decision {
  /** Later decisions have higher numbers. */
  id: number;
  kind: DecisionKind;
  /** Which of a content's identical files it is about. */
  fileId: number;
  path: string;
  /** No other file has had this content since, so it holds for that content under any id and path. */
  sole: boolean;
  /**
   * For `remove`, the hash of the picture that the user saw staying: it lapses without that picture.
   * For `apart`, the file's side: files of one dismissal share a group only if they are on one side.
   * For `seen-…`, the file's relation and suggestion at the time.
   */
  detail: string | null;
  /** The step that made it, which also names a dismissal. */
  madeBy: number;
}

/** The side that something is on in each of its dismissals. */
export type Sides = ReadonlyMap<number, string | null>;

export interface Content {
  id: number;
  hash: string;
  facts: Facts;
  files: StoredFile[];
  decisions: Decision[];
}

/** Contents that verdicts connect, with all that their groups depend on. */
export interface Cluster {
  contents: Content[];
  pairs: Pair[];
}

/** A content with the user's decisions applied. */
export interface Picture extends Pick<Content, 'id' | 'hash' | 'facts'> {
  files: GroupedFile[];
  dismissals: Sides;
}

export interface GroupedFile extends StoredFile {
  picture: Picture;
  /** One of its partners stays, so it does too. */
  staysWithPartner?: boolean;
  choices: Partial<Record<DecisionKind, Decision>>;
}

/** The copies of one picture. */
export interface Version {
  best: Picture;
  copies: Set<Picture>;
  /** The pictures whose verdicts with the best one decide what belongs with it. */
  neighbours: Picture[];
  /** Of a capture's original: the edits that nothing evident tells from it. */
  rivals?: Picture[];
}

/** The versions of one capture: the original's first, then its edits. */
export type Capture = Version[];

export interface FormedMember extends Omit<Member, 'photo' | 'of' | 'shot'> {
  file: GroupedFile;
  of: GroupedFile | null;
  /** Among similar shots, what the file is within its shot. */
  role?: ShotRole;
  /** The file that stands for its shot, when that is another one. */
  shotOf?: GroupedFile;
}

export interface FormedGroup {
  id: number;
  kind: GroupKind;
  gain: number;
  reviewed: boolean;
  /** Of duplicates the keeper comes first. Shots are in time order, and their other files follow them all. */
  members: FormedMember[];
}

export interface Question {
  /** `compare` needs only what is stored; `confirm` reads both files. */
  ask: 'compare' | 'confirm';
  firstId: number;
  secondId: number;
}
