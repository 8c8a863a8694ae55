const FEATURE = 24;
const WORD = 22;
const wordStarts = memory.data(257 * 4, 4);

/**
 * For each feature of `a`, finds the nearest of `b`: among those of the same codeword, or with `everywhere` among all.
 * Keeps it when it is within `limit` bits and within `ratio` of the next nearest, as three 16-bit numbers: its index
 * in `a`, its index in `b`, and the distance. Returns how many it kept.
 */
export function matchFeatures(
  a: usize,
  aCount: i32,
  b: usize,
  bCount: i32,
  mirrored: bool,
  everywhere: bool,
  limit: i32,
  ratio: f32,
  out: usize,
): i32 {
  const end = b + bCount * FEATURE;
  for (let word = 0, p = b; word <= 256; word++) {
    while (p < end && i32(load<u8>(p, WORD)) < word) p += FEATURE;
    store<usize>(word * 4, p, wordStarts);
  }
  let kept = 0;
  for (let index = 0; index < aCount; index++, a += FEATURE) {
    const low = load<u64>(a + (mirrored ? 8 : 0));
    const high = load<u64>(a + (mirrored ? 0 : 8));
    const word = i32(load<u8>(a + (mirrored ? 1 : 0), WORD));
    const stop = everywhere ? end : load<usize>(word * 4, wordStarts + 4);
    let best = i32(f32(limit) / ratio) + 1;
    let next = best;
    let nearest = b;
    for (let p = everywhere ? b : load<usize>(word * 4, wordStarts); p < stop; p += FEATURE) {
      const distance = i32(popcnt(low ^ load<u64>(p)) + popcnt(high ^ load<u64>(p, 8)));
      if (distance >= next) continue;
      next = max(best, distance);
      if (distance < best) nearest = p;
      best = min(best, distance);
    }
    if (best > limit || f32(best) > ratio * f32(next)) continue;
    store<u16>(out + kept * 6, index);
    store<u16>(out + kept * 6, (nearest - b) / FEATURE, 2);
    store<u16>(out + kept++ * 6, best, 4);
  }
  return kept;
}
