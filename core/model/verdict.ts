import { invert, type Transform } from './transform.ts';

export const SIDES = ['first', 'second'] as const;
export type Side = (typeof SIDES)[number];

/** How a file was shown to add no picture to another. */
export type Proof = 'same-pixels' | 'lossless-export' | 'rounding' | 'detail';

/** The rule that decided a verdict: see `core/matching/classify`. */
export type Rule =
  // From features and thumbnails
  | 'no-alignment'
  | 'other-perspective'
  | 'other-patterns'
  | 'other-tones'
  | 'other-subject'
  | 'no-pattern'
  | 'zoomed'
  | 'clocks-apart'
  | 'same-patterns'
  | 'same-length'
  // From the files
  | Proof
  | 'no-proof'
  | 'rotted'
  | 'other-grain'
  | 'other-figures'
  | 'unequal-lossless'
  | 'graded'
  | 'reworked'
  | 'retouched'
  | 'sharpened';

/** What comparing two pictures showed. Its cues are set for `copy` and `edit` alone. */
export interface Verdict {
  relation: 'copy' | 'edit' | 'similar' | 'unrelated';
  /** Absent from the verdicts of format 1. */
  rule?: Rule;
  /** Takes a point of the second picture to the same spot in the first. It shows turns and mirroring. */
  transform: Transform;
  /** Whether the files themselves were compared, and not only their thumbnails. */
  confirmed: boolean;
  /** How much of the scene the second shows, as a multiple of the first's: exactly 1 unless one is a crop. */
  scene: number;
  /** The one with a border or a phone's chrome around the scene. */
  framed?: Side;
  /** The one with a watermark, a caption or a sticker over the scene. */
  overlaid?: Side;
  /** The one in black and white, when the other is in colour. */
  monochrome?: Side;
  /** Tone or colour differs. */
  graded?: boolean;
  /** Of confirmed copies, the one that is proven to add no picture. No other is ever marked. */
  lesser?: Side | 'either';
  /** The one that the other seems to have been made from. It chooses the keeper, and marks nothing. */
  origin?: Side;
  /** The capture times differ, as after a clock was corrected. Such files are grouped and never marked. */
  clockShifted?: boolean;
}

/** What reading the files changes of the thumbnails' verdict. */
export type Confirmation = Partial<Pick<Verdict, 'relation' | 'rule' | 'lesser' | 'origin' | 'graded'>>;

/** A verdict on two contents. */
export interface Pair {
  firstId: number;
  secondId: number;
  verdict: Verdict;
}

export const opposite = (side: Side): Side => (side === 'first' ? 'second' : 'first');

export function confirmed(verdict: Verdict, confirmation: Confirmation): Verdict {
  // A dropped profile looked like a grade.
  const graded = confirmation.relation === 'copy' ? undefined : verdict.graded;
  return { ...verdict, graded, ...confirmation, confirmed: true };
}

/** Whether the second is proven to add no picture to the first. */
export function isSecondLesser(verdict: Verdict | undefined): boolean {
  return verdict?.relation === 'copy' && (verdict.lesser === 'second' || verdict.lesser === 'either');
}

/** The same verdict with the two pictures swapped. */
export function reversed(verdict: Verdict): Verdict {
  const { framed, overlaid, monochrome, lesser, origin } = verdict;
  return {
    ...verdict,
    transform: invert(verdict.transform),
    scene: 1 / verdict.scene,
    framed: framed && opposite(framed),
    overlaid: overlaid && opposite(overlaid),
    monochrome: monochrome && opposite(monochrome),
    lesser: lesser === 'either' ? lesser : lesser && opposite(lesser),
    origin: origin && opposite(origin),
  };
}
