import type { Plane } from '../../imaging/planes.ts';

const LEVELS = 256;
/** Every third row and column gives the same histogram. */
const SAMPLED = 3;

/** Undoes a tone curve: each level of the plane goes to the level that has as many darker samples in the model. */
export function inTonesOf(model: Plane, plane: Plane): Plane {
  const [wanted, given] = [model, plane].map(sharesOf);
  const table = new Uint8Array(LEVELS);
  for (let level = 0, target = 0, darker = 0, passed = wanted[0]; level < LEVELS; darker += given[level++]) {
    while (target < LEVELS - 1 && passed < darker + given[level] / 2) passed += wanted[++target];
    table[level] = target;
  }
  const data = new Uint8Array(plane.data.length);
  for (let at = 0; at < data.length; at++) data[at] = table[plane.data[at]];
  return { ...plane, data };
}

function sharesOf({ data, stride, width, height }: Plane): Float64Array {
  const counts = new Float64Array(LEVELS);
  for (let y = 0; y < height; y += SAMPLED) for (let x = 0; x < width; x += SAMPLED) counts[data[y * stride + x]]++;
  return counts.map((count) => count / Math.ceil(width / SAMPLED) / Math.ceil(height / SAMPLED));
}
