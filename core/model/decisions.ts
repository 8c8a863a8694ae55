import type { GroupKind, Suggestion } from './groups.ts';
import type { Page, Range } from './photos.ts';
import type { StepAction } from './reasons/steps.ts';

/** One call of `Decisions`, which one undo takes back. */
export interface DecisionStep {
  id: number;
  /** In milliseconds. */
  at: number;
  action: StepAction;
  /** Where to see it: a photo that it was about, and the kind of that photo's group. */
  photoId: number;
  kind: GroupKind;
}

export type ShotChoice = 'keep' | 'reject' | 'reject-with-edits';

/** What can be decided for whole groups. All but `start-over` take a group off the to-do list. */
export type GroupChoice =
  { action: 'accept' | 'keep-all' | 'keep-sharpest' | 'start-over' } | { action: 'prefer-folder'; folder: string };

export type Mark = Suggestion | 'keeper' | 'reject' | 'reject-with-edits' | 'reset';

/** Photos that the user has told apart. */
export interface Dismissal {
  id: number;
  size: number;
  /** Whether the first was taken out of a group that the others still form. */
  takenOut: boolean;
  /** The first few. */
  photos: { path: string; contentId: number | null }[];
}

/** Each call that decides is one step, is refused as a whole, and resolves when the groups show it. */
export interface Decisions {
  /** `null` takes the choice back. A choice that would leave nothing of a group is refused. */
  choose(photoIds: number[], choice: Suggestion | null): Promise<void>;
  /** For the shots that these photos belong to, each with all its files. */
  chooseShots(photoIds: number[], choice: ShotChoice): Promise<void>;
  makeKeeper(groupId: number, photoId: number): Promise<void>;
  /** Marks the group's other files, or rejects its other shots. */
  keepOnly(groupId: number, photoId: number): Promise<void>;
  /** Gives the number of groups that it applied to. The others are left as they are. */
  review(groupIds: number[], choice: GroupChoice): Promise<number>;
  /** The same decisions, by path. `reset` takes back every decision about a file. */
  mark(paths: string[], mark: Mark): Promise<void>;

  /** Records that these are not duplicates of each other, and returns an id for `undismiss`. */
  dismiss(photos: { paths: string[] } | { photoIds: number[] } | { groupId: number }): Promise<number>;
  /** Parts one photo from all the others of its group. */
  takeOut(groupId: number, photoId: number): Promise<void>;
  undismiss(dismissalId: number): Promise<void>;
  /** Newest first. */
  dismissals(range: Range): Page<Dismissal>;

  /** The files that the user marked, and that stay because they or the photo that was to stay have changed. */
  lapsed(): { id: number; path: string }[];
  lastStep(): DecisionStep | undefined;
  /** Takes back the last step, and returns it. */
  undo(): Promise<DecisionStep | undefined>;
}
