// Finds the similarity transform that most matched features agree on. One match fixes position, scale and angle, so
// RANSAC (Fischler and Bolles 1981) needs no sampling: the closest matches are tried in turn, and the best is refitted.
import type { PackedFeatures } from '../features/packed.ts';
import { hashesKernel } from '../kernels/hashes.ts';
import { compose, inFrames, type Transform } from './transform.ts';

export interface Alignment {
  /** From the second picture's frame to the first's. */
  transform: Transform;
  /** Distinct spots that agree roughly, as between two shots of a scene. */
  inliers: number;
  /** Those that agree to a pixel or two, as between versions of one capture. */
  exact: number;
  /** The inliers in the middle half, across and down, of both pictures. */
  central: number;
  /** Whether the picture that shows less has plenty of features in its middle half, and none of them matched. */
  hollow: boolean;
  /** The share of the frame over which the inliers spread, in the picture where it is larger. */
  spread: number;
}

/** Among features of the same codeword, which is quick, or among all, which finds more. */
export type Effort = 'quick' | 'thorough';

/** The point (x, y) of the second picture, mirrored if asked, at (u, v) in the first. */
interface Match {
  x: number;
  y: number;
  u: number;
  v: number;
  fit: Fit;
}

/** u = a x - b y + e, v = b x + a y + f */
type Fit = Record<'a' | 'b' | 'e' | 'f', number>;

const MAX_BITS: Record<Effort, number> = { quick: 32, thorough: 36 };
const RATIO = 0.88;
const TRIES = 24;
/** Tolerances, in pixels. */
const ROUGH = 14;
const EXACT = 1.5;
/** Inliers closer than this are one spot, which SIFT reported at several angles or scales. */
const SPOT = 8;
const BUSY = 40;

export function align(
  first: PackedFeatures,
  second: PackedFeatures,
  mirrored: boolean,
  effort: Effort,
): Alignment | undefined {
  const matches = matchesOf(first, second, mirrored, effort);
  let rough: Match[] = [];
  for (const seed of matches.slice(0, TRIES)) {
    if (rough.length * 2 > matches.length) break;
    const near: Match[] = [];
    for (const match of matches) {
      // One match's scale and angle are uncertain, so its error grows with the distance from it.
      const reach = ROUGH / 2 + 0.15 * (Math.abs(match.u - seed.u) + Math.abs(match.v - seed.v));
      if (agrees(match, seed.fit, reach)) near.push(match);
    }
    if (near.length > rough.length) rough = near;
  }
  if (rough.length < 3) return undefined;

  let fit = fitted(rough);
  let exact = rough;
  for (const tolerance of [2 * ROUGH, ROUGH, ROUGH / 2, 2 * EXACT, EXACT]) {
    const reach = tolerance * Math.max(1, tolerance < ROUGH ? Math.hypot(fit.a, fit.b) : 1);
    exact = matches.filter((match) => agrees(match, fit, reach));
    if (tolerance >= ROUGH) rough = exact;
    if (exact.length >= 3) fit = fitted(exact);
  }
  const { a, b, e, f } = fit;
  if (!(a * a + b * b > 1e-3)) return undefined;
  const between = compose([a, b, -b, a, e, f], mirrored ? [-1, 0, 0, 1, second.width, 0] : [1, 0, 0, 1, 0, 0]);
  const area = spreadOf(rough);
  const isSecondInner = (a * a + b * b) * second.width * second.height < first.width * first.height;
  return {
    transform: inFrames(between, second, first),
    inliers: spots(rough),
    exact: spots(exact),
    central: spots(rough.filter(({ x, y, u, v }) => isCentral(x, y, second) && isCentral(u, v, first))),
    hollow: isSecondInner
      ? !rough.some(({ x, y }) => isCentral(x, y, second)) && isBusyInMiddle(second)
      : !rough.some(({ u, v }) => isCentral(u, v, first)) && isBusyInMiddle(first),
    spread: Math.max(area / (second.width * second.height), (area * (a * a + b * b)) / (first.width * first.height)),
  };
}

/** Closest first. */
function matchesOf(first: PackedFeatures, second: PackedFeatures, mirrored: boolean, effort: Effort): Match[] {
  const kernel = hashesKernel();
  const found = kernel.scoped(() => {
    const out = kernel.allocate(second.count * 6);
    const [from, among] = [kernel.put(second.records), kernel.put(first.records)];
    const count = kernel.call.matchFeatures(
      from,
      second.count,
      among,
      first.count,
      mirrored,
      effort === 'thorough',
      MAX_BITS[effort],
      RATIO,
      out,
    );
    return new Uint16Array(kernel.take(out, count * 6));
  });
  const order = new Uint32Array(found.length / 3).map((_, index) => (found[index * 3 + 2] << 16) | index).sort();
  return [...order].map((key): Match => {
    const at = (key & 0xffff) * 3;
    const from = second.keypoint(found[at]);
    const to = first.keypoint(found[at + 1]);
    const x = mirrored ? second.width - from.x : from.x;
    const turn = to.angle - (mirrored ? Math.PI - from.angle : from.angle);
    const a = (Math.cos(turn) * to.scale) / from.scale;
    const b = (Math.sin(turn) * to.scale) / from.scale;
    return {
      x,
      y: from.y,
      u: to.x,
      v: to.y,
      fit: { a, b, e: to.x - a * x + b * from.y, f: to.y - b * x - a * from.y },
    };
  });
}

/** In position, and also in scale and angle: to about a half, or 30 degrees. */
function agrees({ x, y, u, v, fit: own }: Match, { a, b, e, f }: Fit, reach: number): boolean {
  return (
    (own.a - a) ** 2 + (own.b - b) ** 2 < 0.25 * (a * a + b * b) &&
    (a * x - b * y + e - u) ** 2 + (b * x + a * y + f - v) ** 2 < reach * reach
  );
}

function centreOf(matches: Match[]): Omit<Match, 'fit'> {
  const centre = { x: 0, y: 0, u: 0, v: 0 };
  for (const { x, y, u, v } of matches) {
    centre.x += x / matches.length;
    centre.y += y / matches.length;
    centre.u += u / matches.length;
    centre.v += v / matches.length;
  }
  return centre;
}

/** Least squares. */
function fitted(matches: Match[]): Fit {
  const centre = centreOf(matches);
  let [along, across, squares] = [0, 0, 1e-6];
  for (const match of matches) {
    const x = match.x - centre.x;
    const y = match.y - centre.y;
    along += x * (match.u - centre.u) + y * (match.v - centre.v);
    across += x * (match.v - centre.v) - y * (match.u - centre.u);
    squares += x * x + y * y;
  }
  const [a, b] = [along / squares, across / squares];
  return { a, b, e: centre.u - a * centre.x + b * centre.y, f: centre.v - b * centre.x - a * centre.y };
}

/** The area, in the second picture, of a rectangle evenly filled with points as scattered as these. */
function spreadOf(matches: Match[]): number {
  const centre = centreOf(matches);
  let [xx, xy, yy] = [0, 0, 0];
  for (const { x, y } of matches) {
    xx += (x - centre.x) ** 2;
    xy += (x - centre.x) * (y - centre.y);
    yy += (y - centre.y) ** 2;
  }
  return (12 * Math.sqrt(Math.max(0, xx * yy - xy * xy))) / Math.max(1, matches.length);
}

function isCentral(x: number, y: number, { width, height }: PackedFeatures): boolean {
  return Math.abs(x / width - 0.5) < 0.25 && Math.abs(y / height - 0.5) < 0.25;
}

function isBusyInMiddle(features: PackedFeatures): boolean {
  let count = 0;
  for (let index = 0; index < features.count && count < BUSY; index++) {
    const { x, y } = features.keypoint(index);
    count += Number(isCentral(x, y, features));
  }
  return count === BUSY;
}

function spots(matches: Match[]): number {
  const key = (x: number, y: number): number => ((x / SPOT) << 12) | (y / SPOT);
  return Math.min(
    new Set(matches.map(({ x, y }) => key(x, y))).size,
    new Set(matches.map(({ u, v }) => key(u, v))).size,
  );
}
