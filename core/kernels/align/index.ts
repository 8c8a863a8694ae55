// Finds the similarity transform that most matched features agree on. One match fixes position, scale and angle, so
// RANSAC (Fischler and Bolles 1981) needs no sampling: the closest matches are tried in turn, and the best is refitted.
import { Match, MATCH_BYTES, pairFeatures, Picture, toMatches } from './matches';

const TRIES = 24;
/** Tolerances, in pixels. */
const ROUGH: f64 = 14;
const EXACT: f64 = 1.5;
/** Inliers closer than this are one spot, which SIFT reported at several angles or scales. */
const SPOT: f64 = 8;
/** So many features in the middle of a picture should give a match there. */
const BUSY = 40;

// The sets of matches: those that agree roughly, those that agree to the latest tolerance, and rough ones in the middle.
const INLIERS = 1;
const CLOSE = 2;
const CENTRAL = 4;

/** A transform is a match too: its point is the centre of those that it was fitted to. */
const fit = changetype<Match>(memory.data(MATCH_BYTES, 8));
const centre = changetype<Match>(memory.data(MATCH_BYTES, 8));
let matches: usize = 0;
let count = 0;

/** For the matches, and beyond them first the pairs and then the table of spots. */
export function scratchBytes(secondCount: i32): i32 {
  return secondCount * (MATCH_BYTES + 16);
}

/**
 * False when no three matches agree. Otherwise writes nine f64: a, b, e and f of u = a x - b y + e, v = b x + a y + f;
 * then `inliers`, `exact`, `central`, `centreUnmatched` and `spread`, which core/matching/alignment.ts explains.
 */
export function align(
  first: Picture,
  firstCount: i32,
  second: Picture,
  secondCount: i32,
  mirrored: bool,
  everywhere: bool,
  limit: i32,
  scratch: usize,
  out: usize,
): bool {
  const spare = scratch + secondCount * MATCH_BYTES;
  matches = scratch;
  count = pairFeatures(first, firstCount, second, secondCount, mirrored, everywhere, limit, spare);
  toMatches(first, second, mirrored, spare, count, matches);
  if (!fitToBestSeed()) return false;
  refit(2 * ROUGH, INLIERS);
  refit(ROUGH, INLIERS);
  refit((ROUGH / 2) * enlargement(), CLOSE);
  refit(2 * EXACT * enlargement(), CLOSE);
  refit(EXACT * enlargement(), CLOSE);
  const areaRatio = fit.a * fit.a + fit.b * fit.b;
  if (!(areaRatio > 1e-3)) return false;

  const firstArea = <f64>first.width * first.height;
  const secondArea = <f64>second.width * second.height;
  const isSecondInner = areaRatio * secondArea < firstArea;
  let matchedInMiddle = false;
  for (let index = 0; index < count; index++) {
    const match = matchAt(index);
    if (!(match.sets & INLIERS)) continue;
    const inFirst = isCentral(match.u, match.v, first);
    const inSecond = isCentral(match.x, match.y, second);
    if (inFirst && inSecond) match.sets |= CENTRAL;
    if (isSecondInner ? inSecond : inFirst) matchedInMiddle = true;
  }
  const isBusy = isSecondInner ? isBusyInMiddle(second, secondCount) : isBusyInMiddle(first, firstCount);
  const area = spreadOf(INLIERS);
  store<f64>(out, fit.a);
  store<f64>(out, fit.b, 8);
  store<f64>(out, fit.u - fit.a * fit.x + fit.b * fit.y, 16);
  store<f64>(out, fit.v - fit.b * fit.x - fit.a * fit.y, 24);
  store<f64>(out, spots(INLIERS, spare), 32);
  store<f64>(out, spots(CLOSE, spare), 40);
  store<f64>(out, spots(CENTRAL, spare), 48);
  store<f64>(out, f64(isBusy && !matchedInMiddle), 56);
  store<f64>(out, max(area / secondArea, (area * areaRatio) / firstArea), 64);
  return true;
}

function matchAt(index: i32): Match {
  return changetype<Match>(matches + index * MATCH_BYTES);
}

function square(value: f64): f64 {
  return value * value;
}

/** In position, and also in scale and angle: to about a half, or 30 degrees. */
function agrees(match: Match, other: Match, reach: f64): bool {
  const a = other.a;
  const b = other.b;
  if (square(match.a - a) + square(match.b - b) >= 0.25 * (a * a + b * b)) return false;
  const x = match.x - other.x;
  const y = match.y - other.y;
  return square(a * x - b * y + other.u - match.u) + square(b * x + a * y + other.v - match.v) < reach * reach;
}

/** Makes `set` the matches that agree with `other` to `reach` and a `share` of their distance from it. Counts them. */
function gather(set: i32, other: Match, reach: f64, share: f64): i32 {
  let members = 0;
  for (let index = 0; index < count; index++) {
    const match = matchAt(index);
    const isMember = agrees(match, other, reach + share * (abs(match.u - other.u) + abs(match.v - other.v)));
    match.sets = (match.sets & ~set) | (isMember ? set : 0);
    members += i32(isMember);
  }
  return members;
}

/** One match's scale and angle are uncertain, so its error grows with the distance from it. */
function gatherAround(seed: i32): i32 {
  return gather(INLIERS, matchAt(seed), ROUGH / 2, 0.15);
}

function fitToBestSeed(): bool {
  let best = 0;
  let most = 0;
  for (let seed = 0; seed < min(TRIES, count) && 2 * most <= count; seed++) {
    const members = gatherAround(seed);
    if (members > most) best = seed;
    most = max(most, members);
  }
  if (most < 3) return false;
  gatherAround(best);
  fitTo(INLIERS);
  return true;
}

function refit(reach: f64, set: i32): void {
  if (gather(set, fit, reach, 0) >= 3) fitTo(set);
}

/** An error in the second picture grows by this in the first. */
function enlargement(): f64 {
  return max(1, sqrt(fit.a * fit.a + fit.b * fit.b));
}

/** Leaves the mean of a set's points in `out`, and returns its size. */
function findCentre(set: i32, out: Match): i32 {
  let members = 0;
  out.x = out.y = out.u = out.v = 0;
  for (let index = 0; index < count; index++) {
    const match = matchAt(index);
    if (!(match.sets & set)) continue;
    out.x += match.x;
    out.y += match.y;
    out.u += match.u;
    out.v += match.v;
    members++;
  }
  const divisor = <f64>max(1, members);
  out.x /= divisor;
  out.y /= divisor;
  out.u /= divisor;
  out.v /= divisor;
  return members;
}

/** Least squares. */
function fitTo(set: i32): void {
  findCentre(set, fit);
  let along: f64 = 0;
  let across: f64 = 0;
  let squares: f64 = 1e-6;
  for (let index = 0; index < count; index++) {
    const match = matchAt(index);
    if (!(match.sets & set)) continue;
    const x = match.x - fit.x;
    const y = match.y - fit.y;
    along += x * (match.u - fit.u) + y * (match.v - fit.v);
    across += x * (match.v - fit.v) - y * (match.u - fit.u);
    squares += x * x + y * y;
  }
  fit.a = along / squares;
  fit.b = across / squares;
}

/** The area, in the second picture, of a rectangle evenly filled with points as scattered as a set's. */
function spreadOf(set: i32): f64 {
  const members = findCentre(set, centre);
  let xx: f64 = 0;
  let xy: f64 = 0;
  let yy: f64 = 0;
  for (let index = 0; index < count; index++) {
    const match = matchAt(index);
    if (!(match.sets & set)) continue;
    xx += square(match.x - centre.x);
    xy += (match.x - centre.x) * (match.y - centre.y);
    yy += square(match.y - centre.y);
  }
  return (12 * sqrt(max(0, xx * yy - xy * xy))) / max(1, members);
}

function isCentral(x: f64, y: f64, picture: Picture): bool {
  return abs(x / picture.width - 0.5) < 0.25 && abs(y / picture.height - 0.5) < 0.25;
}

function isBusyInMiddle(picture: Picture, features: i32): bool {
  let central = 0;
  for (let index = 0; index < features && central < BUSY; index++) {
    central += i32(isCentral(picture.xOf(picture.record(index)), picture.yOf(picture.record(index)), picture));
  }
  return central == BUSY;
}

/** In the picture where a set has fewer. */
function spots(set: i32, table: usize): i32 {
  return min(spotsIn(set, offsetof<Match>('x'), table), spotsIn(set, offsetof<Match>('u'), table));
}

/** Counts the distinct spots of the point at `offset` in each match, in a hash table of four places for each. */
function spotsIn(set: i32, offset: usize, table: usize): i32 {
  memory.fill(table, 255, 16 * count);
  let distinct = 0;
  for (let index = 0; index < count; index++) {
    if (!(matchAt(index).sets & set)) continue;
    const point = changetype<usize>(matchAt(index)) + offset;
    const key = (i32(load<f64>(point) / SPOT) << 16) | i32(load<f64>(point, 8) / SPOT);
    let place = <i32>((<u32>key * 0x9e3779b1) >>> 8) % (4 * count);
    while (load<i32>(table + 4 * place) != -1 && load<i32>(table + 4 * place) != key) place = (place + 1) % (4 * count);
    distinct += i32(load<i32>(table + 4 * place) == -1);
    store<i32>(table + 4 * place, key);
  }
  return distinct;
}
