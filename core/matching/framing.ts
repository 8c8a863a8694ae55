// How the frames of two aligned pictures lie on each other.
import { luma } from '../features/appearance.ts';
import type { Pixels } from '../model/picture.ts';
import { apply, inPixels, type Transform } from '../model/transform.ts';
import { quantile } from './blocks.ts';

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

/** How far, as a share of the frame, the corners of the inner frame reach beyond the outer. Negative inside it. */
export function overhang(innerToOuter: Transform): number {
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

const SAMPLES = 48;
/** In pixels from the inner frame's edge: clear of the ringing along it. */
const CLEARANCE = 2.5;

/**
 * Whether what `outer` shows around the inner frame is a border and not more of the scene: on every side it is smooth,
 * and it stops dead at the picture.
 */
export function hasBorder(outer: Pixels, innerToOuter: Transform): boolean {
  const toPixels = inPixels(innerToOuter, { width: 1, height: 1 }, outer);
  const corners = CORNERS.map(([x, y]) => apply(toPixels, x, y));
  const centre = apply(toPixels, 0.5, 0.5);
  const steps: number[] = [];
  const roughnesses: number[] = [];
  for (const [side, [x0, y0]] of corners.entries()) {
    const [x1, y1] = corners[(side + 1) % 4];
    const [outX, outY] = [(x0 + x1) / 2 - centre[0], (y0 + y1) / 2 - centre[1]];
    const strip = (distance: number): Float32Array =>
      Float32Array.from({ length: SAMPLES }, (_, index) => {
        const [along, out] = [(index + 0.5) / SAMPLES, distance / Math.hypot(outX, outY)];
        const x = Math.floor(x0 + (x1 - x0) * along + outX * out);
        const y = Math.floor(y0 + (y1 - y0) * along + outY * out);
        const isInside = x >= 0 && y >= 0 && x < outer.width && y < outer.height;
        return isInside ? luma(outer.data, (y * outer.width + x) * 3) : NaN;
      });
    const [inside, outside, further] = [-1, 1, 2.5].map((distance) => strip(distance * CLEARANCE));
    const gapsTo = (other: (index: number) => number): Float32Array =>
      outside.map((value, index) => Math.abs(value - other(index))).filter(Number.isFinite);
    const gaps = gapsTo((index) => inside[index]);
    if (gaps.length < SAMPLES / 2) continue;
    const [along, across] = [
      gapsTo((index) => (outside[index - 1] + outside[index + 1]) / 2),
      gapsTo((index) => further[index]),
    ];
    roughnesses.push(Math.max(quantile(along, 0.75), quantile(across, 0.75)));
    steps.push(...gaps);
  }
  const roughness = quantile(Float32Array.from(roughnesses), 0.5);
  // A horizon can lie along one side of a crop, but not along all four.
  const limit = roughnesses.length === 4 ? 15 : 6;
  return Math.max(...roughnesses) <= limit && quantile(Float32Array.from(steps), 0.75) > 10 + 3 * roughness;
}
