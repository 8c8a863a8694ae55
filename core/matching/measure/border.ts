import { quantile } from '../../basics/quantile.ts';
import { luma } from '../../features/appearance.ts';
import type { Pixels } from '../../model/picture.ts';
import { apply, CORNERS, inPixels, type Transform } from '../../model/transform.ts';
import { BORDER } from '../thresholds.ts';

/**
 * Whether what `outer` shows around the inner frame is a border and not more of the scene: on every side it is smooth,
 * and it stops dead at the picture.
 */
export function hasBorder(outer: Pixels, innerToOuter: Transform): boolean {
  const { samples, distances, most, maxRoughness, step } = BORDER;
  const toPixels = inPixels(innerToOuter, { width: 1, height: 1 }, outer);
  const corners = CORNERS.map(([x, y]) => apply(toPixels, x, y));
  const centre = apply(toPixels, 0.5, 0.5);
  const steps: number[] = [];
  const roughnesses: number[] = [];
  for (const [side, [x0, y0]] of corners.entries()) {
    const [x1, y1] = corners[(side + 1) % 4];
    const [outX, outY] = [(x0 + x1) / 2 - centre[0], (y0 + y1) / 2 - centre[1]];
    const strip = (distance: number): Float32Array =>
      Float32Array.from({ length: samples }, (_, index) => {
        const [along, out] = [(index + 0.5) / samples, distance / Math.hypot(outX, outY)];
        const x = Math.floor(x0 + (x1 - x0) * along + outX * out);
        const y = Math.floor(y0 + (y1 - y0) * along + outY * out);
        const isInside = x >= 0 && y >= 0 && x < outer.width && y < outer.height;
        return isInside ? luma(outer.data, (y * outer.width + x) * 3) : NaN;
      });
    const [inside, outside, further] = [-distances.near, distances.near, distances.far].map(strip);
    const gapsTo = (other: (index: number) => number): Float32Array =>
      outside.map((value, index) => Math.abs(value - other(index))).filter(Number.isFinite);
    const gaps = gapsTo((index) => inside[index]);
    if (gaps.length < samples / 2) continue;
    const [along, across] = [
      gapsTo((index) => (outside[index - 1] + outside[index + 1]) / 2),
      gapsTo((index) => further[index]),
    ];
    roughnesses.push(Math.max(quantile(along, most), quantile(across, most)));
    steps.push(...gaps);
  }
  const roughness = quantile(Float32Array.from(roughnesses), 0.5);
  const limit = roughnesses.length === CORNERS.length ? maxRoughness.allSides : maxRoughness.someSides;
  return (
    Math.max(...roughnesses) <= limit &&
    quantile(Float32Array.from(steps), most) > step.least + step.perRoughness * roughness
  );
}
