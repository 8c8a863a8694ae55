import { invert, type Transform } from './transform.ts';

export type Side = 'first' | 'second';

/** What comparing two pictures showed. Its cues are set for `copy` and `edit` alone. */
export interface Verdict {
  relation: 'copy' | 'edit' | 'similar' | 'unrelated';
  /** Takes a point of the second picture to the same spot in the first. It shows turns and mirroring. */
  transform: Transform;
  /** Whether the files themselves were compared, and not only their thumbnails. Only a confirmed copy is marked. */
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
  /** Of confirmed copies, the one with more real detail and less compression loss; absent when they are equal. */
  finer?: Side;
  /** The capture times differ by whole quarter-hours: a corrected clock. Such files are grouped and never marked. */
  clockShifted?: boolean;
}

/** A verdict on two contents. */
export interface Pair {
  firstId: number;
  secondId: number;
  verdict: Verdict;
}

export const opposite = (side?: Side): Side | undefined => side && (side === 'first' ? 'second' : 'first');

/** The same verdict with the two pictures swapped. */
export function reversed(verdict: Verdict): Verdict {
  return {
    ...verdict,
    transform: invert(verdict.transform),
    scene: 1 / verdict.scene,
    framed: opposite(verdict.framed),
    overlaid: opposite(verdict.overlaid),
    monochrome: opposite(verdict.monochrome),
    finer: opposite(verdict.finer),
  };
}
