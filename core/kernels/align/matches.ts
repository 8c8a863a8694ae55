// Pairs the local features of two pictures by their hashes. core/features/packed.ts has the layout of a record.

const HEADER = 4;
const FEATURE = 24;
const X = 16;
const Y = 18;
const SCALE = 20;
const ANGLE = 21;
const WORD = 22;
/** A match must be this much nearer than the next nearest feature. */
const RATIO: f32 = 0.88;

const wordStarts = memory.data(257 * 4, 4);
const distanceStarts = memory.data(130 * 4, 4);
const cosines = memory.data(256 * 8, 8);
const scales = memory.data(256 * 8, 8);
for (let step = 0; step < 256; step++) {
  store<f64>(step * 8, Math.cos((step * Math.PI) / 128), cosines);
  store<f64>(step * 8, Math.pow(2, <f64>step / 24), scales);
}

/** Packed features, as the library stores them. */
@unmanaged
export class Picture {
  width: u16;
  height: u16;

  record(index: i32): usize {
    return changetype<usize>(this) + HEADER + index * FEATURE;
  }

  xOf(record: usize): f64 {
    return (<f64>load<u16>(record, X) * this.width) / 0xffff;
  }

  yOf(record: usize): f64 {
    return (<f64>load<u16>(record, Y) * this.height) / 0xffff;
  }
}

/** The point (x, y) of the second picture at (u, v) in the first, where a + ib turns and scales it. */
@unmanaged
export class Match {
  x: f64;
  y: f64;
  u: f64;
  v: f64;
  a: f64;
  b: f64;
  /** Bits for the sets that it is in. */
  sets: i32;
}

export const MATCH_BYTES = 56;
/** The two records' addresses, and their distance in bits. */
const PAIR_BYTES = 12;

/**
 * For each feature of `second`, finds the nearest of `first`: among those of the same codeword, or with `everywhere`
 * among all. Keeps the pair when it is within `limit` bits and stands out. Returns how many it kept.
 */
export function pairFeatures(
  first: Picture,
  firstCount: i32,
  second: Picture,
  secondCount: i32,
  mirrored: bool,
  everywhere: bool,
  limit: i32,
  pairs: usize,
): i32 {
  const start = first.record(0);
  const end = first.record(firstCount);
  for (let word = 0, p = start; word <= 256; word++) {
    while (p < end && i32(load<u8>(p, WORD)) < word) p += FEATURE;
    store<usize>(word * 4, p, wordStarts);
  }
  let kept = 0;
  for (let index = 0; index < secondCount; index++) {
    const own = second.record(index);
    const low = load<u64>(own + (mirrored ? 8 : 0));
    const high = load<u64>(own + (mirrored ? 0 : 8));
    const word = i32(load<u8>(own + (mirrored ? 1 : 0), WORD));
    const stop = everywhere ? end : load<usize>(word * 4, wordStarts + 4);
    let best = i32(f32(limit) / RATIO) + 1;
    let next = best;
    let nearest = start;
    for (let p = everywhere ? start : load<usize>(word * 4, wordStarts); p < stop; p += FEATURE) {
      const distance = i32(popcnt(low ^ load<u64>(p)) + popcnt(high ^ load<u64>(p, 8)));
      if (distance >= next) continue;
      next = max(best, distance);
      if (distance < best) nearest = p;
      best = min(best, distance);
    }
    if (best > limit || f32(best) > RATIO * f32(next)) continue;
    store<usize>(pairs + kept * PAIR_BYTES, nearest);
    store<usize>(pairs + kept * PAIR_BYTES, own, 4);
    store<i32>(pairs + kept++ * PAIR_BYTES, best, 8);
  }
  return kept;
}

/** Makes a match of each pair, the closest first. */
export function toMatches(first: Picture, second: Picture, mirrored: bool, pairs: usize, count: i32, out: usize): void {
  const end = pairs + count * PAIR_BYTES;
  memory.fill(distanceStarts, 0, 130 * 4);
  for (let pair = pairs; pair < end; pair += PAIR_BYTES) increment(distanceStarts + 4 * load<i32>(pair, 8) + 4, 1);
  for (let at = distanceStarts; at < distanceStarts + 129 * 4; at += 4) increment(at + 4, load<i32>(at));
  for (let pair = pairs; pair < end; pair += PAIR_BYTES) {
    const match = changetype<Match>(out + increment(distanceStarts + 4 * load<i32>(pair, 8), 1) * MATCH_BYTES);
    const to = load<usize>(pair);
    const from = load<usize>(pair, 4);
    const angle = <i32>load<u8>(from, ANGLE);
    const turn = <i32>load<u8>(to, ANGLE) - (mirrored ? 128 - angle : angle);
    const scale = scaleOf(to) / scaleOf(from);
    match.x = mirrored ? second.width - second.xOf(from) : second.xOf(from);
    match.y = second.yOf(from);
    match.u = first.xOf(to);
    match.v = first.yOf(to);
    match.a = load<f64>((turn & 255) * 8, cosines) * scale;
    match.b = load<f64>(((turn - 64) & 255) * 8, cosines) * scale;
    match.sets = 0;
  }
}

function scaleOf(record: usize): f64 {
  return load<f64>(<usize>load<u8>(record, SCALE) * 8, scales);
}

/** Returns the number from before. */
function increment(at: usize, by: i32): i32 {
  const before = load<i32>(at);
  store<i32>(at, before + by);
  return before;
}
