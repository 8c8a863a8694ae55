// A plane holds brightness times 64 in 16 bits, so that eight pixels fit a vector and two can be added.
// Its rows are `stride` bytes apart, a multiple of 64.

const MAX_RADIUS = 24;
const taps = memory.data((MAX_RADIUS + 1) * 16, 16);
const rowsAbove = memory.data((MAX_RADIUS + 1) * 4, 4);
const rowsBelow = memory.data((MAX_RADIUS + 1) * 4, 4);

export function toGrey(rgb: usize, width: i32, height: i32, plane: usize, stride: i32): void {
  const weights = i16x8(1225, 2404, 467, 0, 1225, 2404, 467, 0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 4) {
      const bytes = v128.load(rgb + (y * width + x) * 3);
      const left = i8x16.relaxed_swizzle(bytes, i8x16(0, -1, 1, -1, 2, -1, -1, -1, 3, -1, 4, -1, 5, -1, -1, -1));
      const right = i8x16.relaxed_swizzle(bytes, i8x16(6, -1, 7, -1, 8, -1, -1, -1, 9, -1, 10, -1, 11, -1, -1, -1));
      const a = i32x4.dot_i16x8_s(left, weights);
      const b = i32x4.dot_i16x8_s(right, weights);
      const grey = i32x4.shr_s(i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7)), 6);
      v128.store64_lane(plane + y * stride + x * 2, i16x8.narrow_i32x4_s(grey, grey), 0);
    }
  }
}

/** Fills `taps` with one half of a Gaussian whose whole sums to exactly 1, and returns its radius. */
function prepareTaps(sigma: f32): i32 {
  const radius = min(i32(Mathf.ceil(sigma * 2.8)), MAX_RADIUS);
  let total: f32 = 1;
  for (let i = 1; i <= radius; i++) total += 2 * Mathf.exp(f32(-i * i) / (2 * sigma * sigma));
  let centre = 32768;
  for (let i = 1; i <= radius; i++) {
    const tap = i32(Mathf.round((Mathf.exp(f32(-i * i) / (2 * sigma * sigma)) * 32768) / total));
    v128.store(taps + i * 16, i16x8.splat(i16(tap)));
    centre -= 2 * tap;
  }
  v128.store(taps, i16x8.splat(i16(centre)));
  return radius;
}

/** One row of a symmetric filter. Tap i reads the rows that `rowsAbove[i]` and `rowsBelow[i]` point at. */
function filterRow(centre: usize, radius: i32, out: usize, stride: i32): void {
  for (let x: usize = 0; x < usize(stride); x += 64) {
    let tap = v128.load(taps);
    let a = i16x8.relaxed_q15mulr_s(v128.load(centre + x), tap);
    let b = i16x8.relaxed_q15mulr_s(v128.load(centre + x, 16), tap);
    let c = i16x8.relaxed_q15mulr_s(v128.load(centre + x, 32), tap);
    let d = i16x8.relaxed_q15mulr_s(v128.load(centre + x, 48), tap);
    for (let i = 1; i <= radius; i++) {
      const p = load<usize>(i * 4, rowsAbove) + x;
      const q = load<usize>(i * 4, rowsBelow) + x;
      tap = v128.load(i * 16, taps);
      a = i16x8.add(a, i16x8.relaxed_q15mulr_s(i16x8.add(v128.load(p), v128.load(q)), tap));
      b = i16x8.add(b, i16x8.relaxed_q15mulr_s(i16x8.add(v128.load(p, 16), v128.load(q, 16)), tap));
      c = i16x8.add(c, i16x8.relaxed_q15mulr_s(i16x8.add(v128.load(p, 32), v128.load(q, 32)), tap));
      d = i16x8.add(d, i16x8.relaxed_q15mulr_s(i16x8.add(v128.load(p, 48), v128.load(q, 48)), tap));
    }
    v128.store(out + x, a);
    v128.store(out + x, b, 16);
    v128.store(out + x, c, 32);
    v128.store(out + x, d, 48);
  }
}

/** Blurs `source` into `target`, and writes their difference. `scratch` holds one row and 128 bytes. */
export function blur(
  source: usize,
  target: usize,
  difference: usize,
  width: i32,
  height: i32,
  stride: i32,
  sigma: f32,
  scratch: usize,
): void {
  const radius = prepareTaps(sigma);
  const row = scratch + 64;
  for (let y = 0; y < height; y++) {
    const at = y * stride;
    for (let i = 1; i <= radius; i++) {
      store<usize>(i * 4, source + max(y - i, 0) * stride, rowsAbove);
      store<usize>(i * 4, source + min(y + i, height - 1) * stride, rowsBelow);
    }
    filterRow(source + at, radius, row, stride);
    for (let i = 1; i <= radius; i++) {
      store<i16>(row - i * 2, load<i16>(row));
      store<i16>(row + (width - 1 + i) * 2, load<i16>(row + (width - 1) * 2));
      store<usize>(i * 4, row - i * 2, rowsAbove);
      store<usize>(i * 4, row + i * 2, rowsBelow);
    }
    filterRow(row, radius, target + at, stride);
    for (let x = at; x < at + stride; x += 16) {
      v128.store(difference + x, i16x8.sub(v128.load(target + x), v128.load(source + x)));
    }
  }
}

/** Keeps every second pixel of every second row. The size is the target's. */
export function halve(source: usize, sourceStride: i32, target: usize, width: i32, height: i32, stride: i32): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 8) {
      const from = source + y * 2 * sourceStride + x * 4;
      const even = v128.shuffle<i16>(v128.load(from), v128.load(from, 16), 0, 2, 4, 6, 8, 10, 12, 14);
      v128.store(target + y * stride + x * 2, even);
    }
  }
}
