import type { Size } from './picture.ts';

/**
 * An affine map in the order of CSS's `matrix()`: x' = a x + c y + e, y' = b x + d y + f.
 * Between photos it works on shares of the upright frame, (0, 0) to (1, 1), so that it holds at any resolution.
 */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];

export const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

export function isIdentity(transform: Transform): boolean {
  return transform.every((value, index) => value === IDENTITY[index]);
}

export function apply([a, b, c, d, e, f]: Transform, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The factor by which areas grow; negative for a mirror image. */
export function determinant([a, b, c, d]: Transform): number {
  return a * d - b * c;
}

export function invert(transform: Transform): Transform {
  const [a, b, c, d, e, f] = transform;
  const det = determinant(transform);
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

/** `inner`, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  const [a, b, c, d] = outer;
  const [p, q, r, s, x, y] = inner;
  return [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, ...apply(outer, x, y)];
}

/** A transform between frames, restated between the pixels of pictures of these sizes. */
export function inPixels(transform: Transform, from: Size, to: Size): Transform {
  return compose([to.width, 0, 0, to.height, 0, 0], compose(transform, [1 / from.width, 0, 0, 1 / from.height, 0, 0]));
}

/** The inverse of `inPixels`. */
export function inFrames(transform: Transform, from: Size, to: Size): Transform {
  return compose([1 / to.width, 0, 0, 1 / to.height, 0, 0], compose(transform, [from.width, 0, 0, from.height, 0, 0]));
}

/** Whether a transform between pixels mirrors, and how far it turns after that, from -180 to 180 degrees. */
export function attitude(transform: Transform): { mirrored: boolean; degrees: number } {
  const [, , c, d] = transform;
  return { mirrored: determinant(transform) < 0, degrees: (Math.atan2(-c, d) * 180) / Math.PI };
}
