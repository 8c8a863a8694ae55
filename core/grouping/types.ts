import type { Companion } from '../model/companions.ts';
import type { GroupKind, Member, Suggestion } from '../model/index.ts';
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
  protected: boolean;
  /** The JPEG or HEIC that a camera wrote together with a RAW file. */
  besideRaw: boolean;
  companions: Companion[];
}

/** Which of a content's identical files a decision was about. */
export interface FileMention {
  fileId: number;
  path: string;
}

export interface Choice extends FileMention {
  /** A suggestion, or the kind of group that the file was made the keeper of. */
  choice: Suggestion | GroupKind;
  /** Later choices have higher numbers. */
  sequence: number;
  /** No other file has had this content since, so the choice holds for it under any id and path. */
  sole: boolean;
  /** For `remove`: the hash of the picture that the user saw staying. The choice lapses without it. */
  staysHash: string | null;
}

export interface Content {
  id: number;
  hash: string;
  facts: Facts;
  sharpness: number;
  files: StoredFile[];
  choices: Choice[];
  dismissals: (FileMention & { id: number })[];
}

/** Contents that verdicts connect, with all that their groups depend on. */
export interface Cluster {
  contents: Content[];
  pairs: Pair[];
}

/** A content with the user's decisions applied. */
export interface Picture extends Pick<Content, 'id' | 'hash' | 'facts' | 'sharpness'> {
  files: GroupedFile[];
  /** No two pictures of a group share one. */
  dismissals: Set<number>;
}

export interface GroupedFile extends StoredFile {
  picture: Picture;
  choices: Partial<Record<Choice['choice'], Choice>>;
}

/** The copies of one picture. */
export interface Version {
  best: Picture;
  copies: Set<Picture>;
}

/** The versions of one capture: the original's first, then its edits. */
export type Capture = Version[];

export interface FormedMember extends Omit<Member, 'photo' | 'of'> {
  file: GroupedFile;
  of: GroupedFile | null;
}

export interface FormedGroup {
  id: number;
  kind: GroupKind;
  gain: number;
  /** The keeper comes first. */
  members: FormedMember[];
}

export interface Question {
  /** `compare` needs only what is stored; `confirm` reads both files. */
  ask: 'compare' | 'confirm';
  firstId: number;
  secondId: number;
}
