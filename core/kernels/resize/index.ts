// Resampling of RGB pictures with the separable Catmull-Rom cubic (Keys 1981, a = -1/2), widened when reducing so
// that it also removes what would alias. Pixel i covers [i, i + 1), and weights are 14-bit fixed point.

const BITS: i32 = 14;
export const HALF: i32 = 1 << (BITS - 1);

/** Of two lobes the cubic, and of three Lanczos's, which lets less alias. */
function weight(distance: f64, lobes: i32): f64 {
  const x = abs(distance);
  if (x >= lobes) return 0;
  if (lobes == 2) return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((-0.5 * x + 2.5) * x - 4) * x + 2;
  const angle = <f32>(Math.PI * x);
  return angle < 1e-4 ? 1 : (3 * Mathf.sin(angle) * Mathf.sin(angle / 3)) / (angle * angle);
}

/**
 * Plans one axis: `count` outputs over [start, start + length) of `limit` inputs. Each output gets its first input
 * (i32) and `taps` weights (i16, an even number). Inputs beyond the edges get no weight.
 */
export function plan(filter: usize, taps: i32, count: i32, start: f64, length: f64, limit: i32, lobes: i32): void {
  const step = length / count;
  const width = max(step, 1);
  memory.fill(filter, 0, count * (4 + 2 * taps));
  for (let i = 0; i < count; i++, filter += 4 + 2 * taps) {
    const centre = min(max(start + (i + 0.5) * step - 0.5, -0.5), limit - 0.5);
    const first = max(<i32>floor(centre - lobes * width) + 1, 0);
    const used = min(taps, limit - first);
    let total: f64 = 0;
    for (let k = 0; k < used; k++) total += weight((first + k - centre) / width, lobes);
    // Rounding the running sum makes the weights add up to exactly one.
    let sum: f64 = 0;
    let given = 0;
    for (let k = 0; k < used; k++) {
      sum += weight((first + k - centre) / width, lobes);
      const due = <i32>nearest((sum / total) * <f64>(2 * HALF));
      store<i16>(filter + 2 * k, due - given, 4);
      given = due;
    }
    store<i32>(filter, first);
  }
}

export function narrow(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(i32x4.shr_s(a, BITS), i32x4.shr_s(b, BITS)),
    i16x8.narrow_i32x4_s(i32x4.shr_s(c, BITS), i32x4.shr_s(d, BITS)),
  );
}

/** Blends the rows that one entry of a filter names into `out`. */
export function blendRows(
  source: usize,
  stride: i32,
  rows: i32,
  bytes: i32,
  entry: usize,
  taps: i32,
  out: usize,
): void {
  const first = load<i32>(entry);
  const end = entry + 2 * min(taps, rows - first);
  for (let x = 0; x < bytes; x += 16) {
    let a = i32x4.splat(HALF);
    let b = a;
    let c = a;
    let d = a;
    for (let weights = entry, at = source + first * stride + x; weights < end; weights += 4, at += 2 * stride) {
      const pair = v128.load32_splat(weights, 4);
      const upper = v128.load(at);
      const lower = v128.load(at + stride);
      const left = i8x16.shuffle(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      const right = i8x16.shuffle(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      a = i32x4.add(a, i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(left), pair));
      b = i32x4.add(b, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(left), pair));
      c = i32x4.add(c, i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(right), pair));
      d = i32x4.add(d, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(right), pair));
    }
    v128.store(out + x, narrow(a, b, c, d));
  }
}

/** Blends along four rows at once, which share each pair of weights. */
function blendColumns(rows: usize, stride: i32, filter: usize, taps: i32, width: i32, out: usize): void {
  const spread = i8x16(0, -1, 3, -1, 1, -1, 4, -1, 2, -1, 5, -1, -1, -1, -1, -1);
  const line = width * 3;
  for (const last = out + line; out < last; out += 3) {
    let a = i32x4.splat(HALF);
    let b = a;
    let c = a;
    let d = a;
    let at = rows + 3 * load<i32>(filter);
    filter += 4;
    for (const end = filter + 2 * taps; filter < end; filter += 4, at += 6) {
      const pair = v128.load32_splat(filter);
      a = i32x4.add(a, i32x4.dot_i16x8_s(i8x16.relaxed_swizzle(v128.load(at), spread), pair));
      b = i32x4.add(b, i32x4.dot_i16x8_s(i8x16.relaxed_swizzle(v128.load(at + stride), spread), pair));
      c = i32x4.add(c, i32x4.dot_i16x8_s(i8x16.relaxed_swizzle(v128.load(at + 2 * stride), spread), pair));
      d = i32x4.add(d, i32x4.dot_i16x8_s(i8x16.relaxed_swizzle(v128.load(at + 3 * stride), spread), pair));
    }
    const pixels = narrow(a, b, c, d);
    v128.store16_lane(out, pixels, 0);
    v128.store8_lane(out, pixels, 2, 2);
    v128.store16_lane(out + line, pixels, 2);
    v128.store8_lane(out + line, pixels, 6, 2);
    v128.store16_lane(out + 2 * line, pixels, 4);
    v128.store8_lane(out + 2 * line, pixels, 10, 2);
    v128.store16_lane(out + 3 * line, pixels, 6);
    v128.store8_lane(out + 3 * line, pixels, 14, 2);
  }
}

/**
 * Makes `height` rows, whose entries begin at `down`. Row y of the source is at `source` + y * `stride`, and one row
 * more than they name must be readable. `out` needs three spare rows, and `scratch` four of `scratchStride` bytes,
 * each with room for a source row and its taps.
 */
export function resample(
  source: usize,
  stride: i32,
  sourceWidth: i32,
  sourceHeight: i32,
  out: usize,
  width: i32,
  height: i32,
  across: usize,
  tapsAcross: i32,
  down: usize,
  tapsDown: i32,
  scratch: usize,
  scratchStride: i32,
): void {
  const left = load<i32>(across);
  const right = min(load<i32>(across + (width - 1) * (4 + 2 * tapsAcross)) + tapsAcross, sourceWidth);
  for (let y = 0; y < height; y += 4) {
    for (let row = 0; row < min(4, height - y); row++) {
      const entry = down + (y + row) * (4 + 2 * tapsDown);
      const blended = scratch + row * scratchStride + 3 * left;
      blendRows(source + 3 * left, stride, sourceHeight, 3 * (right - left), entry, tapsDown, blended);
    }
    blendColumns(scratch, scratchStride, across, tapsAcross, width, out + 3 * y * width);
  }
}

/** Fills `out` row by row from `start`, moving `across` bytes for each pixel and `down` for each row. */
export function rearrange(start: usize, across: i32, down: i32, out: usize, width: i32, height: i32): void {
  for (let y = 0; y < height; y++, start += down) {
    for (let x = 0, at = start; x < width; x++, at += across, out += 3) store<u32>(out, load<u32>(at));
  }
}
