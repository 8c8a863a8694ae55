// What the alignment of two pictures' features says, before any pixel is compared.
import type { Size } from '../../model/picture.ts';
import { apply, attitude, CORNERS, IDENTITY, inPixels, invert, type Transform } from '../../model/transform.ts';
import type { Alignment } from '../measurements.ts';
import { ALIGNMENT } from '../thresholds.ts';

/** The picture in which features were found, and how many. */
export interface Frame extends Size {
  count: number;
}

export function isSparse(first: Frame, second: Frame): boolean {
  return Math.min(first.count, second.count) < ALIGNMENT.sparse;
}

export function isRigid({ exact, inliers }: Alignment, share: number): boolean {
  return exact >= ALIGNMENT.minExact && exact + 1 >= share * inliers;
}

/** The ways in which the two could be one capture. */
export function transformsToTry(
  first: Frame,
  second: Frame,
  layoutDistance: number,
  alignment?: Alignment,
): Transform[] {
  const { minInliers, rigid, narrowSpread, wideSpread, nearlyWhole, minSpread, plenty, sameLayout } = ALIGNMENT;
  // Plenty of matches, all around the edges, are a watermark or an app's chrome.
  if (alignment?.centreUnmatched && alignment.exact >= 2 * minInliers) return [];
  const transforms: Transform[] = [];
  if (alignment && isRigid(alignment, rigid.sameTones)) {
    const { transform, spread } = alignment;
    // Points in one small spot say little about the corners.
    const error = ALIGNMENT.error / Math.sqrt(Math.min(wideSpread, Math.max(narrowSpread, spread)) / wideSpread);
    const whole = wholeFrame(transform, error);
    if (whole) return [whole];
    // Of two frames of one capture, one lies within the other. Those of a pan or a hand-held burst don't.
    if (Math.min(overhang(transform), overhang(invert(transform))) < error) transforms.push(transform);
    if (!wholeFrame(transform, nearlyWhole) && spread > minSpread && alignment.exact >= plenty) return transforms;
  }
  // Whole frame onto whole frame aligns a stretched copy, and pictures with too few features.
  const stretch = Math.abs(Math.log((first.width * second.height) / (first.height * second.width)));
  const mayBeWhole = isSparse(first, second)
    ? layoutDistance < sameLayout.sparse
    : layoutDistance < sameLayout.usual && stretch > 2 * ALIGNMENT.error;
  return mayBeWhole ? [...transforms, IDENTITY] : transforms;
}

export function showsOneScene(first: Size, second: Size, alignment: Alignment): boolean {
  const { mirrored, degrees } = attitude(inPixels(alignment.transform, second, first));
  if (mirrored || alignment.inliers < ALIGNMENT.minInliers || alignment.spread < ALIGNMENT.minSpread) return false;
  // A watermark or an app's chrome is exactly upright in both, and keeps to the edges.
  const isStampLike = alignment.exact > alignment.inliers / 2 && Math.abs(degrees) < ALIGNMENT.upright;
  return !isStampLike || alignment.central > ALIGNMENT.minExact;
}

/** How far, as a share of the frame, the corners of the inner frame reach beyond the outer. Negative inside it. */
function overhang(innerToOuter: Transform): number {
  return Math.max(
    ...CORNERS.flatMap(([x, y]) => apply(innerToOuter, x, y).map((value) => Math.abs(value - 0.5) - 0.5)),
  );
}

/** The turn or mirroring of a whole frame that is nearest to `transform`, if no corner is further than `reach` from it. */
export function wholeFrame(transform: Transform, reach: number): Transform | undefined {
  const [a, b, c, d, e, f] = transform.map((value) => Math.round(value) + 0);
  const whole: Transform = [a, b, c, d, e, f];
  const near = CORNERS.every(([x, y]) => {
    const [[u, v], [p, q]] = [apply(transform, x, y), apply(whole, x, y)];
    return Math.hypot(u - p, v - q) < reach;
  });
  return near && overhang(whole) === 0 && a * d !== b * c ? whole : undefined;
}
